"""The questions about a taught box, their answers, and its pieces in their groups."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from calibration.tiles.editing import UNCONFIRMED, box_of, understood
from referee.errors import InputError
from referee.robale.tiles import Kind, Side
from vision.tiles.box.clues import NO, NOTHING, SKIP, YES, Ask, Clue, Piece, clues_of
from vision.tiles.box.questions import questions_ahead, typical_part
from vision.tiles.seen import SURE_READING
from vision.tiles.tileset import TileSet

ANSWERS = {
    Ask.WHAT: (Kind.HEAD, Kind.TAIL, Kind.BODY, NOTHING, SKIP),
    Ask.SAME_SPECIES: (YES, NO, SKIP),
    Ask.JOINED: (YES, NO, SKIP),
}


class Member(NamedTuple):
    design: str
    sides: tuple[Side, ...]
    unsure: bool


@lru_cache(maxsize=2)
def open_questions(tile_set: TileSet) -> list[Clue]:
    """The first is the one to ask now. Each has the answer that is expected, on which those after it depend."""
    return questions_ahead(box_of(tile_set), tile_set.allowance) if tile_set.has_worms and tile_set.allowance else []


def question_id(question: Clue) -> str:
    return f"q{crc32(repr([question.ask, *question.pieces]).encode()):x}"


def answered(tile_set: TileSet, question: Clue, answer: str) -> TileSet:
    """`answer` is one of the question's `ANSWERS`."""
    clues = (*tile_set.clues, question._replace(answer=answer))
    return understood(replace(tile_set, clues=clues, allowance=tile_set.allowance - 1), naming=True)


def groups(tile_set: TileSet) -> dict[tuple[str, Kind], list[Member]]:
    """Every fragment of every design, by its species and kind, doubts first."""
    found = {(name, kind): list[Member]() for name in tile_set.species for kind in (Kind.HEAD, Kind.TAIL, Kind.BODY)}
    for design in sorted(tile_set.designs, key=lambda design: design.confidence):
        for fragment in design.tile.fragments if design.tile else ():
            member = Member(design.name, fragment.sides, design.confidence < SURE_READING)
            found[fragment.species, fragment.kind].append(member)
    return found


def species_piece(tile_set: TileSet, species: str) -> Piece:
    """The one that shows this species best."""
    box = box_of(tile_set)
    return box.parts[typical_part(box, species)].piece


def moved(tile_set: TileSet, piece: Piece, species: str, kind: Kind) -> TileSet:
    """The set in which this piece is in that group. Its look-alikes go with it, unless a person has placed them."""
    design = next(design for design in tile_set.designs if design.name == piece.design)
    fragment = design.tile.at(piece.side) if design.tile else None
    if design.tile is None or fragment is None or species not in tile_set.species:
        raise InputError(
            f"{design.name} has no piece at {piece.side.name}, or the set no species {species}: look again"
        )
    own = {Piece(design.name, side) for side in fragment.sides}
    # What was said of the rest of a confirmed design still holds.
    clues: Sequence[Clue] = [*tile_set.clues, *(clues_of(design.name, design.tile) if design.confidence == 1 else ())]
    if kind is not fragment.kind:
        clues = [each for each in clues if each.ask not in (Ask.WHAT, Ask.JOINED) or own.isdisjoint(each.pieces)]
    clues = [each for each in clues if each.ask not in (Ask.SPECIES, Ask.SAME_SPECIES) or own.isdisjoint(each.pieces)]
    words = [Clue(Ask.WHAT, (piece,), kind), Clue(Ask.SPECIES, (piece,), species)]
    designs = (
        replace(each, confidence=min(each.confidence, UNCONFIRMED)) if each is design else each
        for each in tile_set.designs
    )
    return understood(replace(tile_set, designs=tuple(designs), clues=(*clues, *words)))
