"""What the referee asks when points or a foul hang on a doubt, and the facts that the answers come to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.ledger import Amend, Undo
from referee.robale.facts import Fact, Laid, LastRoundCalled, Lifted
from referee.robale.judge import Judge
from referee.robale.rulings import Lying, Ruling, Verdict
from referee.robale.sightings import Answered
from referee.robale.tiles import Fragment, Side, Tile
from referee.robale.turns import Breach

WORTH_OFFERING = 0.2
"""A reading is an answer to choose from if it has this share of the chance of the likeliest rival."""


class Doubt(StrEnum):
    IS_FOUL = "is_foul"
    """A violation rests on an unsure tile."""
    IS_WORM = "is_worm"
    """A scored worm rests on one."""
    IS_GONE = "is_gone"
    """An accepted tile has been taken away, or only covered."""
    WHOSE = "whose_tile"
    THIRD_TILE = "third_tile"
    OUT_OF_TURN = "out_of_turn"
    PLAY_ON = "play_on"
    """A tile was laid after what the count said was the end."""


class Asking(StrEnum):
    """What a question about one piece of a tile is, in a child's words."""

    WHAT = "what"
    """A head, a tail, a body or nothing?"""
    JOINED = "joined"
    SAME_SPECIES = "same_species"
    """As the worm across the seam?"""
    WHICH_SPECIES = "which_species"


class Reply(StrEnum):
    FINE = "fine"
    FOUL = "foul"
    COVERED = "covered"
    GONE = "gone"
    PLAYER = "player"
    TILE = "tile"
    PLAY_ON = "play_on"


@dataclass(frozen=True)
class Choice:
    reply: Reply
    comes_to: tuple[Fact | Amend[Fact] | Undo, ...]
    player: int | None = None
    tile: Tile | None = None
    word: str | None = None
    """The answer to the question's `asking` that this tile comes to."""

    @property
    def id(self) -> str:
        if self.tile is not None:
            return f"{self.reply}-{self.tile}"
        return self.reply if self.player is None else f"{self.reply}-{self.player + 1}"


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    about: Ruling
    choices: tuple[Choice, ...]
    doubted: Ruling | None = None
    """The tile whose reading the answer hangs on, if the camera can say what else it may be."""
    asking: Asking | None = None
    sides: tuple[Side, ...] = ()
    """Of that tile: where the piece is, or the two that may be joined."""

    @property
    def id(self) -> str:
        return f"{self.doubt}-{self.about.id}"


def questions(judge: Judge) -> list[Question]:
    """The open questions, newest first. Play goes on meanwhile, on the referee's best guess."""
    asked = [question for lying in judge.table.lying.values() for question in _about(judge, lying)]
    unseen = (each for cell, each in judge.table.missing.items() if cell not in judge.table.lying)
    asked += [_is_gone(each) for each in unseen if each.verdict is Verdict.QUESTIONED]
    return sorted(asked, key=lambda question: -question.about.id)


def _is_gone(ruling: Ruling) -> Question:
    assert ruling.cell
    gone = Amend(ruling.id, Lifted(ruling.cell, ruling.player, ruling.sighting))
    choices = Choice(Reply.COVERED, (Undo(ruling.id, picked=True),)), Choice(Reply.GONE, (gone,))
    return Question(Doubt.IS_GONE, ruling, choices)


def _about(judge: Judge, lying: Lying) -> Iterator[Question]:
    fact, ruling = lying.fact, lying.ruling
    if fact.allowed is False:
        return
    foul = Choice(Reply.FOUL, (Amend(ruling.id, replace(fact, allowed=False)),))
    if ruling.verdict is Verdict.FOUL:
        if ruling.breach is Breach.AFTER_END and judge.turns.is_over:
            yield Question(Doubt.PLAY_ON, ruling, (Choice(Reply.PLAY_ON, (LastRoundCalled(on=False),)), foul))
        return
    if ruling.verdict is Verdict.QUESTIONED:
        fine = Choice(Reply.FINE, (Amend(ruling.id, replace(fact, allowed=True)),))
        cells = {cell for each in ruling.violations for cell in each.cells}
        involved = [lying, *(judge.table.accepted[cell] for cell in sorted(cells & judge.table.accepted.keys()))]
        doubted = [each for each in involved if any(map(each.fact.is_doubted_in, ruling.violations))]
        yield _with_readings(Question(Doubt.IS_FOUL, ruling, (fine, foul)), doubted, judge)
    elif unsure := _unsure_in_worms(judge, ruling):
        confirmed = tuple(Amend(each.ruling.id, _confirmed(each.fact)) for each in unsure)
        yield _with_readings(Question(Doubt.IS_WORM, ruling, (Choice(Reply.FINE, confirmed),)), unsure, judge)
    if ruling.verdict is not Verdict.ALLOWED and ruling.breach in (Breach.THIRD_TILE, Breach.OUT_OF_TURN):
        yield Question(Doubt(ruling.breach.value), ruling, (*_each_player(judge, lying), foul))
    elif fact.player_unsure and (fact.ask_whose or (ruling.points and not judge.setup.picked)):
        yield Question(Doubt.WHOSE, ruling, _each_player(judge, lying))


