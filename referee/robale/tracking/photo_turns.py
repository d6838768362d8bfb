"""A photo a turn: what changed between two photos comes to these facts."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from referee.ledger import Amend
from referee.robale.facts import Fact, Laid, Lifted, TurnEnded
from referee.robale.game import Game, Written
from referee.robale.rulings import Happening, Lying, Ruling, Verdict
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import TileTrack
from referee.robale.tracking.order import in_order

_MOVES = (Happening.PLACE, Happening.END_TURN, Happening.PASS)
_FLAGGED = (Verdict.FOUL, Verdict.QUESTIONED)


class PhotoTurns:
    """Goes by the game's record alone, so it carries on after a correction, an undo or a restart.

    A photo is the turn of whoever is to play, as the page says. It ends that turn only for the time being: the next may
    show one of its tiles taken back, which makes it the same player's turn again.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.player: int | None = None
        """Whose the newest photo was. None for that of the starting tile."""
        self._player_before: int | None = None

    def next_photo(self) -> None:
        judge = self._game.judge
        self._player_before, self.player = self.player, judge.turns.current.player if judge.table.lying else None

    def last_turn(self) -> dict[Cell, Lying]:
        """The tiles, legal or not, that still lie there from the newest turn. None if somebody has passed since."""
        ids = {ruling.id for ruling in self._last_moves()}
        return {cell: lying for cell, lying in self._game.judge.table.lying.items() if lying.ruling.id in ids}

    def flagged(self) -> set[Cell]:
        """The tiles of the newest turn that are fouls, or may be."""
        return {cell for cell, lying in self.last_turn().items() if lying.ruling.verdict in _FLAGGED}

    def is_earlier_board(self, shown: Collection[Cell], gone: set[Cell], new: Mapping[Cell, Tile | None]) -> bool:
        """Whether a photo shows the board as it was before the newest turn but one: all laid since is gone or hidden.

        Tiles that were taken back in the meantime may be on it, but none that the game has never seen.
        """
        judge = self._game.judge
        laid = {cell: lying.ruling.id for cell, lying in judge.table.lying.items()}
        older = gone - self.last_turn().keys() - set(judge.turns.retractable)
        since = min((laid[cell] for cell in older if judge.table.counts(cell)), default=None)
        if since is None or any(laid[cell] > since for cell in shown):
            return False
        former = {(each.cell, each.tile) for each in judge.rulings if each.type is Happening.REMOVE}
        return former.issuperset(new.items())

    def facts(self, gone: Mapping[Cell, Lifted], new: Sequence[TileTrack]) -> Iterator[Written]:
        """What a photo shows. A tile that was turned is both gone and new."""
        if self.player is None:
            yield from (replace(fact, found=n > 0) for n, (_, fact) in enumerate(in_order(self._game, new)))
            return
        if self._player_before is not None and (late := [each for each in new if each.is_late]):
            yield from self._laid(late, self._player_before)
            yield from self._turn_ended(self.last_turn())
            new = [track for track in new if not track.is_late]
            self.player = self._player_before
        if gone or new:
            yield from self._turn(gone, new)

    def _turn(self, gone: Mapping[Cell, Lifted], new: Sequence[TileTrack]) -> Iterator[Written]:
        game, taken_back = self._game, gone.keys() & self.last_turn().keys()
        yield from self._blame(taken_back)
        yield from gone.values()
        missing = {(cell, game.judge.table.board[cell]) for cell in game.judge.table.missing}
        put_back = [track for track in new if (track.cell, track.sighting.tile) in missing]
        yield from (fact for _, fact in in_order(game, put_back))
        new, still = [track for track in new if track not in put_back], self.last_turn()
        is_held_open = not game.judge.turns.newest.is_finished and not all(map(game.judge.table.counts, still))
        # Players who go on beside a flagged tile for more than the turn has room for have let it stand.
        has_stood = is_held_open and bool(new) and not taken_back and len(still) + len(new) > TILES_A_TURN
        if has_stood:
            yield from self._turn_ended(())
        self.player = game.judge.turns.current.player
        yield from self._laid(new, self.player, in_doubt=has_stood)
        if new or taken_back:
            yield from self._turn_ended(self.last_turn())

    def _last_moves(self) -> list[Ruling]:
        """Those of the newest turn, newest first."""
        judge = self._game.judge
        turn_of = {each.ruling.id: each.fact.turn_of for each in judge.table.lying.values()}

        def whose_turn(ruling: Ruling) -> int | None:
            return ruling.player if turn_of.get(ruling.id) is None else turn_of[ruling.id]

        moves = [ruling for ruling in reversed(judge.rulings) if ruling.type in _MOVES]
        return list(takewhile(lambda ruling: whose_turn(ruling) == whose_turn(moves[0]), moves))

    def _blame(self, taken_back: set[Cell]) -> Iterator[Amend[Fact]]:
        """What players take back settles what a photo could not: which of two tiles was the foul, and if one was."""
        tiles, flagged = self.last_turn(), self.flagged()
        if taken_back and flagged and not taken_back & flagged:
            first = min(tiles[cell].ruling.id for cell in taken_back)
            for lying in (tiles[cell] for cell in sorted(flagged) if tiles[cell].ruling.id > first):
                yield self._amended(lying, before=first)
        for cell, lying in self.last_turn().items():
            if cell in taken_back and lying.ruling.verdict is Verdict.QUESTIONED:
                yield self._amended(lying, allowed=False)

    def _amended(self, lying: Lying, *, before: int | None = None, allowed: bool | None = None) -> Amend[Fact]:
        fact = self._game.ledger.standing(lying.ruling.id)
        assert isinstance(fact, Laid)
        return Amend(lying.ruling.id, replace(fact, before=before or fact.before, allowed=allowed))

    def _laid(self, tiles: Sequence[TileTrack], player: int, *, in_doubt: bool = False) -> Iterator[Laid]:
        """More tiles than the turn has room for are asked about. More than any turn holds are dealt out in order."""
        turn = self._game.judge.turns.newest
        used = len(turn.cells) if turn.player == player and not turn.ended else 0
        too_many = used + len(tiles) > TILES_A_TURN
        for number, (_, fact) in enumerate(in_order(self._game, tiles), start=used):
            whose = (player + (len(tiles) > TILES_A_TURN) * (number // TILES_A_TURN)) % len(self._game.setup.players)
            yield replace(fact, player=whose, player_unsure=too_many or in_doubt, ask_whose=too_many)

    def _turn_ended(self, unless_flagged: Iterable[Cell]) -> Iterator[TurnEnded]:
        turn = self._game.judge.turns.newest
        if self.last_turn() and not turn.is_finished:
            yield TurnEnded(turn.player, timed_out=True, photographed=tuple(sorted(unless_flagged)))
