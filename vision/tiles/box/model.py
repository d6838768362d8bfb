"""The belief about one box, from the net's measurements of its designs, from play and from answers.

It is worked out in three steps, each given the likeliest answer of the one before: layouts, species, kinds of ends.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from referee.robale.tiles import Fragment, Kind, Side, Tile
from vision.arrays import Array
from vision.tiles.box.clues import NO, OVERLOOKED, SKIP, Ask, Clue, Piece, Placement, latest
from vision.tiles.box.colour_names import Rgb, Unnamed, as_rgb, name_species
from vision.tiles.box.ends import NETS_WORD, EndBelief, divide_ends
from vision.tiles.box.layouts import fitting, layout_beliefs
from vision.tiles.box.play import Contact, contacts_of, seams_of
from vision.tiles.box.species import TOLD, Fragments, Link, sort_species
from vision.tiles.read.piece_net import Pieces, same_coat, same_drawing
from vision.tiles.seen import SURE_READING
from vision.tiles.shapes import LAYOUTS, fragment_sides

_LOOK_ALIKE = 2.0
"""The log likelihood ratio, of both their drawings and their coats, from which two ends are look-alikes."""
_ONE_GROUP = 6.0
"""The log odds that look-alikes are of one species."""
_STEADY = 1.5
"""In a game, the log odds by which a species' heads and tails must be better swapped before they are."""


@dataclass(frozen=True)
class Evidence:
    designs: Mapping[str, Pieces]
    """Each upright."""
    clues: Sequence[Clue] = ()
    """Of two answers to one question, the later counts."""
    placements: Sequence[Placement] = ()
    """In the order of play."""
    dead_ends_allowed: bool = False
    species: Mapping[str, Rgb] = field(default_factory=dict)
    """Names that must be kept."""
    earlier: Mapping[str, Tile] = field(default_factory=dict)
    """How designs were last read. It steadies names, and proves nothing."""
    white: Array | None = None
    """The lightest colour on the tiles."""
    in_game: bool = False


class Part(NamedTuple):
    """A fragment of a design's likeliest layout."""

    design: str
    sides: tuple[Side, ...]

    @property
    def piece(self) -> Piece:
        return Piece(self.design, self.sides[0])


