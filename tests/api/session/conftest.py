from contextlib import closing

import pytest

from tests.api.in_process import Evening


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        yield evening
