"""Decks by bolder artists: a random deck with some of its choices made afresh from a wider range."""

from dataclasses import replace

import numpy as np

from simulator.art.ends import TRIMMINGS
from simulator.art.grounds import DECOYS, LITTER, RARE_DECOYS
from simulator.art.random_style import random_art
from simulator.art.style import Build, Ground, Medium
from simulator.art.worms import WormArt
from simulator.paint import Rng, chance, pick

_BODIES = ("tube", "tube", "ovals", "fuzzy", "dabbed", "smooth", "beaded")
_MARKINGS = ("plain", "ringed", "side dots", "eye spots", "belted", "saddled", "inked", "inked")
_TAILS = ("plain", "plain", "rattle", "bow", "feelers")


def wild_art(seed: int) -> WormArt:
    """It borrows nothing from the held-out families."""
    art, rng = random_art(seed), np.random.default_rng([seed, 2])
    body, marking = pick(rng, _BODIES), pick(rng, _MARKINGS)
    each_its_own = chance(rng, 0.15)
    coats = {
        name: replace(coat, body=pick(rng, _BODIES), marking=pick(rng, _MARKINGS))
        if each_its_own
        else replace(coat, body=body, marking=marking)
        for name, coat in art.coats.items()
    }
    medium = Medium(
        wash=rng.uniform(0.1, 0.35) * chance(rng, 0.2),
        wobble=rng.uniform(0.004, 0.016) * chance(rng, 0.4),
        tooth=rng.uniform(0.02, 0.1) * chance(rng, 0.3),
    )
    build, ground = _build(art.build, rng), _ground(art.ground, rng)
    return replace(art, family=f"{body} {marking}", coats=coats, build=build, ground=ground, medium=medium)


def _build(build: Build, rng: Rng) -> Build:
    return replace(
        build,
        pitch=rng.uniform(0.055, 0.24),
        bulge=rng.uniform(0.15, 0.45) * chance(rng, 0.25),
        wiggle=rng.uniform(0.1, 0.2) if chance(rng, 0.15) else build.wiggle,
        hook=rng.uniform(0.2, 0.6) * chance(rng, 0.35),
        tunnel=rng.uniform(0.02, 0.07) * chance(rng, 0.12),
        head_size=rng.uniform(1, 1.2) if chance(rng, 0.2) else build.head_size,
        trimmings=tuple(name for name in TRIMMINGS if chance(rng, 0.12)),
        tail=pick(rng, _TAILS) if chance(rng, 0.5) else build.tail,
        taper=rng.uniform(0, 0.5) if chance(rng, 0.15) else build.taper,
        tidy=chance(rng, 0.15),
    )


def _ground(ground: Ground, rng: Rng) -> Ground:
    return replace(
        ground,
        texture=pick(rng, LITTER) if chance(rng, 0.3) else ground.texture,
        decoys=tuple(pick(rng, [*DECOYS, *RARE_DECOYS]) for _ in range(rng.integers(1, 5))),
        decoy_count=int(rng.integers(1, 10)),
        decoy_size=rng.uniform(0.04, 0.15),
    )