def _with_readings(question: Question, doubted: list[Lying], judge: Judge) -> Question:
    """About the one piece on which the most doubtful of these tiles' readings differ, with a choice for each first."""
    doubts = [(each, seen) for each in doubted if (seen := each.fact.sighting)]
    lying, seen = min(doubts, key=lambda doubt: doubt[1].confidence, default=(None, None))
    if not (lying and seen):
        return question
    cell, tile, violations = lying.fact.cell, seen.tile, question.about.violations
    chances = dict(zip(seen.rivals, seen.rival_chances or [1.0] * len(seen.rivals), strict=False))
    telling = [each for each in chances if not any(fault.is_same_with(cell, tile, each) for fault in violations)]
    rivals = [
        each
        for each in telling or chances
        if chances[each] > WORTH_OFFERING * max(map(chances.__getitem__, telling or chances))
    ]
    if not rivals:
        return replace(question, doubted=lying.ruling)
    seams = [
        edge.side for fault in violations if fault.edge for edge in (fault.edge, fault.edge.across) if edge.cell == cell
    ]
    side = next(side for side in (*seams, *Side) if tile.at(side) != rivals[0].at(side))
    across = judge.table.lying.get(cell.neighbour(side))
    met = across.tile.at(side.opposite) if across else None
    asking, sides, word_for = _about_piece(tile.at(side), rivals[0].at(side), side, met)
    words = {word_for(each.at(side)): each for each in reversed((tile, *rivals))}
    fact = replace(
        _confirmed(lying.fact), answered=Answered(side, asking in (Asking.SAME_SPECIES, Asking.WHICH_SPECIES))
    )
    readings = (
        Choice(Reply.TILE, (Amend(lying.ruling.id, replace(fact, tile=each)),), tile=each, word=word)
        for word, each in sorted(words.items(), key=lambda each: (each[1] != tile, each[0]))
        if word
    )
    return replace(question, choices=(*readings, *question.choices), doubted=lying.ruling, asking=asking, sides=sides)


def _about_piece(
    read: Fragment | None, rival: Fragment | None, side: Side, met: Fragment | None
) -> tuple[Asking, tuple[Side, ...], Callable[[Fragment | None], str]]:
    """What to ask to tell these two apart, of which sides, and what each reading would answer. `met` is beside it."""
    if read is None or rival is None or read.kind is not rival.kind:
        return Asking.WHAT, (side,), lambda each: each.kind if each else "nothing"
    if read.sides != rival.sides:
        return Asking.JOINED, read.sides, lambda each: "yes" if each and each.sides == read.sides else "no"
    if met and met.species in (read.species, rival.species):
        return (
            Asking.SAME_SPECIES,
            (side,),
            lambda each: "" if not each else "yes" if each.species == met.species else "no",
        )
    return Asking.WHICH_SPECIES, (side,), lambda each: each.species if each else ""


def _unsure_in_worms(judge: Judge, ruling: Ruling) -> list[Lying]:
    cells = {cell for line in ruling.scores if line.worm and line in judge.sheet for cell in line.worm.cells}
    return judge.table.unsure_among(tuple(sorted(cells)))


def _confirmed(fact: Laid) -> Laid:
    return replace(fact, unsure=False, tile_confirmed=True, answered=None)


def _each_player(judge: Judge, lying: Lying) -> tuple[Choice, ...]:
    told = replace(lying.fact, player_unsure=False, player_confirmed=True)
    return tuple(
        Choice(Reply.PLAYER, (Amend(lying.ruling.id, replace(told, player=player)),), player)
        for player in range(len(judge.setup.players))
    )
