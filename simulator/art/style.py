"""Everything that one publisher's artist would decide once for a whole deck. Lengths are in tile sides."""

from dataclasses import dataclass

from vision.drawing import Colour


@dataclass(frozen=True)
class Coat:
    """How one species looks."""

    colour: Colour
    accent: Colour
    """Of its stripes or spots."""
    body: str
    """A key of `bodies.BODIES`."""
    marking: str
    """A key of `bodies.MARKINGS`."""
    face: Colour


@dataclass(frozen=True)
class Build:
    """The shape that all species share."""

    radius: float
    pitch: float
    """From one segment to the next."""
    outline: float
    ink: Colour | None
    """Of outlines, legs and hair; None for a darker shade of each coat."""
    gloss: float
    legs: float
    hair: float
    wiggle: float
    off_middle: float
    """How far from a side's middle a worm may leave."""
    bend: float
    """0.28 makes a curve a quarter circle; more makes it an elbow."""
    brushwork: float
    shadow: float
    head_size: float
    """In body radii."""
    head_length: float
    eyes: str
    eye_size: float
    mouth: str
    antennae: float
    hat: bool
    tail: str
    taper: float
    ends_cross: bool
    """Whether heads and tails may cross other fragments, or always stop short of them."""
    tidy: bool = False
    """Whether every face looks the way its worm crawls, and heads and tails that share a tile stay short."""
    bulge: float = 0
    """How far the body narrows between segments, as a share of its radius."""
    hook: float = 0
    """How far heads and tails curl aside."""
    tunnel: float = 0
    """The width of a burrow or glow on each side of a worm."""
    trimmings: tuple[str, ...] = ()
    """Keys of `ends.TRIMMINGS`."""


@dataclass(frozen=True)
class Ground:
    """What the worms crawl on."""

    colour: Colour
    texture: str
    contrast: float
    decoys: tuple[str, ...]
    decoy_count: int
    decoy_size: float
    decoy_colours: tuple[Colour, ...]
    frame: float
    frame_colour: Colour


@dataclass(frozen=True)
class Medium:
    """What the brush and the paper do to the whole print."""

    wash: float = 0
    """How much of the ground shows through the worms."""
    wobble: float = 0
    tooth: float = 0
    """The paper's grain."""
