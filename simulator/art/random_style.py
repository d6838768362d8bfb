"""Decks by artists who never existed, far more varied than any publisher's."""

import numpy as np

from simulator.art.ends import EYES, MOUTHS, TAILS
from simulator.art.grounds import DECOYS, TEXTURES
from simulator.art.style import Build, Coat, Ground
from simulator.art.worms import WormArt
from simulator.paint import Rng, any_colour, bright_colour, chance, hsv, mix, pick, shade
from vision.drawing import BLACK, WHITE, Colour

HELD_OUT = {"blocks": ("blocks", "plain"), "crayon": ("crayon", "plain"), "chevrons": ("smooth", "chevrons")}
"""Families, as body and marking, that no net is trained on: they measure what happens on art that is new."""
_BODIES = ("smooth", "smooth", "smooth", "beaded", "beaded", "two-tone")
_MARKINGS = ("plain", "plain", "ringed", "ringed", "striped", "striped", "spotted", "freckled", "lined", "bellied")
_HUES = {
    "red": 0.995, "orange": 0.075, "yellow": 0.145, "green": 0.31,
    "turquoise": 0.48, "blue": 0.6, "purple": 0.76, "pink": 0.9,
}  # fmt: skip
_DULL = {"white": (225, 238, 242), "black": (45, 42, 40), "brown": (40, 75, 125)}
_LEAST_CONTRAST = 55
"""Between a worm with no outline and its ground, in 8-bit colour: below it no publisher would print."""


def random_art(seed: int, *, held_out: bool = False) -> WormArt:
    """The art of one invented deck; with `held_out`, from a family that no net was trained on."""
    rng = np.random.default_rng([seed, int(held_out)])
    colours = _species_colours(rng)
    ground = _ground(rng, list(colours.values()))
    faint = any(np.linalg.norm(np.subtract(colour, ground.colour)) < _LEAST_CONTRAST for colour in colours.values())
    body, marking = pick(rng, _BODIES), pick(rng, _MARKINGS)
    family = f"{body} {marking}"
    if held_out:
        family = list(HELD_OUT)[seed % len(HELD_OUT)]
        body, marking = HELD_OUT[family]
    own_markings = not held_out and chance(rng, 0.25)
    tone = rng.uniform(0.2, 0.6) * pick(rng, (-1, 1))
    accent = pick(rng, (None, None, None, None, WHITE, BLACK, bright_colour(rng)))
    face = pick(rng, (*[None] * 9, (170, 205, 245), bright_colour(rng)))
    face_tone = pick(rng, (0, 0, 0.25, -0.2))
    coats = {
        name: Coat(
            colour=colour,
            accent=shade(colour, tone * 0.7) if body == "two-tone" else accent or shade(colour, tone),
            body=body,
            marking=pick(rng, _MARKINGS) if own_markings else marking,
            face=face or shade(colour, face_tone),
        )
        for name, colour in colours.items()
    }
    corner_radius = pick(rng, (0, 0, 0.02, rng.uniform(0.03, 0.16)))
    return WormArt(seed, family, coats, _build(rng, faint), ground, any_colour(rng), corner_radius)


def _species_colours(rng: Rng) -> dict[str, Colour]:
    saturation, value = rng.uniform(0.5, 0.95), rng.uniform(0.7, 0.97)
    palette: dict[str, Colour] = {
        name: hsv(hue + rng.uniform(-0.012, 0.012), saturation + rng.uniform(-0.05, 0.05), value * rng.uniform(0.9, 1))
        for name, hue in _HUES.items()
    }
    names = [str(name) for name in rng.choice(list(palette), 4, replace=False)]
    if chance(rng, 0.25):
        names[0] = pick(rng, list(_DULL))
    return {name: (palette | _DULL)[name] for name in names}


def _build(rng: Rng, faint: bool) -> Build:
    radius = float(rng.triangular(0.055, 0.11, 0.2))
    outlined = faint or chance(rng, 0.6)
    return Build(
        radius=radius,
        pitch=rng.uniform(0.08, 0.24),
        outline=rng.uniform(0.008, 0.028) if outlined else 0,
        ink=pick(rng, (None, None, None, BLACK, BLACK, BLACK, WHITE)),
        gloss=rng.uniform(0.1, 0.55) * chance(rng, 0.55),
        legs=rng.uniform(0.025, 0.08) * chance(rng, 0.35),
        hair=rng.uniform(0.025, 0.07) * chance(rng, 0.2),
        wiggle=rng.uniform(0, 0.14) * chance(rng, 0.8),
        off_middle=rng.uniform(0, 0.08) * chance(rng, 0.35),
        bend=pick(rng, (0.28, 0.28, rng.uniform(0.18, 0.5))),
        brushwork=rng.uniform(0.05, 0.2) * chance(rng, 0.3),
        shadow=rng.uniform(0.015, 0.04) * chance(rng, 0.2),
        head_size=min(rng.uniform(1.0, 1.8), 0.24 / radius),
        head_length=pick(rng, (1, 1, rng.uniform(1.05, 1.35))),
        eyes=pick(rng, EYES),
        eye_size=rng.uniform(0.2, 0.42),
        mouth=pick(rng, MOUTHS),
        antennae=rng.uniform(0.3, 0.9) * chance(rng, 0.6),
        hat=chance(rng, 0.07),
        tail=pick(rng, TAILS),
        taper=pick(rng, (0.92, 0.85, rng.uniform(0.5, 0.9), rng.uniform(0.1, 0.6))),
        ends_cross=chance(rng, 0.45),
    )


def _ground(rng: Rng, worms: list[Colour]) -> Ground:
    grass = hsv(rng.uniform(0.2, 0.38), rng.uniform(0.3, 0.85), rng.uniform(0.4, 0.9))
    pale = hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.85, 1))
    dark = hsv(rng.random(), rng.uniform(0.1, 0.7), rng.uniform(0.1, 0.45))
    akin = shade(pick(rng, worms), rng.uniform(0.25, 0.55) * pick(rng, (-1, 1)))
    colour = pick(rng, (grass, grass, pale, pale, dark, akin, any_colour(rng)))
    loud = (WHITE, grass, bright_colour(rng), *worms)
    quiet = (shade(colour, 0.25), shade(colour, -0.25), mix(colour, grass, 0.5))
    return Ground(
        colour=colour,
        texture=pick(rng, TEXTURES),
        contrast=rng.uniform(0.05, 0.35),
        decoys=tuple(pick(rng, list(DECOYS)) for _ in range(rng.integers(0, 4))),
        decoy_count=int(rng.integers(1, 7)),
        decoy_size=rng.uniform(0.04, 0.12),
        decoy_colours=loud if chance(rng, 0.6) else quiet,
        frame=rng.uniform(0.015, 0.06) * chance(rng, 0.15),
        frame_colour=pick(rng, (WHITE, BLACK, shade(colour, -0.3))),
    )
