"""The baskets file: three outlines, and whatever else has been learnt of the field."""

import base64
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import pydantic
from pydantic import BaseModel

from calibration.baskets.checks import checked_outlines
from calibration.jsonfile import as_shape, read_json
from calibration.saving import write_json
from referee.attackboll.rules import Basket
from referee.errors import InputError
from vision.arrays import Picture
from vision.balls.colours import Colour
from vision.balls.field import Field, Sample
from vision.pictures import MOST_PIXELS, decode_picture, encode_jpeg, shrunk

FORMAT = 1
MOST_CORNERS = 1000
FARTHEST_PX = 100_000
KEPT_PX = 1920
"""The longer side at which the empty field's picture is kept."""

_Place = Annotated[float, pydantic.Field(ge=-FARTHEST_PX, le=FARTHEST_PX)]
_Length = Annotated[int, pydantic.Field(ge=1, le=FARTHEST_PX)]
Outline = Annotated[list[tuple[_Place, _Place]], pydantic.Field(min_length=3, max_length=MOST_CORNERS)]


class _Baskets(BaseModel):
    left: Outline
    middle: Outline
    right: Outline


class _Ball(BaseModel):
    hue: float = pydantic.Field(ge=0, le=360)
    colourfulness: float = pydantic.Field(ge=0, le=1)
    lightness: float = pydantic.Field(ge=0, le=100)
    hue_tolerance: float = pydantic.Field(gt=0, le=180)
    width: float = pydantic.Field(ge=1, le=FARTHEST_PX)


class _File(BaseModel):
    format: int = FORMAT
    baskets: _Baskets
    size: tuple[_Length, _Length] | None = None
    holes: bool | None = None
    ball: _Ball | None = None
    ball_px: float | None = pydantic.Field(default=None, ge=1, le=FARTHEST_PX)
    empty: str | None = None
    """A JPEG, in base 64."""


def load_field(path: Path) -> Field:
    name = f"the baskets file {path}"
    given = read_json(path, "baskets file")
    if isinstance(given, dict) and str(given.get("format", FORMAT)).strip() != str(FORMAT):
        raise InputError(f"{name} is from a newer table-referee: upgrade this one")
    file = as_shape(given, _File, name)
    empty, ball = _empty_picture(file, name), file.ball
    return Field(
        checked_outlines({basket: getattr(file.baskets, basket) for basket in Basket}),
        file.size if empty is None else (empty.shape[1], empty.shape[0]),
        empty,
        Sample(Colour(**ball.model_dump(exclude={"width"})), ball.width) if ball else None,
        file.holes,
        file.ball_px,
    )


def save_field(path: Path, field: Field) -> None:
    empty = None if field.empty is None else encode_jpeg(shrunk(field.empty, KEPT_PX), quality=92)
    saved = {
        "format": FORMAT,
        "baskets": {basket: np.round(outline, 1).tolist() for basket, outline in field.outlines.items()},
        "size": field.size,
        "holes": field.holes,
        "ball": field.sample and {**asdict(field.sample.colour), "width": field.sample.width},
        "ball_px": field.ball_px and round(field.ball_px, 1),
        "empty": empty and base64.b64encode(empty).decode(),
    }
    write_json(path, saved)


def _empty_picture(file: _File, name: str) -> Picture | None:
    if file.empty is None:
        return None
    try:
        jpeg = base64.b64decode(file.empty, validate=True)
    except ValueError as error:
        raise InputError(f"{name} has a damaged picture of the empty field: set the baskets up again") from error
    picture = decode_picture(jpeg, f"the picture in {name}")
    if file.size and file.size[0] * file.size[1] > MOST_PIXELS:
        raise InputError(f"{name} is for pictures of over {MOST_PIXELS // 10**6} megapixels: set the baskets up again")
    return cv2.resize(picture, file.size) if file.size else picture
