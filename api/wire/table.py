"""Setting up a table: its camera, its settings and its phone."""

from typing import Literal

from pydantic import Field

from api.wire.base import Message, RequestBody, Shape
from api.wire.tiles import TileJson
from calibration.settings import GamePlan, Grace, PlayArea, Rotation, SetChoice, Word


class AboutJson(Shape):
    version: str
    role: Literal["local", "phone", "spectator"]
    """Who is asking. A phone cannot change how the table is set up."""
    games: list[str]


class ErrorJson(Message):
    """Any refusal. Nothing has changed."""


class CameraChoiceJson(Shape):
    number: int
    name: str
    in_use: bool
    preview: str


class CamerasJson(Shape):
    cameras: list[CameraChoiceJson]


class SourceChoice(RequestBody):
    source: str | None = Field(max_length=2000)
    """A camera's number or name, a stream's address, a video, a folder of photos, `browser` or `photo-a-turn`.

    Null for no camera.
    """


class AimJson(Shape):
    size: tuple[int, int]
    advice: list[Message]
    tiles: list[TileJson]
    """Every face-up tile in sight. Lay one down to get a size and a tilt."""
    tile_px: float | None
    tilt_deg: float | None
    room: tuple[int, int] | None
    """How many tiles across and down the picture has room for."""


class SettingsJson(Shape):
    source: str | None
    """Without any password."""
    mirror: bool
    rotate: int
    play_area: list[tuple[float, float]] | None
    tile_set: SetChoice
    grace_s: float
    last_game: GamePlan | None
    set_up: bool
    text_files: bool
    text_folder: str | None
    """Where the text files for OBS are. A phone is not told."""
    record: bool
    recordings_folder: str | None
    launcher_url: str | None
    """The `file:///` address of a page that waits for the referee and then goes to the overlay, with its query."""


class SettingsChange(RequestBody):
    """Only what is given changes."""

    mirror: bool = False
    rotate: Rotation = 0
    play_area: PlayArea | None = None
    """Corners as shares of the picture's width and height."""
    tile_set: SetChoice = "none"
    """`none` reads untaught, `house` is the deck to print, `taught` is the one made under /api/set."""
    grace_s: Grace = 0
    set_up: bool = False
    text_files: bool = False
    record: bool = False
    """Save the footage of each game."""


class DemoChoice(RequestBody):
    game: Word = "robale"


class CheckupJson(Shape):
    fine: list[Message]
    cautions: list[Message]


class PhoneSwitch(RequestBody):
    on: bool
    address: str | None = Field(default=None, max_length=15)
    """Which of this computer's addresses to listen on. Without, the likeliest that can be listened on."""
    for_camera: bool = False
    """Only for as long as the source is `browser` or `photo-a-turn`, unless it was on already."""


class PhoneJson(Shape):
    on: bool
    addresses: list[str]
    button_token: str
    """It admits a page of any origin to the one-call routes, on this computer. It does not end with the phone."""
    for_camera: bool = False
    """Whether it goes off when another source is chosen."""
    url: str | None = None
    token: str | None = None
    qr: str | None = None
    """The address of an SVG picture of `url`."""
    camera_url: str | None = None
    """The page that makes the phone the camera, over HTTPS."""
    camera_qr: str | None = None
    watch_url: str | None = None
    """The overlay as a page, for a spectator's phone."""
    watch_token: str | None = None
    """It may watch the game, and nothing else."""
