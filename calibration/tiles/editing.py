"""Correcting a set, and what a person should be told about it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import numpy as np

from calibration.tiles.labels import checked_species
from referee.errors import InputError
from referee.robale.tiles import Tile
from vision.arrays import Array
from vision.tiles.colours import tints
from vision.tiles.fragments import colours_of
from vision.tiles.palette import as_rgb
from vision.tiles.patches import Pyramid
from vision.tiles.seen import SURE, Advice
from vision.tiles.tile_net import look_at
from vision.tiles.tileset import SAMPLE_OUTLINE, Design, Rgb, TileSet

MOST_DESIGNS = 400
MOST_SAMPLES = 1200
MOST_SPECIES = 12
_TOO_ALIKE = 0.2
"""Between two tints. Closer species can be confused in light and shade."""
_COLOUR_SAMPLES = 7
"""Fragments measured for the colour of a species."""


def correct(tile_set: TileSet, name: str, tile: Tile) -> TileSet:
    """The set in which this design, upright, is this tile: and so is every copy of it."""
    wrong = _named(tile_set, name)
    for fragment in tile.fragments:
        _checked(fragment.species)
    right = replace(wrong, tile=tile, confidence=1)
    return with_designs(tile_set, (right if design is wrong else design for design in tile_set.designs))


def forget(tile_set: TileSet, name: str) -> TileSet:
    """The set without this design, as for something that was not a tile."""
    unwanted = _named(tile_set, name)
    return with_designs(tile_set, (design for design in tile_set.designs if design is not unwanted))


def rename_species(tile_set: TileSet, old: str, new: str) -> TileSet:
    """Renaming a species as another joins the two."""
    if old not in tile_set.species:
        raise InputError(f"the set has no species {old}: it has {', '.join(tile_set.species) or 'none'}")
    renamed = tile_set.renamed({old: _checked(new)}).designs
    # Confirmed, so that the person's name stands when later photos have the species sorted out again.
    named = (design for design in renamed if design.tile and not is_doubtful(design))
    confirmed = {design for design in named if design.tile and new in (each.species for each in design.tile.fragments)}
    return with_designs(tile_set, (replace(each, confidence=1) if each in confirmed else each for each in renamed))


def with_designs(tile_set: TileSet, designs: Iterable[Design]) -> TileSet:
    """The set with these designs instead of its own, and its species' colours measured again."""
    designs = tuple(designs)
    species = {each.species for design in designs if design.tile for each in design.tile.fragments}
    for count, most, what in (
        (len(designs), MOST_DESIGNS, "designs"),
        (sum(len(design.samples) for design in designs), MOST_SAMPLES, "pictures of tiles"),
        (len(species), MOST_SPECIES, "species"),
    ):
        if count > most:
            raise InputError(f"a set holds at most {most} {what}, and this one would have {count}: teach fewer")
    return replace(tile_set, designs=designs, species=_species_colours(designs))


def doubts_first(tile_set: TileSet) -> list[Design]:
    return sorted(tile_set.designs, key=lambda design: (design.confidence if is_doubtful(design) else 1, design.name))


def is_doubtful(design: Design) -> bool:
    return design.confidence < SURE


def warnings(tile_set: TileSet) -> list[Advice]:
    found = []
    for (first, one), (second, other) in combinations(tile_set.species.items(), 2):
        if np.linalg.norm(tints(np.array(one[::-1])) - tints(np.array(other[::-1]))) < _TOO_ALIKE:
            text = f"{first} and {second} look very alike in this light: teach and play under whiter, brighter light"
            found.append(Advice("species_alike", text, {"first": first, "second": second}))
    if doubtful := sum(map(is_doubtful, tile_set.designs)):
        text = f"{doubtful} of the designs may be misread: check them, and correct or confirm each"
        found.append(Advice("doubtful_designs", text, {"count": doubtful}))
    return found


def _named(tile_set: TileSet, name: str) -> Design:
    design = next((design for design in tile_set.designs if design.name == name), None)
    if design is None:
        raise InputError(f"the set has no design called {name}: its contact sheet shows their names")
    return design


def _checked(species: str) -> str:
    try:
        return checked_species(species)
    except ValueError as error:
        raise InputError(str(error)) from error


def _species_colours(designs: Iterable[Design]) -> dict[str, Rgb]:
    seen: dict[str, list[Array]] = defaultdict(list)
    for design in sorted(designs, key=lambda design: -design.confidence):
        fragments = design.tile.fragments if design.tile else ()
        if any(len(seen[each.species]) < _COLOUR_SAMPLES for each in fragments):
            (look,) = look_at(Pyramid(design.samples[0]), [SAMPLE_OUTLINE])
            for fragment, colour in zip(fragments, colours_of(look, fragments).fragments, strict=True):
                seen[fragment.species].append(colour)
    return {name: as_rgb(np.median(colours, axis=0)) for name, colours in sorted(seen.items())}
