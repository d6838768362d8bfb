"""Openly licensed art, from Debian's packages and scikit-image. docs/development/models.md credits each."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simulator.paint import Rng, chance
from vision.arrays import Array, Picture, Points
from vision.drawing import Colour

Sprite = Array
"""Blue, green, red and cover, cropped to the thing."""

_SHARE = Path("/usr/share")
_CLIP_ART = ("animals", "food", "plants", "people", "decorations", "buildings", "transportation", "recreation/toys")
_STAMPS = ("animals", "food", "plants", "household", "hobbies", "seasonal", "clothes", "vehicles")
_PHOTOS = (
    "astronaut.png", "brick.png", "chelsea.png", "coffee.png", "coins.png", "grass.png", "gravel.png", "ihc.png",
    "motorcycle_left.png", "page.png", "rocket.jpg", "text.png",
)  # fmt: skip
_FACING_LEFT = "🐛🐊🐟🐠🐡🐬🐳🐋🦈🐀🐁🐂🐃🐄🐅🐆🐇🐈🐎🐏🐐🐑🐕🐖🐘🐜🐝🦆🦏🦒🦔🦕🦖🦗🦛🦡🦨🦫🦬🦭🐪🐌🐩"
_FACING_UP = "🐞🪲🪳🦞🧸🐧🦉⛄🧍"
"""The way that each of these animals' heads points in the font is model-labelled."""
_FACES = "😀😃😄😁😆😊🙂🙃😉😍😋😛😜🤪🤓😎🥳😮😲😴🤠😺😸🐸🐵🐶🐱🐭🐹🐰🦊🐻🐼🐨🐯🦁🐮🐷👶👦👧👽🤡😈🐲"
_SPRITE_PX, _PHOTO_PX = 128, 900
_LARGEST_FILE = 400_000
"""Bytes. A few of the clip art's files decode to gigabytes."""


@dataclass(frozen=True)
class Library:
    things: list[Sprite]
    creatures: list[Sprite]
    """With their heads up."""
    faces: list[Sprite]
    photos: list[Picture]

    @classmethod
    def load(cls, cache: Path) -> "Library":
        if not cache.exists():
            cache.parent.mkdir(parents=True, exist_ok=True)
            cache.write_bytes(pickle.dumps(cls._gather()))
        library: Library = pickle.loads(cache.read_bytes())
        return library

    @classmethod
    def _gather(cls) -> "Library":
        folders = [_SHARE / "openclipart/png" / name for name in _CLIP_ART]
        folders += [_SHARE / "tuxpaint/stamps" / name for name in _STAMPS]
        files = [path for folder in folders for path in sorted(folder.rglob("*.png")) if not path.is_symlink()]
        scenery = sorted((_SHARE / "backgrounds/mate/nature").glob("*.jpg"))
        if not files or not scenery:
            raise SystemExit("The training art is missing: docs/development/models.md names the packages to install.")
        things = [sprite for path in files if (sprite := _read(path)) is not None]
        creatures = [np.ascontiguousarray(np.rot90(each, -1)) for each in _emoji(_FACING_LEFT)] + _emoji(_FACING_UP)
        scenery.append(_SHARE / "backgrounds/mate/abstract/Elephants.jpg")
        photos = sample_photos() + [_shrunk(np.asarray(cv2.imread(str(path))), _PHOTO_PX) for path in scenery]
        return cls(things, creatures, _emoji(_FACES), photos)


def sample_photos() -> list[Picture]:
    """Real textures, from the sample pictures that ship with scikit-image."""
    import skimage

    folder = Path(skimage.__file__).parent / "data"
    return [photo for name in _PHOTOS if (photo := cv2.imread(str(folder / name))) is not None]


def _shrunk(picture: Array, px: int) -> Array:
    scale = px / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _cropped(image: Image.Image) -> Sprite:
    image = image.crop(image.getchannel("A").getbbox())
    image.thumbnail((_SPRITE_PX, _SPRITE_PX))
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)


def _read(path: Path) -> Sprite | None:
    """None for what is a rectangle, a sliver or too large to be worth it."""
    if path.stat().st_size > _LARGEST_FILE:
        return None
    with Image.open(path) as image:
        if image.width * image.height > 2_000_000:
            return None
        sprite = _cropped(image.convert("RGBA"))
    return sprite if 0.2 < sprite[..., 3].mean() / 255 < 0.88 and min(sprite.shape[:2]) > 28 else None


def _emoji(letters: Iterable[str]) -> list[Sprite]:
    font, sprites = ImageFont.truetype(_SHARE / "fonts/truetype/noto/NotoColorEmoji.ttf", 109), []
    for letter in letters:
        image = Image.new("RGBA", (140, 140))
        ImageDraw.Draw(image).text((0, 0), letter, font=font, embedded_color=True)
        sprites.append(_cropped(image))
    return sprites


def recoloured(sprite: Sprite, rng: Rng) -> Sprite:
    return np.ascontiguousarray(sprite[..., [*rng.permutation(3), 3]]) if chance(rng, 0.6) else sprite


def dyed(sprite: Sprite, colour: Colour, share: float = 0.8) -> Sprite:
    """In this colour, with its own light and dark."""
    grey = cv2.cvtColor(sprite, cv2.COLOR_BGRA2GRAY).astype(np.float32) + 10
    tones = (grey / np.average(grey, weights=sprite[..., 3]))[..., None] * colour
    return np.dstack([(share * tones + (1 - share) * sprite[..., :3]).clip(0, 255), sprite[..., 3]]).astype(np.uint8)


def stamp(picture: Picture, sprite: Sprite, at: Points, size: tuple[float, float], angle_deg: float = 0) -> Array:
    """Draws the sprite with its middle at a pixel, this wide and high, turned clockwise. Returns what it covers."""
    sprite = cv2.resize(sprite, (max(2, round(size[0])), max(2, round(size[1]))), interpolation=cv2.INTER_AREA)
    middle = np.array(sprite.shape[1::-1]) / 2 - 0.5
    warp = cv2.getRotationMatrix2D(middle.tolist(), -angle_deg, 1)
    warp[:, 2] += at - 0.5 - middle
    layer = cv2.warpAffine(sprite, warp, picture.shape[1::-1])
    cover = layer[..., 3] / np.float32(255)
    picture[:] = cv2.blendLinear(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), picture, cover, 1 - cover)
    return cover


def sized(sprite: Sprite, longest: float) -> tuple[float, float]:
    scale = longest / max(sprite.shape[:2])
    return sprite.shape[1] * scale, sprite.shape[0] * scale