class Box:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.numbers = {name: number for number, name in enumerate(evidence.designs)}
        self._pieces = Pieces.stacked(list(evidence.designs.values()))
        self.seams = seams_of(evidence.placements, evidence.designs)
        self._clues = [
            clue
            for clue in latest((*evidence.clues, *self.seams))
            if clue.answer != SKIP and all(piece.design in self.numbers for piece in clue.pieces)
        ]
        self.layouts = self._fit_layouts()
        """Designs × layouts."""
        likeliest = zip(self.numbers, self.layouts.argmax(axis=1).tolist(), strict=True)
        self.parts = [Part(name, sides) for name, layout in likeliest for sides in fragment_sides(layout)]
        self.part_at = {Piece(part.design, side): n for n, part in enumerate(self.parts) for side in part.sides}
        self.species: dict[str, Rgb] = {}
        self.meetings: list[Contact] = []
        self.strands: list[Contact] = []
        self.ends: list[tuple[list[int], EndBelief]] = []
        """For each species that has any, the numbers of its ends among the parts."""
        self.kinds: dict[int, tuple[Kind, float]] = {}
        """By part, what each end is taken for, and the probability of that."""
        if self.parts:
            self._fit_species()
            self._fit_ends()

    @property
    def lessons(self) -> list[Clue]:
        """What the board has shown, in a form that outlasts it."""
        worms = (Clue(Ask.WORM, tuple(sorted(each.pieces))) for each in self.strands if each.is_played_on)
        return [*self.seams, *(each for each in worms if each.pieces[0] != each.pieces[1])]

    def name_of(self, part: int) -> str:
        return list(self.species)[int(self.memberships[part].argmax())]

    def kind_of(self, part: int) -> Kind:
        return self.kinds[part][0] if part in self.kinds else Kind.BODY

    def _asked(self, *asks: Ask) -> Iterator[tuple[list[int], str]]:
        """The parts that each such clue is about, and its answer."""
        for ask, pieces, answer in self._clues:
            if ask in asks and all(piece in self.part_at for piece in pieces):
                yield [self.part_at[piece] for piece in pieces], answer

    def _earlier(self, part: int) -> Fragment | None:
        design, side = self.parts[part].piece
        return self.evidence.earlier[design].at(side) if design in self.evidence.earlier else None

    def _fit_layouts(self) -> Array:
        contradictions, seams = np.zeros((len(self.numbers), len(LAYOUTS))), []
        for ask, pieces, answer in self._clues:
            if ask in (Ask.WHAT, Ask.JOINED):
                own, is_against = contradictions[self.numbers[pieces[0].design]], ~fitting(ask, pieces, answer)
                # Where answers disagree the later counts, so those before it are dropped if it leaves them no layout.
                own[:] = is_against if (own + is_against).all() else own + is_against
            elif ask is Ask.SEAM and not self.evidence.dead_ends_allowed:
                seams.append([4 * self.numbers[piece.design] + piece.side for piece in pieces])
        return layout_beliefs(self._pieces, contradictions, np.array(seams, int).reshape(-1, 2))

    def _fit_species(self) -> None:
        rows, sides = ([self.numbers[part.design] for part in self.parts], [part.sides for part in self.parts])
        self.measured = Pieces.pooled([self._pieces[rows, [each[end] for each in sides]] for end in (0, -1)])
        """One for each part."""
        named = {part: name for (part,), name in self._asked(Ask.SPECIES)}
        links = [Link(one, other, -TOLD if no == NO else TOLD) for (one, other), no in self._asked(Ask.SAME_SPECIES)]
        self.leaders = self._look_alikes({*named, *(part for link in links for part in link[:2])})
        """For each part, the one that stands for its look-alikes."""
        links += [Link(one, other, -np.log(OVERLOOKED)) for (one, other), _ in self._asked(Ask.SEAM)]
        links += [Link(part, leader, _ONE_GROUP) for part, leader in enumerate(self.leaders)]
        names = [named.get(part) for part in range(len(self.parts))]
        earlier = [each.species if each else None for each in map(self._earlier, range(len(self.parts)))]
        links = [link for link in links if link.first != link.second]
        fragments = Fragments(self.measured, 1.0 * np.equal.outer(self.leaders, self.leaders), names, earlier, links)
        belief, shares = sort_species(fragments), fragments.shares
        best, clusters = belief.sortings[0], belief.memberships()
        self.together = belief.together()
        """Parts × parts: the probability that the two are of one species."""
        chosen = best.memberships.argmax(axis=1).tolist()
        found = [
            Unnamed(
                self._colour(weights * shares),
                said,
                Counter(n for n, c in zip(earlier, chosen, strict=True) if n and c == own),
            )
            for own, (said, weights) in enumerate(zip(best.names, best.memberships.T, strict=True))
        ]
        called = name_species(found, self.evidence.species, self.evidence.white)
        names_in_use = list(dict.fromkeys([*called, *named.values()]))
        self.memberships = clusters @ np.array([[one == other for other in names_in_use] for one in called], float)
        """Parts × species."""
        for part, name in named.items():
            self.memberships[part] = [name == each for each in names_in_use]
        is_named = np.array([name is not None for name in names])
        self.together = np.where(is_named[:, None] & is_named, self.memberships @ self.memberships.T, self.together)
        colours = (self._colour(each * shares) for each in self.memberships.T)
        self.species = dict(zip(names_in_use, map(as_rgb, colours), strict=True))

    def _look_alikes(self, answered: set[int]) -> list[int]:
        """Leader clustering. An end that a person has spoken of leads, so that the word holds for all its group."""
        leaders, ends = list(range(len(self.parts))), [n for n, part in enumerate(self.parts) if len(part.sides) == 1]
        one, other = self.measured[ends][:, None], self.measured[ends][None]
        likeness = np.minimum(same_drawing(one, other), same_coat(one, other))
        typical, chosen = (likeness > _LOOK_ALIKE).sum(axis=1), list[int]()
        for end in sorted(range(len(ends)), key=lambda end: (ends[end] not in answered, -typical[end])):
            nearest = max(chosen, key=likeness[end].__getitem__, default=None)
            if nearest is None or ends[end] in answered or likeness[end, nearest] < _LOOK_ALIKE:
                chosen.append(end)
            else:
                leaders[ends[end]] = ends[nearest]
        return leaders

    def _colour(self, weights: Array) -> Array:
        """The weighted median. A head is often of another colour than its body, and counts for less."""
        weights = weights * [len(part.sides) ** 2 for part in self.parts] / self.measured.scatters + 1e-12
        return np.asarray(np.quantile(self.measured.colours, 0.5, axis=0, weights=weights, method="inverted_cdf"))

    def _fit_ends(self) -> None:
        species = self.memberships.argmax(axis=1)
        fragments: dict[str, list[Fragment]] = {name: [] for name in self.numbers}
        for part, own in zip(self.parts, species.tolist(), strict=True):
            fragments[part.design].append(Fragment(str(own), Kind.BODY if part.sides[1:] else Kind.HEAD, part.sides))
        self.meetings, self.strands = contacts_of(
            self.evidence.placements, {name: Tile(tuple(f)) for name, f in fragments.items()}
        )
        worms = {tuple(sorted(map(self.part_at.__getitem__, each.pieces))) for each in self.strands if each.is_lying}
        worms |= {tuple(sorted(parts)) for parts, _ in self._asked(Ask.WORM)}
        long_lying = (each for each in self.strands if each.is_played_on and self.evidence.in_game)
        played_on = {tuple(sorted(map(self.part_at.__getitem__, each.pieces))) for each in long_lying}
        told = np.zeros(len(self.parts), int)
        for (end,), answer in self._asked(Ask.WHAT):
            told[end] = (answer == Kind.HEAD) - (answer == Kind.TAIL)
        is_end = np.array([len(part.sides) == 1 for part in self.parts])
        for own in np.unique(species[is_end]):
            ends = np.flatnonzero(is_end & (species == own)).tolist()
            pairs = [(ends.index(one), ends.index(other)) for one, other in worms if one in ends and other in ends]
            hints = self._hints(ends, np.flatnonzero((told != 0) & (species != own)), told)
            self.ends.append((ends, belief := divide_ends(self.measured[ends], told[ends], hints, pairs)))
            # A worm that the players have played on from has the benefit of the doubt.
            least = {pair: SURE_READING if (ends[pair[0]], ends[pair[1]]) in played_on else 0.5 for pair in pairs}
            self._settle(ends, belief, [pair for pair in pairs if belief.same_kind(*pair) < least[pair]])

    def _hints(self, ends: list[int], answered: Array, told: Array) -> Array:
        """Species may share a drawing, and then an answer about one holds for the others."""
        alike = same_drawing(self.measured[ends][:, None], self.measured[answered][None])
        likeness = np.clip(alike - _LOOK_ALIKE, 0, NETS_WORD)
        head, tail = ((likeness * (told[answered] == kind)).max(axis=1, initial=0) for kind in (1, -1))
        return np.asarray(head - tail)

    def _settle(self, ends: list[int], belief: EndBelief, worms: Sequence[tuple[int, int]]) -> None:
        """Chooses one division for all, so that ends which differ get different kinds even if both are in doubt."""
        before = map(self._earlier, ends)
        was = np.array([(each.kind is Kind.HEAD) - (each.kind is Kind.TAIL) if each else 0 for each in before])
        steadiness = _STEADY * self.evidence.in_game * (belief.divisions @ was) / max(np.abs(was).sum(), 1)
        scores = np.log(belief.probabilities + 1e-30) + steadiness
        # The likeliest single division may break a worm that the belief has whole.
        for one, other in worms:
            scores -= TOLD * (belief.divisions[:, one] == belief.divisions[:, other])
        is_head = belief.divisions[np.argmax(scores)]
        sureness = np.where(is_head, belief.heads, 1 - belief.heads)
        for end, head, sure in zip(ends, is_head.tolist(), sureness.tolist(), strict=True):
            self.kinds[end] = Kind.HEAD if head else Kind.TAIL, max(sure, 0.501)
