"""Looks at each cell of a video that may have changed, and enters in the map what its belief becomes sure of."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from referee.reach import Reach
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Departure
from vision.arrays import Array
from vision.board.appearance import bareness, face_at, has_grain_of, is_softer, match, same_in_any_focus
from vision.board.belief import (
    SURE_STATE,
    Belief,
    Circumstances,
    Cues,
    Look,
    Posterior,
    State,
    cues_of,
    tile_probability,
)
from vision.board.board_map import FURTHEST_STEPS, MOST_ASKEW_DEG, MOST_OFF, BoardMap, MappedTile, as_outline, beside
from vision.board.tracks import TileTracks, is_sure
from vision.board.view import BoardView
from vision.sources.frame import Frame
from vision.tiles.patches import side_px
from vision.tiles.seen import SeenTile
from vision.watching.changes import WORKED_S, Box
from vision.watching.watcher import DOUBTFUL_S, Watcher

MOST_LOOKS, AGAIN_S = 3, 0.15
"""A cell in doubt is looked at so many times, this far apart, and then not until its picture changes."""
WIDEST_TILE = 1.4
"""In sides: the change that one tile makes, however crooked it lies."""
ILLEGIBLE = 0.1
"""A square of a tablecloth may pass for a tile, but is not read with even this confidence."""
BESIDE_A_ROW = 1.5
"""In sides. A tile further than this from the line of a player's row is not one of theirs."""
SAMPLED_CELLS = 7
"""For the colours of the table, and in each step of a round."""


@dataclass
class _Place:
    """What is known of one cell."""

    since: float
    """An arm that worked here after this may have changed it."""
    changed: float = 0
    is_covered: bool = False
    is_loose: bool = False
    """A tile seems to lie here that is not in the map."""
    belief: Belief | None = None
    """While it is being weighed."""
    cues: Cues | None = None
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

    def settle(self, posterior: Posterior, *, occupied: bool) -> None:
        """Keep what the looks came to, for the cells around and for the next change."""
        state, has_tile = posterior.state, self.seen is not None
        is_laid = has_tile and state is State.NEW
        self.is_loose = has_tile and not (occupied or is_laid) and posterior.of(State.NEW, State.LOOSE) > 0.5
        self.is_covered = not (is_laid or self.is_loose or state is State.EMPTY or posterior.of(State.KEPT) > 0.5)
        if state is State.EMPTY or (self.is_covered and self.beneath is None and not occupied):
            self.beneath = self.weighed
        if state is State.EMPTY or (self.is_loose and state is State.LOOSE):
            self.settled = self.weighed


