"""What each design of a box may be, with probabilities."""

from itertools import product
from math import prod

import numpy as np

from referee.robale.tiles import Fragment, Kind, Side, Tile
from vision.tiles.box.clues import OVERLOOKED, Piece
from vision.tiles.box.colour_names import name_colours
from vision.tiles.box.model import Box
from vision.tiles.box.play import Contact
from vision.tiles.read.piece_net import same_coat, same_drawing
from vision.tiles.shapes import HEAD, TAIL, fragment_sides
from vision.weights import probability_of

_MOST_LAYOUTS, _MOST_READINGS, _WORTH_NAMING = 4, 16, 0.0005
_SETTLED = 0.995
"""More than the net's word can make of an end's kind. Short of it, two of a kind are a foul only if they look alike."""
_BLANK = 0.5
"""The most confidence in a design on which no worm was found, unless a person says so: boxes seldom have one."""


class Readings:
    """Points and fouls hang only on whether two pieces that meet are of one species, and two ends of one kind.

    So in a game only that is in doubt, and the doubt lies with the less certain piece of the two.
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        self._species_doubts: dict[tuple[int | None, int], tuple[float, int]] = {}
        """By placement and part: the probability that it is of another species, and which."""
        self._kind_doubts: dict[tuple[int | None, int], float] = {}
        for meeting in box.meetings if box.evidence.in_game else ():
            self._doubt_species(meeting)
        for strand in box.strands:
            self._doubt_kinds(strand)

    def of(self, design: str, placement: int | None = None) -> list[tuple[Tile, float]]:
        """Of the upright design. The first is the likeliest for the box as a whole."""
        beliefs = self.box.layouts[self.box.numbers[design]]
        best, *others = np.argsort(-beliefs, kind="stable")[:_MOST_LAYOUTS].tolist()
        parts = [self.box.part_at[Piece(design, sides[0])] for sides in fragment_sides(best)]
        ways = product(*(self._choices(part, placement) for part in parts))
        first, *rest = (([each for each, _ in way], beliefs[best] * prod(each for _, each in way)) for way in ways)
        if not parts and beliefs[best] < 1:
            first = first[0], first[1] * _BLANK
        likely = (each for each in others if beliefs[each] > _WORTH_NAMING)
        rest += [([self._guess(design, sides) for sides in fragment_sides(each)], beliefs[each]) for each in likely]
        rest = sorted((each for each in rest if each[1] > _WORTH_NAMING), key=lambda each: -each[1])[:_MOST_READINGS]
        return [(Tile(tuple(fragments)), float(probability)) for fragments, probability in (first, *rest)]

    def _doubt_species(self, meeting: Contact) -> None:
        parts = [self.box.part_at[piece] for piece in meeting.pieces]
        memberships = self.box.memberships[parts]
        weaker = int(memberships.max(axis=1).argmin())
        ranked, met = np.argsort(-memberships[weaker]).tolist(), int(memberships[1 - weaker].argmax())
        same = float(self.box.together[parts[0], parts[1]])
        doubt = (1 - same, ranked[:2][-1]) if met == ranked[0] else (same, met)
        key = meeting.placements[weaker], parts[weaker]
        self._species_doubts[key] = max(doubt, self._species_doubts.get(key, doubt))

    def _doubt_kinds(self, strand: Contact) -> None:
        first, second = (self.box.part_at[piece] for piece in strand.pieces)
        ends, belief = next(each for each in self.box.ends if first in each[0])
        doubt = same = belief.same_kind(ends.index(first), ends.index(second))
        if self.box.kind_of(first) is self.box.kind_of(second):
            # That it was laid is no evidence against a foul which is to be called.
            is_callable = strand.is_lying and not (strand.is_played_on and self.box.evidence.in_game)
            doubt = (1 - same) / (1 - same + same / (OVERLOOKED if is_callable else 1))
            if min(self.box.kinds[first][1], self.box.kinds[second][1]) < _SETTLED:
                unlike = probability_of(-same_drawing(self.box.measured[first], self.box.measured[second]))
                doubt = max(doubt, float(unlike) / 2)
        weaker = int(self.box.kinds[second][1] < self.box.kinds[first][1])
        key = strand.placements[weaker], (first, second)[weaker]
        self._kind_doubts[key] = max(doubt, self._kind_doubts.get(key, 0))

    def _choices(self, part: int, placement: int | None) -> list[tuple[Fragment, float]]:
        box, names = self.box, list(self.box.species)
        kind, sure = box.kinds.get(part, (Kind.BODY, 1.0))
        species = sorted(zip(names, box.memberships[part].tolist(), strict=True), key=lambda each: -each[1])[:2]
        sure = min(1 if box.evidence.in_game else sure, 1 - min(self._kind_doubts.get((placement, part), 0), 0.49))
        if box.evidence.in_game:
            doubt, rival = self._species_doubts.get((placement, part), (0, 0))
            species = [(species[0][0], 1 - min(doubt, 0.49)), (names[rival], min(doubt, 0.49))]
            species = species[: 1 + (species[0][0] != species[1][0])]
        kinds = [(kind, sure), (Kind.TAIL if kind is Kind.HEAD else Kind.HEAD, 1 - sure)]
        ways = [(name, kind, one * other) for (name, one), (kind, other) in product(species, kinds)]
        likely = (way for number, way in enumerate(ways) if number == 0 or way[2] > _WORTH_NAMING)
        return [(Fragment(name, kind, box.parts[part].sides), probability) for name, kind, probability in likely]

    def _guess(self, design: str, sides: tuple[Side, ...]) -> Fragment:
        """A fragment of a less likely layout."""
        box, piece = self.box, self.box.evidence.designs[design][sides[0]]
        kind = Kind.BODY if sides[1:] else Kind.HEAD if piece.codes[HEAD] > piece.codes[TAIL] else Kind.TAIL
        if not box.parts:
            return Fragment(name_colours([piece.colours], {})[0], kind, sides)
        known = next((box.part_at[each] for side in sides if (each := Piece(design, side)) in box.part_at), None)
        nearest = int(same_coat(piece, box.measured).argmax()) if known is None else known
        return Fragment(
            box.name_of(nearest), box.kind_of(nearest) if known in box.kinds and not sides[1:] else kind, sides
        )
