"""A streamer's logo, in the data folder."""

import io
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from calibration.saving import write_atomically
from referee.refusal import Refusal

LARGEST_LOGO_BYTES = 5 * 2**20
MOST_PIXELS = 25_000_000
LONGEST_SIDE_PX = 640
"""It is drawn some 300 px wide at the largest size."""

_TYPES = {".png": "image/png", ".svg": "image/svg+xml"}
_SVG = "{http://www.w3.org/2000/svg}svg"


class Logo:
    """An SVG is kept as it came, scripts and all. It is harmless as long as it is only shown as a picture."""

    def __init__(self, folder: Path) -> None:
        self._paths = {suffix: folder / f"logo{suffix}" for suffix in _TYPES}
        self.kept: tuple[bytes, str] | None = None
        """The file and its media type."""
        self.address: str | None = None
        for suffix, path in self._paths.items():
            try:
                self._show(path.read_bytes(), suffix)
            except OSError:
                continue

    def replace(self, content: bytes) -> None:
        content, suffix = (content, ".svg") if _is_svg(content) else (_as_png(content), ".png")
        write_atomically(self._paths[suffix], content)
        for other in self._paths.keys() - {suffix}:
            self._paths[other].unlink(missing_ok=True)
        self._show(content, suffix)

    def remove(self) -> None:
        for path in self._paths.values():
            path.unlink(missing_ok=True)
        self.kept = self.address = None

    def _show(self, content: bytes, suffix: str) -> None:
        self.kept, self.address = (content, _TYPES[suffix]), f"/api/look/logo?v={zlib.crc32(content):08x}"


def _is_svg(content: bytes) -> bool:
    try:
        return ElementTree.fromstring(content).tag == _SVG
    except (ElementTree.ParseError, ValueError, LookupError):
        return False


def _as_png(content: bytes) -> bytes:
    """Drawn anew, so that nothing but its pixels is kept."""
    refusal = Refusal("bad_logo", "that logo cannot be used: give a PNG, JPEG, WebP or SVG of up to 25 megapixels")
    png = io.BytesIO()
    try:
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF"])
        if picture.width * picture.height > MOST_PIXELS:
            raise refusal
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
        upright.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
        upright.save(png, "PNG")
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise refusal from error
    return png.getvalue()
