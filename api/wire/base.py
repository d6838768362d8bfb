"""What all shapes share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

FARTHEST_PX = 100_000
"""Beyond any picture that we read."""

Point = tuple[float, float]
RequestPoint = tuple[
    Annotated[float, Field(ge=-FARTHEST_PX, le=FARTHEST_PX)], Annotated[float, Field(ge=-FARTHEST_PX, le=FARTHEST_PX)]
]


class Shape(BaseModel):
    """Something that we say."""

    # Built on first use, so that a command pays only for the shapes that it prints.
    model_config = ConfigDict(use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True)


class RequestBody(Shape):
    """Something that we are told. A misspelt key is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid", defer_build=False)


class Message(Shape):
    """Words for a person: English `text`, and a `code` with `values` from which a page can translate it."""

    code: str
    text: str
    values: dict[str, int | float | str] = {}


def build_shapes(base: type[Shape] = Shape) -> None:
    """For a server, whose threads would otherwise race to build a shape on its first use."""
    for shape in base.__subclasses__():
        shape.model_rebuild()
        build_shapes(shape)
