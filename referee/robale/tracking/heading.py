"""How one view of the table lies in another: turned, and perhaps mirrored."""

from typing import NamedTuple


class Heading(NamedTuple):
    """A map of bearings, which run clockwise from a picture's bottom: mirrored left to right first, then turned."""

    deg: float = 0
    mirrored: bool = False

    def of(self, bearing_deg: float) -> float:
        return (self.deg + (-bearing_deg if self.mirrored else bearing_deg)) % 360

    def after(self, first: "Heading") -> "Heading":
        return Heading(self.of(first.deg), self.mirrored != first.mirrored)

    @property
    def undone(self) -> "Heading":
        return self if self.mirrored else Heading(-self.deg % 360)


AS_IT_COMES = Heading()