class CellClassifier:
    def __init__(self, board: BoardMap, tracks: TileTracks, watcher: Watcher, counts: Callable[[Cell], bool]) -> None:
        """`counts` says whether a cell is in the picture and in the play area."""
        self._board, self._tracks, self._watcher, self._counts = board, tracks, watcher, counts
        self._places: dict[Cell, _Place] = {}
        self._waiting: dict[Cell, Box | None] = {}
        """The cells to be looked at, each with the change of the picture that it lies in."""
        self._swept = 0
        self._cut_t = -math.inf
        """When the footage last jumped. No arm is a witness of a change that spans it."""
        self.looks: list[Look] = []
        """The last of each cell that was settled in the frame that was weighed last."""

    @property
    def askew(self) -> list[SeenTile]:
        """Tiles at the board that lie between two cells or at an angle."""
        return [seen for place in self._places.values() for seen in place.askew]

    @property
    def loose(self) -> list[Cell]:
        """Where a tile lies at the board that was not seen to be played."""
        return [cell for cell, place in self._places.items() if place.is_loose and not place.in_a_hand]

    @property
    def covered(self) -> set[Cell]:
        return {cell for cell, place in self._places.items() if place.is_covered}

    def attend(self, cells: Iterable[Cell], since: float, change: Box | None = None) -> None:
        """Look at these cells once they are clear. With a `change`, they may differ from how they were at `since`."""
        for cell in cells:
            place = self._places.setdefault(cell, _Place(since))
            if change and not place.changed:
                place.since = min(since, place.since) if self._waiting.get(cell) else since
                place.changed = float(place.settled is None and cell not in self._board.tiles)
            # What lies under a cover was laid when the cover came. But if no more than a tile has changed, no cover
            # has gone, and what seemed one was a cloth's pattern or a neighbour's corner.
            elif change and place.is_covered and change.side < WIDEST_TILE * self._board.box(cell).side:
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
                    place.belief, place.changed_t = (
                        place.belief or Belief("video", occupied=cell in self._board.tiles),
                        t,
                    )
                    due.append(cell)
                elif place.belief:
                    due.append(cell)
                else:
                    place.since = place.since if place.changed else t
                    del self._waiting[cell]
        return due

    def weigh(self, view: BoardView, cells: list[Cell]) -> None:
        changed = (self._board.inside(cell) for cell in cells if self._waiting[cell])
        self.looks, self._cut_t = [], max([self._cut_t, *map(self._watcher.cut_t, changed)])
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
            self._places[cell].is_loose = False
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
        bare = float(not known and not tile_probability(seen))
        if place.changed > 0.5 and tile_probability(seen) < SURE_STATE:
            bare = (1 - tile_probability(seen)) * bareness(face, self._table(view, cell), place.beneath)
        if place.changed > 0.5 > max(bare, tile_probability(seen)):
            seen = self._search(view, cell) or seen
        if seen and not self._lies_on(cell, seen):
            seen = None
        place.seen = seen if tile_probability(seen) else None
        place.has_thing = place.changed > 0.5 > max(bare, tile_probability(seen))
        face = face_at(picture, seen.corners) if seen else face
        turns = [] if known is None or known.face is None else [np.rot90(known.face, -n).copy() for n in range(4)]
        sighting = self._tracks.by_number[known.track].sighting if known else None
        place.cues = cues_of(sighting, seen, [same_in_any_focus(each, face) for each in turns], bare)
        if known and place.beneath is not None and has_grain_of(place.beneath, face):
            place.cues = place.cues._replace(grain=bare)
        if seen and seen.confidence < ILLEGIBLE and self._width(view, cell) is None:
            place.cues = place.cues._replace(tile=min(place.cues.tile, 0.5))
        place.belief.update(place.cues)

    def _search(self, view: BoardView, cell: Cell) -> SeenTile | None:
        """A tile that lies too crooked to be found at its cell. One that lies on none is noted as askew."""
        board = self._board
        for seen in view.tiles_in(board.box(cell, 0.7), float(side_px(board.corners(cell)))):
            nearest, quarters, off, _ = board.fit(seen.corners)
            if nearest == cell and off < math.inf and tile_probability(seen) > 0.5:
                if self._lies_on(cell, seen):
                    return seen.renorthed(quarters)
                self._places[cell].askew.append(seen)
        return None

    def _lies_on(self, cell: Cell, seen: SeenTile) -> bool:
        nearest, _, off, askew_deg = self._board.fit(seen.corners)
        return nearest == cell and off < MOST_OFF and askew_deg <= MOST_ASKEW_DEG

    def _conclude(self, view: BoardView, cell: Cell) -> None:
        board, place = self._board, self._places[cell]
        assert place.belief and place.cues
        if place.seen and any(near in self._waiting or not self._is_clear(near) for near in self._links(cell)):
            return
        known = board.tiles.get(cell)
        # The arm that first hid an empty cell filled it; any later one only passed or laid a neighbour.
        is_watched = place.changed and place.since > self._cut_t
        reach = self._watcher.reach_at(board.box(cell), place.since, first=not known) if is_watched else None
        given = self._circumstances(view, cell, reach)
        posterior = place.belief.posterior(given)
        is_unread = posterior.state is State.NEW and not (place.seen and is_sure(place.seen))
        # The picture will be the same when the hand has gone, so nothing else would bring this cell up again.
        if known and posterior.of(State.COVERED, State.VEILED) > 1 - SURE_STATE and self._is_under_an_arm(cell):
            place.looked_t += AGAIN_S
        elif (posterior.state is not None and not is_unread) or place.belief.looks >= MOST_LOOKS:
            self.looks.append(
                Look(place.belief.chain, board.corners(cell), known.track if known else None, place.cues, given)
            )
            place.settle(posterior, occupied=known is not None)
            self._enter(view, cell, posterior.state, reach)

    def _circumstances(self, view: BoardView, cell: Cell, reach: Reach | None) -> Circumstances:
        place, steps, width = self._places[cell], self._board.steps_to(cell), self._width(view, cell)
        given = Circumstances(place.changed, handled=min(reach.worked_s / WORKED_S, 1) if reach else 0)
        if steps == 0:
            things = (each.has_thing for each in self._changed_with(cell).values())
            return given._replace(crowded=self._is_crowded(cell), beside_a_thing=any(things))
        # A player's row stays where it is, though it has gaps between a turn and the next draw.
        place.in_a_hand = steps > 1 and (place.in_a_hand or (place.seen is not None and self._is_in_a_row(view, cell)))
        return given._replace(
            touching=1 if steps == 1 else 0.5 * any(map(self._may_hide_a_tile, self._links(cell))),
            tile_sized=width is not None and 1 / WIDEST_TILE < width < WIDEST_TILE,
            wide=min(max((width or 0) - WIDEST_TILE, 0), 1),
            in_a_hand=place.in_a_hand,
            unwatched=place.changed * (1 if place.since <= self._cut_t else self._tracks.share_without_arm),
        )

    def _links(self, cell: Cell) -> list[Cell]:
        """The free cells that would join this one to the board."""
        steps = self._board.steps_to
        return [near for near in cell.neighbours() if steps(cell) > 1 and steps(near) == 1 and self._counts(near)]

    def _width(self, view: BoardView, cell: Cell) -> float | None:
        """In tiles, of all that changed with this cell, if the watcher saw that."""
        change = self._waiting[cell]
        return change.side / self._board.box(cell).side if change and change.side < min(view.frame.size) else None

    def _enter(self, view: BoardView, cell: Cell, state: State | None, reach: Reach | None) -> None:
        board, place = self._board, self._places[cell]
        known, seen, change = board.tiles.get(cell), place.seen, self._waiting.pop(cell, None)
        is_laid = state is State.NEW and seen is not None
        if known and (is_laid or state is State.EMPTY):
            unsure = not (is_laid or (place.cues and place.cues.grain))
            self._tracks.depart(known.track, Departure(as_outline(board.corners(cell)), reach, unsure))
        if known and state is State.EMPTY:
            board.drop(cell)
        if seen and state in (State.NEW, State.KEPT):
            self._keep(view, cell, seen, None if is_laid else known, reach)
        for near in set(cell.neighbours()) - board.tiles.keys() if place.changed and board.tiles else ():
            is_in_change = change is not None and change.holds(board.corners(near).mean(axis=0))
            if is_laid or (place.is_covered and is_in_change):
                self.attend([near], place.since, change if is_in_change else None)
        if state is not None and not place.is_covered:
            place.since, place.changed = view.frame.t, 0
        place.belief = None

    def _keep(self, view: BoardView, cell: Cell, seen: SeenTile, known: MappedTile | None, reach: Reach | None) -> None:
        """A new tile, or another picture of a known one. A blur may read surely but wrongly, so the sharper wins."""
        self._places[cell].weighed = face = face_at(view.frame.picture, seen.corners)
        if known is None:
            track = self._tracks.arrive(cell, seen, reach, adrift=self._is_adrift(cell))
        elif known.face is not None and is_softer(face, known.face):
            return
        else:
            track = known.track
            self._tracks.add_picture(track, seen, alone=known.face is not None and is_softer(known.face, face))
        self._board.put(cell, track, seen.corners, face, askew_deg=self._board.fit(seen.corners)[3])

    def _is_adrift(self, cell: Cell) -> bool:
        """Whether all that may join a new tile to the board is out of sight. It may itself be that link."""
        adrift = {at for at, tile in self._board.tiles.items() if self._tracks.is_adrift(tile.track)}
        touched = beside([cell]) & set(self._board.tiles)
        # While another link may still be hidden, this one does not show that those tiles were laid apart.
        if touched & adrift and touched - adrift and not any(map(self._may_hide_a_tile, beside(adrift) - {cell})):
            self._tracks.join()
        return touched <= adrift and (bool(touched) or any(map(self._may_hide_a_tile, cell.neighbours())))

    def _may_hide_a_tile(self, cell: Cell) -> bool:
        place = self._places.get(cell)
        return place is not None and (place.is_covered or (place.is_loose and place.changed > 0))

    def _is_crowded(self, cell: Cell) -> bool:
        """A sleeve cuts across the tiles around it, and has a hand. A tile that is lifted leaves them whole."""
        is_cut = any(near in self._board.tiles and self._may_hide_a_tile(near) for near in self._changed_with(cell))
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

    def _is_in_a_row(self, view: BoardView, cell: Cell) -> bool:
        """Whether a player's own tiles lie close by, off the board, and in no line that misses this tile."""
        board, side = self._board, float(side_px(self._board.corners(cell)))
        if any(self._places[near].in_a_hand for near in cell.neighbours() if near in self._places):
            return True
        found = [(board.fit(seen.corners)[0], seen.centre) for seen in view.tiles_in(board.box(cell, 3), side)]
        others = [(at, centre) for at, centre in found if at != cell and board.steps_to(at) > 1]
        if not any(math.dist(at, cell) <= FURTHEST_STEPS for at, _ in others):
            return False
        offsets = (np.array([centre for _, centre in others]) - board.corners(cell).mean(axis=0)) / side
        across = offsets @ np.linalg.svd(offsets - offsets.mean(axis=0))[2][1]
        return bool(len(others) < 3 or np.ptp(across) > 0.5 or abs(across.mean()) < BESIDE_A_ROW)

    def _table(self, view: BoardView, cell: Cell) -> list[Array]:
        """The faces of some cells off the board: not the very next ones, over which a mug would reach too."""
        board = self._board
        off = sorted(board.around, key=lambda near: math.dist(near, cell))
        clear = (near for near in off if math.dist(near, cell) >= 2 and self._counts(near) and self._is_clear(near))
        return [face_at(view.frame.picture, board.corners(near)) for near in islice(clear, SAMPLED_CELLS)]
