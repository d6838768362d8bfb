import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# A test's game must not ask the desktop of whoever runs it to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def acceptance():
    """The folder of labelled pictures and videos, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "acceptance"
    if not folder.is_dir():
        pytest.skip("the acceptance files are not in ../shared")
    return folder
