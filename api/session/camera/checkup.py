"""The checks that `tableref doctor` and the console share."""

import shutil

from api.session.storage.data_folder import DataFolder
from api.wire.base import Message
from models.runtime import net
from vision.sources.feed import Health

MODELS = ("finder", "reader", "pieces", "balls")
ROBALE_FPS, ATTACKBOLL_FPS = 5, 20
"""Below the first, arms are missed; below the second, balls in flight."""
NARROWEST_PX = 1280
"""A whole board is some 25 tiles across with its margins, and a tile needs 40 px."""
LEAST_FREE_BYTES = 100 * 2**20
_FINE = frozenset({"models_load", "room_enough", "camera_fine"})


def is_fine(found: Message) -> bool:
    """If not, the referee will run, but not at its best."""
    return found.code in _FINE


def check_models() -> Message:
    """Raises `InputError` for one that is missing or damaged."""
    for name in MODELS:
        net(name)
    return Message(code="models_load", text=f"{', '.join(MODELS)} all load")


def check_room(folder: DataFolder) -> Message:
    free = shutil.disk_usage(folder.path).free
    if free < LEAST_FREE_BYTES:
        text = f"{folder.path} has only {free // 2**20} MB free: make room, or choose another with --data"
        return Message(code="little_room", text=text, values={"mb": free // 2**20})
    return Message(code="room_enough", text=f"{folder.path} can be written, with {free / 2**30:.1f} GB free")


def check_picture(health: Health) -> Message:
    (width, height), fps = health.size or (0, 0), round(health.fps)
    values: dict[str, int | float | str] = {"width": width, "height": height, "fps": fps}
    measured = f"{health.name} gives {width}×{height} at {fps} frames a second"
    cure = "add light, and plug it straight into the computer"
    if fps < ROBALE_FPS:
        return Message(code="camera_too_slow", text=f"{measured}, too few for either game: {cure}", values=values)
    if max(width, height) < NARROWEST_PX:
        text = f"{measured}, too small for a whole board: use a camera of 720p or more"
        return Message(code="camera_small", text=text, values=values)
    if fps < ATTACKBOLL_FPS:
        text = f"{measured}, too few for Attackboll, though enough for Robale: {cure}"
        return Message(code="camera_slow", text=text, values=values)
    return Message(code="camera_fine", text=measured, values=values)
