import pytest

from api.session.camera.checkup import check_picture, is_fine
from vision.sources.feed import Health, Status


@pytest.mark.parametrize(
    ("size", "fps", "code"),
    [
        ((1920, 1080), 29.7, "camera_fine"),
        ((720, 1280), 19.6, "camera_fine"),
        ((1920, 1080), 4.9, "camera_slow"),
        ((1920, 1080), 3, "camera_too_slow"),
        ((640, 480), 15, "camera_small"),
    ],
)
def test_a_camera_is_told_its_worst_fault(size, fps, code):
    found = check_picture(Health(Status.OK, "Arm", fps, size))
    assert (found.code, is_fine(found)) == (code, code == "camera_fine")
