"""What the referee asks when points or a foul hang on a doubt, and the facts that the answers come to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.ledger import Amend
from referee.robale.facts import Fact, Laid, LastRoundCalled
from referee.robale.judge import Judge
from referee.robale.rulings import Lying, Ruling, Verdict
from referee.robale.tiles import Tile
from referee.robale.turns import Breach

WORTH_OFFERING = 0.2
"""A reading is an answer to choose from if it has this share of the chance of the likeliest rival."""


class Doubt(StrEnum):
    IS_FOUL = "is_foul"
    """A violation rests on an unsure tile."""
    IS_WORM = "is_worm"
    """A scored worm rests on one."""
    WHOSE = "whose_tile"
    THIRD_TILE = "third_tile"
    OUT_OF_TURN = "out_of_turn"
    PLAY_ON = "play_on"
    """A tile was laid after what the count said was the end."""


class Reply(StrEnum):
    FINE = "fine"
    FOUL = "foul"
    PLAYER = "player"
    TILE = "tile"
    PLAY_ON = "play_on"


@dataclass(frozen=True)
class Choice:
    reply: Reply
    comes_to: tuple[Fact | Amend[Fact], ...]
    player: int | None = None
    tile: Tile | None = None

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

    @property
    def colours(self) -> tuple[str, str] | None:
        """The two species, if all the doubt is about which of them one worm is."""
        tiles = [choice.tile for choice in self.choices if choice.tile is not None]
        if len(tiles) != 2:
            return None
        first, second = (set(tile.fragments) for tile in tiles)
        if len(first - second) != 1 or len(second - first) != 1:
            return None
        (one,), (other,) = first - second, second - first
        return (one.species, other.species) if replace(one, species=other.species) == other else None

    @property
    def id(self) -> str:
        return f"{self.doubt}-{self.about.id}"


def questions(judge: Judge) -> list[Question]:
    """The open questions, newest first. Play goes on meanwhile, on the referee's best guess."""
    asked = [question for lying in judge.table.lying.values() for question in _about(judge, lying)]
    return sorted(asked, key=lambda question: -question.about.id)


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
        yield _with_readings(Question(Doubt.IS_FOUL, ruling, (fine, foul)), doubted)
    elif unsure := _unsure_in_worms(judge, ruling):
        confirmed = tuple(Amend(each.ruling.id, _confirmed(each.fact)) for each in unsure)
        yield _with_readings(Question(Doubt.IS_WORM, ruling, (Choice(Reply.FINE, confirmed),)), unsure)
    if ruling.verdict is not Verdict.ALLOWED and ruling.breach in (Breach.THIRD_TILE, Breach.OUT_OF_TURN):
        yield Question(Doubt(ruling.breach.value), ruling, (*_each_player(judge, lying), foul))
    elif fact.player_unsure and (fact.ask_whose or (ruling.points and not judge.setup.picked)):
        yield Question(Doubt.WHOSE, ruling, _each_player(judge, lying))


def _with_readings(question: Question, doubted: list[Lying]) -> Question:
    """With a choice, first, for each thing that the most doubtful of these tiles may be."""
    doubts = [(each, seen) for each in doubted if (seen := each.fact.sighting)]
    lying, seen = min(doubts, key=lambda doubt: doubt[1].confidence, default=(None, None))
    if not (lying and seen and seen.rivals):
        return question
    chances = seen.rival_chances or [1.0] * len(seen.rivals)
    rivals = [
        tile for tile, chance in zip(seen.rivals, chances, strict=False) if chance > WORTH_OFFERING * max(chances)
    ]
    readings = (
        Choice(Reply.TILE, (Amend(lying.ruling.id, replace(_confirmed(lying.fact), tile=tile)),), tile=tile)
        for tile in (seen.tile, *rivals[:2])
    )
    return replace(question, choices=(*readings, *question.choices), doubted=lying.ruling)


def _unsure_in_worms(judge: Judge, ruling: Ruling) -> list[Lying]:
    cells = {cell for line in ruling.scores if line.worm and line in judge.sheet for cell in line.worm.cells}
    return judge.table.unsure_among(tuple(sorted(cells)))


def _confirmed(fact: Laid) -> Laid:
    return replace(fact, unsure=False, tile_confirmed=True)


def _each_player(judge: Judge, lying: Lying) -> tuple[Choice, ...]:
    told = replace(lying.fact, player_unsure=False, player_confirmed=True)
    return tuple(
        Choice(Reply.PLAYER, (Amend(lying.ruling.id, replace(told, player=player)),), player)
        for player in range(len(judge.setup.players))
    )
