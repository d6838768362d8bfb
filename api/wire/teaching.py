"""What the pages need beyond a set or a scan, to show them."""

from api.wire.table import PhotoScanJson, SetJson


class TaughtSetJson(SetJson):
    next_undo: str | None
    """The change that `POST /api/set/undo` takes back: `taught`, `corrected`, `dropped`, `renamed` or `opened`."""


class PicturedScanJson(PhotoScanJson):
    picture: str | None = None
    """If asked for, the photo as a `data:` address of a small JPEG. Browsers cannot show a TIFF or a HEIC."""
