"""The one place where photos are loaded and pictures are encoded."""

import io
import re
import warnings
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError, features

from referee.errors import InputError
from referee.refusal import Unusable
from vision.arrays import Picture

MOST_PIXELS = 120_000_000
"""Above the 108 megapixels of large phone cameras. Checked on the header, since a tiny file can unpack to gigabytes."""
MOST_BYTES = 400_000_000
"""Room for an uncompressed 16-bit picture of 50 megapixels."""
SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif"})
"""What counts as a photo in a folder. A file that is named outright is known by its content."""

# Naming the formats keeps Pillow from handing a stranger's file to outside programs such as Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_HEAD_BYTES = 32
"""Enough for a file's brands."""


def load_picture(path: Path) -> Picture:
    """The photo in this file, upright. Raises `InputError` for anything that is not one."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a picture: name a photo inside it")
        with path.open("rb") as file:
            if path.stat().st_size > MOST_BYTES:
                raise InputError(f"{path} is larger than {MOST_BYTES // 10**6} MB: save it as a JPEG")
            # A pipe or a device has no size to check, so never read without a limit.
            content = file.read(path.stat().st_size or MOST_BYTES)
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist: check its name and folder") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}") from error
    return decode_picture(content, str(path))


def decode_picture(content: bytes, name: str) -> Picture:
    """The photo in these bytes, upright and on white where it was transparent. `name` is for messages."""
    if not content:
        raise Unusable("photo_damaged", f"{name} is empty: copy the photo again", name=name)
    _check_decoder(content[:_HEAD_BYTES], name)
    most = MOST_PIXELS // 10**6
    text = f"{name} has more than {most} megapixels: save it at a smaller size"
    too_large = Unusable("photo_too_large", text, name=name, most=most)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = _open(io.BytesIO(content))
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return _pixels(image, content)
    except InputError:
        raise
    except (Image.DecompressionBombError, MemoryError) as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        text = f"{name} is not a picture, or is damaged: use a JPEG, PNG, WebP or TIFF"
        raise Unusable("not_a_photo", text, name=name) from error
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise Unusable("photo_damaged", f"{name} is damaged or cut short: copy the photo again", name=name) from error


def taken_at(path: Path) -> datetime | None:
    """When the photo was taken, by its EXIF data, and with the time zone if that is given. No pixel is decoded."""
    exif, tag = Image.Exif(), ExifTags.Base
    # Each of Pillow's readers fails in its own way, and `load_picture` says what is wrong with the file.
    with suppress(Exception), warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        _check_decoder(file.read(_HEAD_BYTES), path.name)
        exif.load(_open(file).info["exif"])
        noted = {key: str(value).strip("\0 ") for key, value in exif.get_ifd(ExifTags.IFD.Exif).items()}
        fraction, zone = noted.get(tag.SubsecTimeOriginal, ""), noted.get(tag.OffsetTimeOriginal, "")
        text = noted[tag.DateTimeOriginal].replace(":", "-", 2) + f".{fraction}" * fraction.isdecimal()
        return datetime.fromisoformat(text + zone if re.fullmatch(r"[+-]\d\d:\d\d", zone) else text)
    return None


def encode_jpeg(picture: Picture, *, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def save_picture(path: Path, picture: Picture) -> None:
    """Write in the format of the path's suffix. Goes through bytes, as OpenCV fails on Windows' non-ASCII paths."""
    try:
        path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    except cv2.error as error:
        raise InputError(f"{path} cannot be written in that format: end its name with .jpg or .png") from error
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}") from error


def shrunk(picture: Picture, longest_px: int) -> Picture:
    """The picture with its longer side at most `longest_px`; the same array if it is small enough."""
    height, width = picture.shape[:2]
    scale = longest_px / max(height, width)
    if scale >= 1:
        return picture
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _check_decoder(head: bytes, name: str) -> None:
    if head[4:8] != b"ftyp":
        return
    if b"avif" in head[8:]:
        # Pillow's wheels for Windows on Arm have none.
        if not features.check_module("avif"):
            text = f"{name} is an AVIF photo, which Pillow cannot read on this computer: save it as a JPEG"
            raise Unusable("photo_avif", text, name=name)
    elif head[8:12] in _HEIC_BRANDS:
        _enable_heic(name)


def _enable_heic(name: str) -> None:
    try:
        import pillow_heif
    except ImportError as error:
        cure = 'in the clone, run `uv sync --extra heic` or `pip install ".[heic]"`, or save it as a JPEG'
        raise Unusable("photo_heic", f"{name} is a HEIC photo: {cure}", name=name) from error
    pillow_heif.register_heif_opener()


def _open(file: IO[bytes]) -> Image.Image:
    file.seek(0)
    if file.read(2) == b"\xff\xd8":  # spares loading every other decoder for the usual case
        return Image.open(file, formats=["JPEG"])
    Image.init()
    return Image.open(file, formats=[known for known in _FORMATS if known in Image.OPEN])


def _pixels(image: Image.Image, content: bytes) -> Picture:
    if image.format in ("JPEG", "MPO"):
        # OpenCV decodes straight into the array, in a third of the memory that the way through Pillow takes.
        picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
        if picture is None:
            raise OSError("the JPEG cannot be decoded")
        return picture
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        return np.dstack([(np.asarray(image) >> 8).astype(np.uint8)] * 3)
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
