"""Which question about a box would settle most, and whether any is worth a tap."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from referee.robale.tiles import Kind, Side
from vision.tiles.box.clues import NO, NOTHING, YES, Ask, Clue, Piece
from vision.tiles.box.layouts import IS_BODY, IS_END, IS_JOINED, IS_WORM
from vision.tiles.box.model import Box

WORTH_A_TAP = 0.05
"""A question is asked if so many pieces, on average, hang on it."""
MOST_QUESTIONS = 12
"""After each lesson. A box that is not sure by then is put right sooner in its groups."""


def next_question(box: Box) -> Clue | None:
    """With the answer that is expected. None is asked twice."""
    asked = {clue[:2] for clue in box.evidence.clues}
    candidates = [*_about_layouts(box), *(_about_species(box) if box.parts else ()), *_about_ends(box)]
    worth = (each for each in candidates if each[0] > WORTH_A_TAP and each[1][:2] not in asked)
    return max(worth, key=lambda each: each[0], default=(0, None))[1]


def questions_ahead(box: Box, most: int) -> list[Clue]:
    """Those that would be asked if every answer were the expected one."""
    ahead: list[Clue] = []
    while len(ahead) < most and (question := next_question(box)):
        ahead.append(question)
        box = Box(replace(box.evidence, clues=[*box.evidence.clues, question]))
    return ahead


def _about_layouts(box: Box) -> Iterator[tuple[float, Clue]]:
    for design, beliefs in zip(box.numbers, box.layouts, strict=True):
        if 1 - beliefs.max() < WORTH_A_TAP:
            continue
        best = beliefs.argmax()
        for side in Side:
            piece = Piece(design, side)
            part = box.part_at.get(piece)
            sure = max(beliefs @ each[:, side] for each in (~IS_WORM, IS_BODY, IS_END))
            yield 1 - sure, Clue(Ask.WHAT, (piece,), NOTHING if part is None else box.kind_of(part))
        for one, other in combinations(Side, 2):
            joined, pieces = beliefs @ IS_JOINED[:, one, other], (Piece(design, one), Piece(design, other))
            # A little less, since "what is this?" is the easier question where both would do.
            yield 0.9 * min(joined, 1 - joined), Clue(Ask.JOINED, pieces, YES if IS_JOINED[best, one, other] else NO)


def _about_species(box: Box) -> Iterator[tuple[float, Clue]]:
    """Each group of look-alikes against the surest piece of each species."""
    together, sureness = box.together, box.memberships.max(axis=1)
    is_there = np.array([box.layouts[box.numbers[part.design]].max() for part in box.parts])
    leaders, sizes = np.unique(box.leaders, return_counts=True)
    for partner in {typical_part(box, name) for name in box.species}:
        for leader, size in zip(leaders.tolist(), sizes.tolist(), strict=True):
            same, pieces = together[leader, partner], (box.parts[leader].piece, box.parts[partner].piece)
            doubt = min(same, 1 - same, 2 * (1 - min(sureness[leader], sureness[partner])))
            # Where two sortings disagree, the answer moves all that goes with this group in the best of them.
            company = max(size, float((together[leader] * (1 - sureness)).sum() / max(1 - sureness[leader], 0.05)))
            if leader != partner:
                clue = Clue(Ask.SAME_SPECIES, tuple(sorted(pieces)), YES if same > 0.5 else NO)
                yield doubt * min(company, size + 4) * is_there[leader] ** 2, clue


def _about_ends(box: Box) -> Iterator[tuple[float, Clue]]:
    for ends, belief in box.ends:
        for end, settled in zip(ends, belief.settled_by().tolist(), strict=True):
            kind = Kind.HEAD if belief.heads[ends.index(end)] > 0.5 else Kind.TAIL
            yield settled, Clue(Ask.WHAT, (box.parts[end].piece,), kind)


def typical_part(box: Box, species: str) -> int:
    """The one by which people would best know this species: a body that is surely of it, alone on its tile."""
    company = [sum(Piece(part.design, side) in box.part_at for side in Side) - len(part.sides) for part in box.parts]
    is_there = np.array([box.layouts[box.numbers[part.design]].max() for part in box.parts])
    merits = box.memberships[:, list(box.species).index(species)] * is_there
    return int(np.argmax(merits + 0.01 * np.array([len(part.sides) for part in box.parts]) - 0.002 * np.array(company)))
