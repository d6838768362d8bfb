"""A photo a turn: what changed between two photos comes to these facts."""

from collections.abc import Callable, Mapping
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
    """Goes by the game's record, so it carries on after a correction, an undo or a restart.

    A photo ends its turn only for the time being: the next may show one of its tiles taken back, and is then the same
    player's.
    """

    def __init__(self, game: Game, write: Callable[[Fact | Amend[Fact]], object]) -> None:
        self._game = game
        self._write = write
        self._is_held_up = False

    def last_turn(self) -> dict[Cell, Lying]:
        """The tiles, legal or not, that still lie there from the newest turn. None if somebody has passed since."""
        ids = {ruling.id for ruling in self._last_moves()}
        return {cell: lying for cell, lying in self._game.judge.table.lying.items() if lying.ruling.id in ids}

    def flagged(self) -> set[Cell]:
        """The tiles of the newest turn that are fouls, or may be."""
        return {cell for cell, lying in self.last_turn().items() if lying.ruling.verdict in _FLAGGED}

    def set_out(self, tiles: Mapping[Cell, Laid]) -> None:
        """The first photo: the starting tile, or a game that is under way."""
        for number, fact in enumerate(tiles.values()):
            self._write(replace(fact, found=number > 0))

    def add_overlooked(self, tiles: Mapping[Cell, Laid], player: int) -> None:
        """Tiles that this player's photo, the one before, turns out to have shown."""
        self._lay(tiles, player)
        self._end_turn()

    def play(self, gone: Mapping[Cell, Lifted], new: Mapping[Cell, Laid]) -> int:
        """Write what a photo shows, and give the player whose photo it was. A tile that was turned is in both."""
        moves, before = self._last_moves(), self.last_turn()
        self._blame(set(gone) & before.keys())
        for lifted in gone.values():
            self._write(lifted)
        accepted, missing = self._game.judge.table.accepted, self._game.judge.table.missing
        put_back = {cell for cell, fact in new.items() if cell in missing and fact.tile == accepted[cell].tile}
        for cell in sorted(put_back):
            self._write(new[cell])
        new = {cell: fact for cell, fact in new.items() if cell not in put_back}

        still = self.last_turn()
        is_open = not self._game.judge.turns.newest.ended
        is_foul = is_open and any(lying.ruling.verdict is Verdict.FOUL for lying in still.values())
        # Players who go on beside a flagged tile for more than the turn has room for have let it stand.
        goes_on = bool(gone.keys() & before.keys()) or (is_foul and len(still) + len(new) <= TILES_A_TURN)
        if new and not goes_on:
            self._end_turn()
        player = moves[0].player if goes_on else None
        player = self._game.judge.turns.current.player if player is None else player
        self._lay(new, player, in_doubt=is_foul and not goes_on)
        self._is_held_up |= bool(new or gone or put_back)
        self.settle()
        return player

    def settle(self) -> None:
        """End the newest photo's turn once nothing is held against it: a person may allow a foul, or answer."""
        if self._is_held_up and not self.flagged():
            self._is_held_up = False
            if self.last_turn():
                self._end_turn()

    def _last_moves(self) -> list[Ruling]:
        """Those of the player who moved last, newest first."""
        moves = [ruling for ruling in reversed(self._game.judge.rulings) if ruling.type in _MOVES]
        return list(takewhile(lambda ruling: ruling.player == moves[0].player, moves))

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
        """More tiles than the turn has room for are dealt out in the order of play, and asked about."""
        turn = self._game.judge.turns.newest
        used = len(turn.cells) if turn.player == player and not turn.ended else 0
        too_many = used + len(tiles) > TILES_A_TURN
        for number, fact in enumerate(self._in_order(tiles), start=used):
            whose = (player + number // TILES_A_TURN) % len(self._game.setup.players)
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

    def _end_turn(self) -> None:
        turn = self._game.judge.turns.newest
        if self.last_turn() and not turn.is_finished:
            self._write(TurnEnded(turn.player, timed_out=True))
