"""Credits a new tile to a player, and earlier ones anew where it shows them to have been somebody else's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.reach import Reach
from referee.robale.board import Board
from referee.robale.facts import Laid, Lifted, Recredited
from referee.robale.game import Game
from referee.robale.rulings import Happening, Ruling, Verdict
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import TileTrack
from referee.robale.tracking.order import in_order
from referee.robale.tracking.whose import Act, Credit, Step, arm_odds, credited
from referee.robale.violations import Foul

OPEN_STEPS = 24
"""Some rounds. A move further back can no longer be swayed by the newest, and is left out to keep the cost flat."""
LOYALTY = 1.2
"""The odds for the player in the record, so that of two equal sequences the one that was announced stands."""


@dataclass(frozen=True)
class _Arm:
    reach: Reach | None
    odds: list[float]
    is_unordered: bool
    """It came into view with others, so whose turn it fell in is a guess that no later move can settle."""


class Attribution:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._arms: dict[int, _Arm] = {}
        """For the entry of each tile that this camera saw played."""

    def facts(self, gone: Mapping[Cell, Lifted], new: Sequence[TileTrack]) -> Iterator[Laid | Lifted | Recredited]:
        yield from gone.values()
        is_joining = not self._game.judge.table.board and not _is_first_turn(new)
        for track, fact in in_order(self._game, new):
            if is_joining and track.reach is None:
                yield replace(fact, found=True)
            else:
                yield from self._credited(fact, track.reach, is_unordered=len(new) > 1 and track.reach is None)

    def _credited(self, fact: Laid, reach: Reach | None, *, is_unordered: bool) -> Iterator[Laid | Recredited]:
        """The fact with its player and its place in the order of play, after the amendments that it brings."""
        game = self._game
        laid = {entry.id: entry.fact for entry in game.ledger.in_force() if isinstance(entry.fact, Laid)}
        moves = list(self._moves())
        is_order_known = len(moves) <= OPEN_STEPS and all(
            each.type is not Happening.FOUND for each in game.judge.rulings
        )
        arm = _Arm(reach, arm_odds(game.setup.players, self._habits(moves, laid), reach), is_unordered)
        moves = moves[-OPEN_STEPS:]
        ids = [ruling.id for ruling, _ in moves]
        steps = [self._step(ruling, act, laid, after) for (ruling, act), after in zip(moves, [0, *ids], strict=False)]

        def at(place: int) -> tuple[int, list[Credit], float]:
            step = Step(Act.LAYS, arm.odds, place > 0 and self._is_same_reach(ids[place - 1], reach))
            return place, *credited([*steps[:place], step, *steps[place:]], 0 if is_order_known else None)

        places = self._places(fact.cell, reach, ids)
        place, credits, _ = max(map(at, places), key=lambda option: option[2])
        own = credits.pop(place)
        for (ruling, _), credit in zip(moves, credits, strict=True):
            if ruling.id in self._arms and not (earlier := laid[ruling.id]).player_confirmed:
                is_sure = credit.sure and not self._arms[ruling.id].is_unordered
                if credit.player != ruling.player or (ruling.points and is_sure and earlier.player_unsure):
                    yield Recredited(ruling.id, credit.player, not is_sure)
        yield replace(fact, player=own.player, player_unsure=is_unordered or not own.sure, before=[*ids, None][place])
        self._arms[game.ledger.last_id] = arm

    def _moves(self) -> Iterator[tuple[Ruling, Act]]:
        """Those that bear on whose turn it is. Anybody may set out the first tile, or put back one that was knocked."""
        table, counted = self._game.judge.table, set[Cell | None]()
        played = {lying.ruling.id for lying in table.accepted.values()}
        for ruling in self._game.judge.rulings:
            if ruling.type in (Happening.END_TURN, Happening.PASS):
                yield ruling, Act.ENDS_TURN
            elif ruling.type is Happening.PLACE and ruling.verdict is not Verdict.RESTORED:
                counts = ruling.id in played or ruling.verdict is Verdict.ACCEPTED
                counted = counted | {ruling.cell} if counts else counted - {ruling.cell}
                if counts or ruling.violations:
                    yield ruling, Act.LAYS if counts or ruling.verdict is Verdict.QUESTIONED else Act.FOULS
            elif ruling.verdict is Verdict.TAKEN_BACK and ruling.cell in counted:
                yield ruling, Act.TAKES_BACK

    def _step(self, ruling: Ruling, act: Act, laid: dict[int, Laid], after: int) -> Step:
        turn_of = laid[ruling.id].turn_of if ruling.id in laid else None
        is_theirs = [
            player == (ruling.player if turn_of is None else turn_of) for player in range(len(self._game.setup.players))
        ]
        if ruling.id not in self._arms or laid[ruling.id].player_confirmed:
            return Step(act, is_theirs)
        arm = self._arms[ruling.id]
        odds = [each * LOYALTY**theirs for each, theirs in zip(arm.odds, is_theirs, strict=True)]
        return Step(act, odds, self._is_same_reach(after, arm.reach))

    def _habits(self, moves: list[tuple[Ruling, Act]], laid: dict[int, Laid]) -> list[list[Reach]]:
        habits: list[list[Reach]] = [[] for _ in self._game.setup.players]
        for ruling, _ in moves:
            if (reach := self._reach_of(ruling.id)) and ruling.player is not None and not laid[ruling.id].player_unsure:
                habits[ruling.player].append(reach)
        return habits

    def _places(self, cell: Cell, reach: Reach | None, ids: list[int]) -> list[int]:
        """Where among these moves a tile may belong: last, or before those that were played while it was hidden."""
        lying = self._game.judge.table.lying
        beside = [lying[near].ruling for near in cell.neighbours() if near in lying]
        adrift = {each.id for each in beside if each.verdict is Verdict.QUESTIONED and _lies_apart(each)}
        since = {each for each in ids if reach and (later := self._reach_of(each)) and later.number > reach.number}
        if len(since) > TILES_A_TURN * len(self._game.setup.players):
            since = set()
        supported = min((each.id for each in beside if each.id not in adrift), default=None)
        earlier = [ids.index(each) for each in ids if each in adrift | since and supported and each > supported]
        return [*earlier[:1], len(ids)] if adrift.isdisjoint(ids) or not earlier else earlier[:1]

    def _reach_of(self, entry_id: int) -> Reach | None:
        return self._arms[entry_id].reach if entry_id in self._arms else None

    def _is_same_reach(self, entry_id: int, reach: Reach | None) -> bool:
        other = self._reach_of(entry_id)
        return reach is not None and other is not None and other.number == reach.number


def _lies_apart(ruling: Ruling) -> bool:
    return any(each.kind is Foul.NOT_TOUCHING for each in ruling.violations)


def _is_first_turn(tracks: Sequence[TileTrack]) -> bool:
    """Whether a board that was already lying there can pass as played, since no point and no foul hangs on it."""
    board = Board({track.cell: track.sighting.tile for track in tracks})
    return len(tracks) <= 1 + TILES_A_TURN and not board.worms() and not board.violations()
