"""A photo a turn: what changed between two photos comes to these facts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from referee.ledger import Amend
from referee.robale.board import Board
from referee.robale.facts import Fact, Laid, Lifted, TurnEnded
from referee.robale.game import Game
from referee.robale.rulings import Happening, Lying, Ruling, Verdict
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell

_MOVES = (Happening.PLACE, Happening.END_TURN, Happening.PASS)
_FLAGGED = (Verdict.FOUL, Verdict.QUESTIONED)


class PhotoTurns:
    """Goes by the game's record alone, so it carries on after a correction, an undo or a restart.

    A photo is the turn of whoever is to play, as the page says. It ends that turn only for the time being: the next may
    show one of its tiles taken back, which makes it the same player's turn again.
    """

    def __init__(self, game: Game, write: Callable[[Fact | Amend[Fact]], object]) -> None:
        self._game = game
        self._write = write

    def last_turn(self) -> dict[Cell, Lying]:
        """The tiles, legal or not, that still lie there from the newest turn. None if somebody has passed since."""
        ids = {ruling.id for ruling in self._last_moves()}
        return {cell: lying for cell, lying in self._game.judge.table.lying.items() if lying.ruling.id in ids}

    def flagged(self) -> set[Cell]:
        """The tiles of the newest turn that are fouls, or may be."""
        return {cell for cell, lying in self.last_turn().items() if lying.ruling.verdict in _FLAGGED}

    def is_earlier_board(self, shown: set[Cell], gone: set[Cell], new: Mapping[Cell, Laid]) -> bool:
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
        return all((cell, fact.tile) in former for cell, fact in new.items())

    def set_out(self, tiles: Mapping[Cell, Laid]) -> None:
        """The first photo: the starting tile, or a game that is under way."""
        for number, fact in enumerate(tiles.values()):
            self._write(replace(fact, found=number > 0))

    def add_overlooked(self, tiles: Mapping[Cell, Laid], player: int) -> None:
        """Tiles that this player's photo, the one before, turns out to have shown."""
        self._lay(tiles, player)
        self._end_turn(self.last_turn())

    def play(self, gone: Mapping[Cell, Lifted], new: Mapping[Cell, Laid]) -> int:
        """Write what a photo shows, and give the player whose photo it was. A tile that was turned is in both."""
        before = self.last_turn()
        self._blame(set(gone) & before.keys())
        for lifted in gone.values():
            self._write(lifted)
        accepted, missing = self._game.judge.table.accepted, self._game.judge.table.missing
        put_back = {cell for cell, fact in new.items() if cell in missing and fact.tile == accepted[cell].tile}
        for cell in sorted(put_back):
            self._write(new[cell])
        new = {cell: fact for cell, fact in new.items() if cell not in put_back}

        turns, still = self._game.judge.turns, self.last_turn()
        is_held_open = not turns.newest.is_finished and not all(map(self._game.judge.table.counts, still))
        # Players who go on beside a flagged tile for more than the turn has room for have let it stand.
        has_stood = is_held_open and bool(new) and before == still and len(still) + len(new) > TILES_A_TURN
        if has_stood:
            self._end_turn(())
        player = self._game.judge.turns.current.player
        self._lay(new, player, in_doubt=has_stood)
        if new or gone.keys() & before.keys():
            self._end_turn(self.last_turn())
        return player

    def _last_moves(self) -> list[Ruling]:
        """Those of the newest turn, newest first."""
        judge = self._game.judge
        turn_of = {each.ruling.id: each.fact.turn_of for each in judge.table.lying.values()}

        def whose_turn(ruling: Ruling) -> int | None:
            return ruling.player if turn_of.get(ruling.id) is None else turn_of[ruling.id]

        moves = [ruling for ruling in reversed(judge.rulings) if ruling.type in _MOVES]
        return list(takewhile(lambda ruling: whose_turn(ruling) == whose_turn(moves[0]), moves))

    def _blame(self, taken_back: set[Cell]) -> None:
        """What players take back settles what a photo could not: which of two tiles was the foul, and if one was."""
        tiles, flagged = self.last_turn(), self.flagged()
        if taken_back and flagged and not taken_back & flagged:
            first = min(tiles[cell].ruling.id for cell in taken_back)
            for lying in (tiles[cell] for cell in sorted(flagged) if tiles[cell].ruling.id > first):
                self._amend(lying, before=first)
        for cell, lying in self.last_turn().items():
            if cell in taken_back and lying.ruling.verdict is Verdict.QUESTIONED:
                self._amend(lying, allowed=False)

    def _amend(self, lying: Lying, *, before: int | None = None, allowed: bool | None = None) -> None:
        fact = self._game.ledger.standing(lying.ruling.id)
        assert isinstance(fact, Laid)
        self._write(Amend(lying.ruling.id, replace(fact, before=before or fact.before, allowed=allowed)))

    def _lay(self, tiles: Mapping[Cell, Laid], player: int, *, in_doubt: bool = False) -> None:
        """More tiles than the turn has room for are asked about. More than any turn holds are dealt out in order."""
        turn = self._game.judge.turns.newest
        used = len(turn.cells) if turn.player == player and not turn.ended else 0
        too_many = used + len(tiles) > TILES_A_TURN
        for number, fact in enumerate(self._in_order(tiles), start=used):
            whose = (player + (len(tiles) > TILES_A_TURN) * (number // TILES_A_TURN)) % len(self._game.setup.players)
            self._write(replace(fact, player=whose, player_unsure=too_many or in_doubt, ask_whose=too_many))

    def _in_order(self, tiles: Mapping[Cell, Laid]) -> list[Laid]:
        """A photo does not show which tile came first, so each gets the benefit of the doubt."""
        board = Board(self._game.judge.table.board, dead_ends_allowed=self._game.setup.dead_ends_allowed)
        waiting, ordered = dict(sorted(tiles.items())), []
        while waiting:
            legal = [cell for cell, fact in waiting.items() if board.is_legal(cell, fact.tile)]
            touching = [cell for cell in waiting if any(near in board for near in cell.neighbours())]
            ordered.append(fact := waiting.pop([*legal, *touching, *waiting][0]))
            if legal:
                board.put(fact.cell, fact.tile)
        return ordered

    def _end_turn(self, unless_flagged: Iterable[Cell]) -> None:
        turn = self._game.judge.turns.newest
        if self.last_turn() and not turn.is_finished:
            self._write(TurnEnded(turn.player, timed_out=True, photographed=tuple(sorted(unless_flagged))))
