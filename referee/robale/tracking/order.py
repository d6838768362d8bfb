"""New tiles as facts, in an order of play that nobody saw."""

from collections.abc import Iterable, Iterator

from referee.robale.facts import Laid
from referee.robale.game import Game
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import TileTrack


def in_order(game: Game, tracks: Iterable[TileTrack]) -> Iterator[tuple[TileTrack, Laid]]:
    """The first touches the board, is of the earliest reach, and is legal. Write each before taking the next.

    The readings are fixed by now: the benefit of the doubt is only about which tile came first.
    """

    def lateness(track: TileTrack) -> tuple[bool, int, bool, Cell]:
        table = game.judge.table
        apart = bool(table.lying) and not any(near in table.lying for near in track.cell.neighbours())
        is_illegal = not table.board.is_legal(track.cell, track.sighting.tile)
        return apart, track.reach.number if track.reach else 0, is_illegal, track.cell

    waiting = list(tracks)
    while waiting:
        waiting.remove(track := min(waiting, key=lateness))
        seat = track.reach.seat if track.reach else None
        yield track, Laid(track.cell, track.sighting.tile, None, track.sighting, track.unsure, seat=seat)
