"""Looks at each cell that may have changed, weighs what it shows, and enters in the map what becomes sure."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from referee.reach import Reach
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Departure
from vision.arrays import Array
from vision.following.appearance import bareness, face_at, is_softer, match, same_in_any_focus
from vision.following.belief import SURE, WIDEST_TILE, Belief, Circumstances, Cues, State
from vision.following.board_map import FURTHEST_STEPS, BoardMap, MappedTile, as_outline, beside
from vision.following.memory import Memory, is_sure
from vision.following.opening import tile_chance
from vision.following.view import BoardView
from vision.sources.frame import Frame
from vision.tiles.patches import side_px
from vision.tiles.seen import SeenTile
from vision.watching.changes import WORKED_S, Box
from vision.watching.watcher import DOUBTFUL_S, Watcher

MOST_LOOKS, AGAIN_S = 3, 0.15
"""A cell in doubt is looked at so many times, this far apart, and then not until its picture changes."""
MOST_OFF, MOST_ASKEW_DEG = 0.4, 30
"""A tile further from its cell's centre, in sides, or turned more than this, lies on no cell."""
SAMPLED_CELLS = 7
"""For the colours of the table, and in each step of a round."""


@dataclass
class _Place:
    """What is known of one cell."""

    since: float
    """An arm that worked here after this may have changed it."""
    changed: float = 0
    state: State | None = None
    belief: Belief | None = None
    """While it is being weighed."""
    looked_t: float = -math.inf
    changed_t: float = -math.inf
    weighed: Array | None = None
    """Its face at the last look by the nets."""
    settled: Array | None = None
    """Its face when it was last plain that no tile of the board lay here."""
    beneath: Array | None = None
    """Its face with no tile at all. A patterned cloth is never plainly bare, so the first such sight will do."""
    seen: SeenTile | None = None
    has_thing: bool = False
    """At the last look it had changed, and showed neither a tile nor the table."""
    askew: list[SeenTile] = field(default_factory=list)
    in_a_hand: bool = False


