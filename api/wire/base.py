"""What all shapes share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

FARTHEST_PX = 100_000
"""Beyond any picture that we read."""

Point = tuple[float, float]
GivenPoint = tuple[
    Annotated[float, Field(ge=-FARTHEST_PX, le=FARTHEST_PX)], Annotated[float, Field(ge=-FARTHEST_PX, le=FARTHEST_PX)]
]


class Shape(BaseModel):
    """Something that we say."""

    model_config = ConfigDict(use_attribute_docstrings=True, allow_inf_nan=False)


class Given(Shape):
    """Something that we are told. A misspelt key is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


class Message(Shape):
    """Words for a person: English `text`, and a `code` with `values` from which a page can translate it."""

    code: str
    text: str
    values: dict[str, int | float | str] = {}
