"""Correcting a set, and what a person should be told about it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from calibration.tiles.labels import checked_species
from referee.errors import InputError
from referee.robale.tiles import Tile
from vision.tiles.box.clues import Ask, Clue, Piece, Placement, latest
from vision.tiles.box.colour_names import EVERYDAY, whitest
from vision.tiles.box.model import Box, Evidence
from vision.tiles.box.questions import typical_part
from vision.tiles.box.readings import Readings
from vision.tiles.read.piece_net import same_coat
from vision.tiles.read.reader import evidence_of
from vision.tiles.seen import SURE_READING, Advice
from vision.tiles.tileset import Design, TileSet

MOST_DESIGNS = 400
MOST_SAMPLES = 1200
MOST_SPECIES = 12
MOST_CLUES = 6000
"""Of those from play, the oldest are forgotten to keep to it."""
UNCONFIRMED = 0.999
"""The most confidence in a design that no person has looked at."""


def correct(tile_set: TileSet, name: str, tile: Tile) -> TileSet:
    """The set in which this design, upright, is this tile: and so is every copy of it."""
    wrong = _named(tile_set, name)
    for fragment in tile.fragments:
        _checked(fragment.species)
    right, clues = replace(wrong, tile=tile, confidence=1), tile_set.clues
    if any(fragment.species not in tile_set.species for fragment in tile.fragments):
        # A new name is a new species. Unless another design keeps the old name, it would rename all of them.
        others = sorted((each for each in tile_set.designs if each is not wrong), key=lambda each: each.confidence)
        surest = {f.species: Piece(d.name, f.sides[0]) for d in others if d.tile for f in d.tile.fragments}
        was = {fragment.species for fragment in wrong.tile.fragments} if wrong.tile else set()
        clues = (*clues, *(Clue(Ask.SPECIES, (surest[name],), name) for name in sorted(was & surest.keys())))
    designs = tuple(right if each is wrong else each for each in tile_set.designs)
    return understood(replace(tile_set, designs=designs, clues=clues))


def forget(tile_set: TileSet, name: str) -> TileSet:
    """The set without this design, as for something that was not a tile."""
    unwanted = _named(tile_set, name)
    clues = tuple(clue for clue in tile_set.clues if all(piece.design != name for piece in clue.pieces))
    designs = tuple(design for design in tile_set.designs if design is not unwanted)
    return understood(replace(tile_set, designs=designs, clues=clues))


def rename_species(tile_set: TileSet, old: str, new: str) -> TileSet:
    """Renaming a species as another joins the two."""
    if old not in tile_set.species:
        raise InputError(f"the set has no species {old}: it has {', '.join(tile_set.species) or 'none'}")
    box, new = box_of(tile_set), _checked(new)
    # As a person's word, so that the name stands when later photos have the species sorted out again.
    pieces = (box.parts[typical_part(box, name)].piece for name in sorted({old, new} & box.species.keys()))
    renamed = tile_set.renamed({old: new})
    return understood(replace(renamed, clues=(*renamed.clues, *(Clue(Ask.SPECIES, (each,), new) for each in pieces))))


def understood(tile_set: TileSet, placements: Sequence[Placement] = (), *, naming: bool = False) -> TileSet:
    """The set with its box worked out again: its species, and each design that no person has confirmed.

    `placements` are a board of its tiles, whose seams and worms it keeps. With `naming`, more of the box has been seen,
    so the colours' everyday names are chosen again.
    """
    _check_size(len(tile_set.designs), MOST_DESIGNS, "designs")
    _check_size(sum(len(design.samples) for design in tile_set.designs), MOST_SAMPLES, "pictures of tiles")
    if not tile_set.has_worms:
        return replace(tile_set, species={})
    names = {name: colour for name, colour in tile_set.species.items() if not (naming and name in EVERYDAY)}
    box = Box(replace(_evidence(tile_set), placements=placements, species=names))

    def read(design: Design) -> Design:
        if design.tile is None or design.confidence == 1:
            return design
        tile, probability = Readings(box).of(design.name)[0]
        return replace(design, tile=tile, confidence=min(probability, UNCONFIRMED))

    designs = tuple(map(read, tile_set.designs))
    used = sorted({each.species for design in designs if design.tile for each in design.tile.fragments})
    _check_size(len(used), MOST_SPECIES, "species")
    clues = latest((*tile_set.clues, *(each for each in box.lessons if each not in tile_set.clues)))
    forgotten = set([clue for clue in clues if clue.ask in (Ask.SEAM, Ask.WORM)][: max(0, len(clues) - MOST_CLUES)])
    species = {name: box.species[name] for name in used}
    return replace(tile_set, designs=designs, species=species, clues=tuple(c for c in clues if c not in forgotten))


@lru_cache(maxsize=2)
def box_of(tile_set: TileSet) -> Box:
    """Of a set that has worms."""
    return Box(_evidence(tile_set))


def doubts_first(tile_set: TileSet) -> list[Design]:
    return sorted(tile_set.designs, key=lambda design: (design.confidence if is_doubtful(design) else 1, design.name))


def is_doubtful(design: Design) -> bool:
    return design.confidence < SURE_READING


def warnings(tile_set: TileSet) -> list[Advice]:
    found, box = [], box_of(tile_set) if tile_set.species else None
    coats = {name: box.measured[typical_part(box, name)] for name in box.species} if box else {}
    for (first, one), (second, other) in combinations(coats.items(), 2):
        if same_coat(one, other) > 0:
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


def _check_size(count: int, most: int, what: str) -> None:
    if count > most:
        raise InputError(f"a set holds at most {most} {what}, and this one would have {count}: teach fewer")


def _evidence(tile_set: TileSet) -> Evidence:
    return replace(evidence_of(tile_set), white=whitest([design.samples[0] for design in tile_set.designs]))