class Weighing:
    def __init__(self, board: BoardMap, memory: Memory, watcher: Watcher, counts: Callable[[Cell], bool]) -> None:
        """`counts` says whether a cell is in the picture and in the play area."""
        self._board, self._memory, self._watcher, self._counts = board, memory, watcher, counts
        self._places: dict[Cell, _Place] = {}
        self._waiting: dict[Cell, Box | None] = {}
        """The cells to be looked at, each with the change of the picture that it lies in."""
        self._swept = 0

    @property
    def askew(self) -> list[SeenTile]:
        """Tiles at the board that lie between two cells or at an angle."""
        return [seen for place in self._places.values() for seen in place.askew]

    @property
    def loose(self) -> list[Cell]:
        """Where a tile lies at the board that was not seen to be played."""
        return [cell for cell, place in self._places.items() if place.state is State.LOOSE and not place.in_a_hand]

    def attend(self, cells: Iterable[Cell], since: float, change: Box | None = None) -> None:
        """Look at these cells once they are clear. With a `change`, they may differ from how they were at `since`."""
        for cell in cells:
            place = self._places.setdefault(cell, _Place(since))
            if change and not place.changed:
                place.since = min(since, place.since) if self._waiting.get(cell) else since
                place.changed = float(place.settled is None and cell not in self._board.tiles)
            # What lies under a cover was laid when the cover came. But if no more than a tile has changed, no cover
            # has gone, and what seemed one was a cloth's pattern or a neighbour's corner.
            elif change and place.state is State.COVERED and change.side < WIDEST_TILE * self._board.box(cell).side:
                place.since = since
            self._waiting[cell] = change or self._waiting.get(cell)

    def sweep(self, t: float) -> None:
        """Attend to the next few cells of a round of them all, so that a change that the watcher missed is found."""
        cells = sorted([*self._board.tiles, *(cell for cell, steps in self._board.around.items() if steps == 1)])
        self.attend((cells[(self._swept + step) % len(cells)] for step in range(SAMPLED_CELLS)), t)
        self._swept += SAMPLED_CELLS

    def due(self, frame: Frame) -> list[Cell]:
        """The cells that are clear, and do not look as they did when they were last weighed."""
        due, t = [], frame.t
        for cell in list(self._waiting):
            place = self._places[cell]
            if t - place.looked_t < AGAIN_S:
                continue
            if self._board.steps_to(cell) > FURTHEST_STEPS or not self._counts(cell):
                del self._waiting[cell], self._places[cell]
            elif self._is_clear(cell):
                face = face_at(frame.picture, self._board.corners(cell))
                if place.weighed is None or not match(place.weighed, face).is_identical:
                    place.belief, place.changed_t = place.belief or Belief(), t
                    due.append(cell)
                elif place.belief:
                    due.append(cell)
                else:
                    place.since = place.since if place.changed else t
                    del self._waiting[cell]
        return due

    def weigh(self, view: BoardView, cells: list[Cell]) -> None:
        for cell, seen in zip(cells, view.probe([self._board.corners(cell) for cell in cells]), strict=True):
            self._look(view, cell, seen)
        # From the board outwards, so that the second of two tiles in a row is known to touch the first.
        while cells and self._board.tiles:
            cell = min(cells, key=lambda each: (self._board.steps_to(each), self._places[each].seen is None))
            cells = [other for other in cells if other != cell]
            self._conclude(view, cell)

    def take_in(self, view: BoardView) -> None:
        """A person says that the loose tiles belong to the board."""
        for cell in sorted(self.loose, key=self._board.steps_to):
            self._enter(view, cell, State.NEW, None)

    def _is_clear(self, cell: Cell) -> bool:
        return self._watcher.is_clear(self._board.inside(cell))

    def _look(self, view: BoardView, cell: Cell, seen: SeenTile | None) -> None:
        board, place, picture = self._board, self._places[cell], view.frame.picture
        assert place.belief
        known, face = board.tiles.get(cell), face_at(picture, board.corners(cell))
        place.weighed, place.looked_t, place.askew = face, view.frame.t, []
        before = known.face if known else place.settled
        if before is not None:
            place.changed = 1 - (same_in_any_focus(before, face) if known else match(before, face).chance)
        bare = float(not known and not tile_chance(seen))
        if place.changed > 0.5 and tile_chance(seen) < SURE:
            bare = (1 - tile_chance(seen)) * bareness(face, self._table(view, cell), place.beneath)
        if place.changed > 0.5 > max(bare, tile_chance(seen)):
            seen = self._search(view, cell) or seen
        if seen and not self._lies_on(cell, seen):
            seen = None
        place.seen = seen if tile_chance(seen) else None
        place.has_thing = place.changed > 0.5 > max(bare, tile_chance(seen))
        as_before, another = self._against(cell, seen, face_at(picture, seen.corners) if seen else face)
        place.belief.update(Cues(as_before, tile_chance(seen), another, bare))

    def _against(self, cell: Cell, seen: SeenTile | None, face: Array) -> tuple[float, float]:
        """The chances that this is the cell's known tile, and that it is plainly another."""
        known, confidence = self._board.tiles.get(cell), seen.confidence if seen else 0.0
        if known is None:
            return 0.0, max(confidence, 0.5)  # a tile that cannot be read is no less a tile
        read = self._memory.stays[known.stay].sighting
        is_same = seen is not None and (seen.tile or Tile()) == read.tile
        is_same = is_same and seen is not None and (seen.tile is not None or seen.design == read.design)
        differs = 0.0 if is_same else confidence * read.confidence
        if known.face is None:
            return float(is_same), differs
        as_before, *turned = (same_in_any_focus(np.rot90(known.face, -quarters).copy(), face) for quarters in range(4))
        if is_same and seen and seen.tile is not None:
            return max(as_before, confidence), 0.0
        return as_before, max(differs, max(turned) - as_before)

    def _search(self, view: BoardView, cell: Cell) -> SeenTile | None:
        """A tile that lies too crooked to be found at its cell. One that lies on none is noted as askew."""
        board = self._board
        for seen in view.tiles_in(board.box(cell, 0.7), float(side_px(board.corners(cell)))):
            nearest, quarters, off, _ = board.fit(seen.corners)
            if nearest == cell and off < math.inf and tile_chance(seen) > 0.5:
                if self._lies_on(cell, seen):
                    return seen.renorthed(quarters)
                self._places[cell].askew.append(seen)
        return None

    def _lies_on(self, cell: Cell, seen: SeenTile) -> bool:
        nearest, _, off, askew_deg = self._board.fit(seen.corners)
        return nearest == cell and off < MOST_OFF and askew_deg <= MOST_ASKEW_DEG

    def _conclude(self, view: BoardView, cell: Cell) -> None:
        board, place = self._board, self._places[cell]
        assert place.belief
        occupied, steps = cell in board.tiles, board.steps_to(cell)
        links = [near for near in cell.neighbours() if steps > 1 and board.steps_to(near) == 1 and self._counts(near)]
        if place.seen and any(near in self._waiting or not self._is_clear(near) for near in links):
            return
        change = self._waiting[cell]
        width = change.side / board.box(cell).side if change and change.side < min(view.frame.size) else None
        # The arm that first hid an empty cell filled it; any later one only passed or laid a neighbour.
        reach = self._watcher.reach_at(board.box(cell), place.since, first=not occupied) if place.changed else None
        touching = 1 if steps <= 1 else 0.5 * any(self._is_covered(near) for near in links)
        # A player's row stays where it is, though it has gaps between a turn and the next draw.
        place.in_a_hand = steps > 1 and (place.in_a_hand or (place.seen is not None and self._has_company(view, cell)))
        given = Circumstances(
            occupied,
            place.changed,
            handled=min(reach.worked_s / WORKED_S, 1) if reach else 0,
            touching=touching,
            width=width,
            in_a_hand=place.in_a_hand,
            crowded=occupied and self._is_crowded(cell),
            beside_a_thing=any(each.has_thing for each in self._changed_with(cell).values()),
        )
        chances = place.belief.chances(given)
        state, is_decided = State(int(chances.argmax())), bool(chances.max() >= SURE)
        state = State.COVERED if state is State.CLIPPED else state
        is_unread = state is State.NEW and place.seen is not None and not is_sure(place.seen)
        # A square of a tablecloth may pass for a tile that cannot be read, but nobody is seen to lay it.
        is_decided &= not (is_unread and width is None and place.seen is not None and place.seen.confidence < 1 - SURE)
        # The picture will be the same when the hand has gone, so nothing else would bring this cell up again.
        if chances[State.VEILED] > 1 - SURE and self._is_under_an_arm(cell):
            place.looked_t += AGAIN_S
        elif (is_decided and not is_unread) or place.belief.looks >= MOST_LOOKS:
            doubted = State.COVERED if occupied or state is not State.NEW else State.LOOSE
            self._enter(view, cell, state if is_decided or state is State.KEPT else doubted, reach, sure=is_decided)

    def _enter(self, view: BoardView, cell: Cell, state: State, reach: Reach | None, *, sure: bool = True) -> None:
        board, memory, place = self._board, self._memory, self._places[cell]
        known, seen, change = board.tiles.get(cell), place.seen, self._waiting.pop(cell, None)
        if state in (State.NEW, State.LOOSE) and seen is None:
            state = State.COVERED
        if known and state in (State.NEW, State.EMPTY):
            memory.depart(known.stay, Departure(as_outline(board.corners(cell)), reach))
        if known and state is State.EMPTY:
            board.drop(cell)
        if seen and state in (State.NEW, State.KEPT):
            self._keep(view, cell, seen, known if state is State.KEPT else None, reach)
        if state in (State.NEW, State.COVERED) and place.changed:
            for near in set(cell.neighbours()) - board.tiles.keys():
                is_in_change = change and change.holds(board.corners(near).mean(axis=0))
                if state is State.NEW or is_in_change:
                    self.attend([near], place.since, change if is_in_change else None)
        if (sure and state is State.EMPTY) or (place.beneath is None and not known and state is State.COVERED):
            place.beneath = place.weighed
        if sure and state in (State.EMPTY, State.LOOSE):
            place.settled = place.weighed
        if sure and state not in (State.COVERED, State.VEILED):
            place.since, place.changed = view.frame.t, 0
        place.state, place.belief = state, None

    def _keep(self, view: BoardView, cell: Cell, seen: SeenTile, known: MappedTile | None, reach: Reach | None) -> None:
        """A new tile, or another picture of a known one. A blur may read surely but wrongly, so the sharper wins."""
        self._places[cell].weighed = face = face_at(view.frame.picture, seen.corners)
        if known is None:
            stay = self._memory.arrive(cell, seen, reach, adrift=self._is_adrift(cell))
        elif known.face is not None and is_softer(face, known.face):
            return
        else:
            stay = known.stay
            self._memory.add_picture(stay, seen, alone=known.face is not None and is_softer(known.face, face))
        self._board.put(cell, stay, seen.corners, face, askew_deg=self._board.fit(seen.corners)[3])

    def _is_adrift(self, cell: Cell) -> bool:
        """Whether all that may join a new tile to the board is out of sight. It may itself be that link."""
        adrift = [
            self._memory.is_adrift(self._board.tiles[near].stay) for near in beside([cell]) & set(self._board.tiles)
        ]
        if any(adrift) and not all(adrift):
            self._memory.join()
        return all(adrift) and (any(adrift) or any(self._is_covered(near) for near in cell.neighbours()))

    def _is_covered(self, cell: Cell) -> bool:
        """Or holds what may be a tile."""
        place = self._places.get(cell)
        return place is not None and (
            place.state is State.COVERED or (place.state is State.LOOSE and place.changed > 0)
        )

    def _is_crowded(self, cell: Cell) -> bool:
        """A sleeve cuts across the tiles around it, and has a hand. A tile that is lifted leaves them whole."""
        is_cut = any(near in self._board.tiles and self._is_covered(near) for near in self._changed_with(cell))
        return is_cut or self._is_under_an_arm(cell)

    def _changed_with(self, cell: Cell) -> dict[Cell, _Place]:
        """The neighbours whose pictures changed at about the time that this cell's did."""
        places = {near: self._places[near] for near in cell.neighbours() if near in self._places}
        changed_t = self._places[cell].changed_t
        return {near: place for near, place in places.items() if abs(place.changed_t - changed_t) < DOUBTFUL_S}

    def _is_under_an_arm(self, cell: Cell) -> bool:
        """Whether it may be. An arm that shows whole hides nothing beyond its own outline."""
        board, watcher = self._board, self._watcher
        return watcher.may_be_veiled(board.box(cell, FURTHEST_STEPS)) or not watcher.is_clear(board.box(cell, 0.5))

    def _has_company(self, view: BoardView, cell: Cell) -> bool:
        board = self._board
        if any(self._places[near].in_a_hand for near in cell.neighbours() if near in self._places):
            return True
        others = view.tiles_in(board.box(cell, FURTHEST_STEPS + 0.6), float(side_px(board.corners(cell))))
        cells = (board.fit(other.corners)[0] for other in others)
        return any(0 < math.dist(other, cell) <= FURTHEST_STEPS and other not in board.tiles for other in cells)

    def _table(self, view: BoardView, cell: Cell) -> list[Array]:
        """The faces of some cells off the board: not the very next ones, over which a mug would reach too."""
        board = self._board
        off = sorted(board.around, key=lambda near: math.dist(near, cell))
        clear = (near for near in off if math.dist(near, cell) >= 2 and self._counts(near) and self._is_clear(near))
        return [face_at(view.frame.picture, board.corners(near)) for near in islice(clear, SAMPLED_CELLS)]
