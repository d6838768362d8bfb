"""What happens at a filmed table, and when. Each action begins at `t` and moves it on."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.film.arms import Actor, Gesture, Waypoint
from simulator.film.setting import Mug, Piece, Setting
from simulator.film.troubles import Trouble
from simulator.laying import Pose
from simulator.room import Room
from simulator.view import View

REACH_S, PRESS_S, RETREAT_S = 0.6, 0.4, 0.5
"""An arm takes so long to come, to put a tile down or pick it up, and to go."""
_GLIDE_STEPS = 4
_GAP = 0.03
_MIDDLES = {Seat.BOTTOM: (0.5, 1.0), Seat.LEFT: (0.0, 0.5), Seat.TOP: (0.5, 0.0), Seat.RIGHT: (1.0, 0.5)}


@dataclass(frozen=True)
class Move:
    """The truth about a change of the board."""

    t: float
    """When the arm that made it has left."""
    cell: Cell
    tile: Tile | None
    """None if it was lifted."""
    actor: Actor | None


class Script:
    def __init__(
        self, view: View, room: Room | None = None, *, seed: int = 0, pause_s: float = 0.6, slop: float = 1
    ) -> None:
        self.t = 0.6
        self.seed = seed
        self.pause_s = pause_s
        """After each action. Below 0, the next arm enters before the last has left."""
        self.slop = slop
        """How carelessly tiles are laid: 1 is a tidy adult, and 5 a small child."""
        self.settings = [(0.0, Setting(view, room or Room()))]
        self.gestures: list[Gesture] = []
        self.moves: list[Move] = []
        self._rng = np.random.default_rng(seed)
        self._slid = 0j

    @property
    def setting(self) -> Setting:
        return self.settings[-1][1]

    def on_table(self, across: float, down: float) -> complex:
        """The place shown at these shares of the picture's width and height."""
        return complex(*self.setting.view.to_table(np.array([across, down]) * self.setting.view.size))

    def shoulder(self, seat: Seat, along: float = 0) -> complex:
        """Of somebody on this side, `along` it clockwise from its middle, in shares of its length."""
        x, y = _MIDDLES[seat]
        edge = self.on_table(x - along * (2 * y - 1), y + along * (2 * x - 1))
        outwards = self.on_table(x, y) - self.on_table(0.5, 0.5)
        return edge + 4 * outwards / abs(outwards)

    def place_of(self, cell: Cell) -> complex:
        return complex(cell.column, cell.row) * (1 + _GAP * (1 + self.slop) / 2) + self._slid

    def set_out(self, pieces: Mapping[Hashable, Piece | None]) -> None:
        """Changes the table with no arm to be seen; before the first arm, from the first frame."""
        for name, piece in pieces.items():
            self._change(self.t if self.gestures else 0, self.setting.with_piece(name, piece))

    def set_board(self, tiles: Mapping[Cell, Tile]) -> None:
        """Like `set_out`, for tiles of the board."""
        for cell, tile in tiles.items():
            self._change(self.t if self.gestures else 0, self._with(cell, tile))
            self.moves.append(Move(self.settings[-1][0], cell, tile, None))

    def wait(self, seconds: float) -> None:
        self.t += seconds

    def lay(self, actor: Actor, tiles: Mapping[Cell, Tile | None]) -> None:
        """In one reach: lays each tile, over any that was there, or lifts the cell's tile for None."""
        stops = [(self.place_of(cell), tile) for cell, tile in tiles.items()]
        last = list(tiles)[-1]
        lifted = self.setting.pieces[last].tile if tiles[last] is None else None
        for (cell, tile), t in zip(tiles.items(), self._reach(actor, stops, leaving_with=lifted), strict=True):
            if tile is not None and cell in self.setting.pieces:
                self.moves.append(Move(self.t - self.pause_s, cell, None, actor))
            self._change(t, self._with(cell, tile))
            self.moves.append(Move(self.t - self.pause_s, cell, tile, actor))

    def put(self, actor: Actor, name: Hashable, piece: Piece) -> None:
        """Puts a tile down anywhere, or shifts one that is there."""
        tile = None if name in self.setting.pieces else piece.tile
        (t,) = self._reach(actor, [(complex(piece.pose.x, piece.pose.y), tile)])
        self._change(t, self.setting.with_piece(name, piece))

    def try_out(self, actor: Actor, cell: Cell, tile: Tile | None, *, hold_s: float = 1.0) -> None:
        """Holds a tile on a cell, or with None only points at it, and takes it away again."""
        self._reach(actor, [(self.place_of(cell), tile)], press_s=hold_s, leaving_with=tile)

    def rest_hand(self, actor: Actor, at: complex, seconds: float, *, fidget: float = 0.0) -> None:
        """A hand lies here for so long, while the game goes on."""
        away = self._outside(actor, at)
        twitches = [
            Waypoint(self.t + REACH_S + second, at + complex(*self._rng.normal(0, fidget, 2)), 1)
            for second in np.arange(0, seconds, 0.7)
        ]
        leaving = Waypoint(twitches[-1].t + RETREAT_S, away, 1)
        self.gestures.append(Gesture(actor, (Waypoint(self.t, away, 1), *twitches, leaving)))

    def move_mugs(self, actor: Actor, *mugs: Mug) -> None:
        """From now on these mugs stand on the table, and no others."""
        (t,) = self._reach(actor, [((mugs or self.setting.mugs)[-1].at, None)])
        self._change(t, replace(self.setting, mugs=mugs))

    def leave_mugs(self, *mugs: Mug) -> None:
        """Like `move_mugs`, with no arm to be seen."""
        self._change(self.t, replace(self.setting, mugs=mugs))

    def slide_board(self, actor: Actor, by: complex) -> None:
        start, before, middle = self.t + REACH_S, self.setting, self.place_of(Cell(0, 0))
        self._reach(actor, [(middle, None), (middle + by, None)], press_s=0.05)

        def slid(share: float) -> Setting:
            step = by * share
            board: dict[Hashable, Piece] = {
                name: Piece(piece.tile, Pose(piece.pose.x + step.real, piece.pose.y + step.imag, piece.pose.angle_deg))
                for name, piece in before.pieces.items()
                if isinstance(name, Cell)
            }
            return replace(before, pieces={**before.pieces, **board})

        self._glide(start, REACH_S, slid)
        self._slid += by

    def aim(self, view: View, *, over_s: float = 0.4) -> None:
        """The camera is bumped or re-aimed, and shakes on the way."""
        before, old = self.setting, self.setting.view

        def between(share: float) -> Setting:
            x, y = np.add(old.centre, np.subtract(view.centre, old.centre) * share * (2.4 - 1.4 * share)).tolist()
            return replace(before, view=replace(view, centre=(x, y)))

        self._glide(self.t, over_s, between)
        self.t += over_s + self.pause_s

    def relight(self, *rooms: Room, each_s: float = 0.2) -> None:
        """The light, the exposure or the focus goes through these in turn."""
        for room in rooms:
            self._change(self.t, replace(self.setting, room=room))
            self.t += each_s
        self.t += self.pause_s

    def plug(self, *, plugged_in: bool, view: View | None = None) -> None:
        """There are no frames while the camera is out. It may come back with another view or size."""
        self._change(self.t, replace(self.setting, plugged_in=plugged_in, view=view or self.setting.view))
        self.t += max(self.pause_s, 0)

    def trouble(self, *troubles: Trouble, for_s: float | None = None) -> None:
        """The picture suffers these too: from now on, or for so long, while nobody plays."""
        before = self.setting.troubles
        self._change(self.t, replace(self.setting, troubles=(*before, *troubles)))
        if for_s is not None:
            self.t += for_s
            self._change(self.t, replace(self.setting, troubles=before))
        self.t += max(self.pause_s, 0)

    def clear_troubles(self) -> None:
        self._change(self.t, replace(self.setting, troubles=()))

    def _with(self, cell: Cell, tile: Tile | None) -> Setting:
        at = self.place_of(cell) + complex(*self._rng.normal(0, 0.012 * self.slop, 2))
        piece = Piece(tile, Pose(at.real, at.imag, self._rng.normal(0, 0.9 * self.slop))) if tile else None
        return self.setting.with_piece(cell, piece)

    def _change(self, t: float, setting: Setting) -> None:
        self.settings.append((max(t, self.settings[-1][0]), setting))

    def _glide(self, start: float, seconds: float, between: Callable[[float], Setting]) -> None:
        for step in range(1, _GLIDE_STEPS + 1):
            self._change(start + seconds * step / _GLIDE_STEPS, between(step / _GLIDE_STEPS))

    def _reach(
        self,
        actor: Actor,
        stops: list[tuple[complex, Tile | None]],
        *,
        press_s: float = PRESS_S,
        leaving_with: Tile | None = None,
    ) -> list[float]:
        """An arm goes from stop to stop, each time with the tile given. Returns when it lets go at each."""
        t, letting_go = self.t, []
        waypoints = [Waypoint(t, self._outside(actor, stops[0][0]), carrying=stops[0][1])]
        for (place, tile), onward in zip(stops, [*(tile for _, tile in stops[1:]), leaving_with], strict=True):
            waypoints.append(Waypoint(t + REACH_S, place, carrying=tile))
            t += REACH_S + press_s
            waypoints.append(Waypoint(t, place, carrying=onward))
            letting_go.append(t)
        waypoints.append(Waypoint(t + RETREAT_S, self._outside(actor, stops[-1][0]), spread=leaving_with is None))
        self.gestures.append(Gesture(actor, tuple(waypoints)))
        self.t = t + RETREAT_S + self.pause_s
        return letting_go

    def _outside(self, actor: Actor, place: complex) -> complex:
        """Where the fingertips, on their way from this place to the shoulder, are well out of the picture."""
        view, step = self.setting.view, (actor.shoulder - place) / abs(actor.shoulder - place)
        way = place + step * np.arange(0, 40, 0.5)
        pixels = view.to_pixels(np.stack([way.real, way.imag], axis=1))
        return complex(way[((pixels < 0) | (pixels > view.size)).any(axis=1).argmax()] + 1.5 * step)
