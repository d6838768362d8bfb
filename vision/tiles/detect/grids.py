"""Proposes a few grids for a picture, and chooses among them once: the likeliest, or none."""

from dataclasses import dataclass, field, replace

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from vision.arrays import Array, Points
from vision.tiles.detect.finder import BEST_TILE_PX, MOST_TILES, Peaks, find_at_any_scale, find_at_scale
from vision.tiles.detect.growing import HOPELESS, Candidate, Grid, Grower, Recogniser, quads_of
from vision.tiles.detect.lines import ruled_grids
from vision.tiles.detect.squaring import squared
from vision.tiles.lattice import SIZE_RATIO, groups, overlaps, steps_between
from vision.tiles.patches import Pyramid, side_px
from vision.weights import weighed

Seeds = dict[Cell, Points]

_BEYOND_DOUBT = 3.5
"""Odds. What lies under such a grid is its print, and no other grid is tried there."""
_IN_COMPANY = 3.0
"""What the log odds of a grid gain from a board of tiles of its size on the same table."""
_MOST_PROPOSALS = 16
"""Until a board is beyond doubt. It bounds the time that a cluttered table takes."""
_CLOSE_UP = 0.35
"""The share of the picture from which a board is near enough for its print to be taken for tiles."""
_ON_A_MAT = 3.5
"""A part of a mat is at least so many tiles wide."""
_WORTH_A_LOOK = 0.3
"""The least heat of the best peak of a proposal, until a board has shown the size of its tiles."""
_SIZE_SCATTER, _SIZE_DRIFT = 0.24, 0.025
"""How far a tile's log size may be from the expected, and how much more for each side that it lies further off."""


@dataclass(frozen=True)
class Detection:
    candidates: list[Candidate] = field(default_factory=list)
    """Every tile on the table."""
    gaps: list[Candidate] = field(default_factory=list)
    """Cells among them that are more likely empty than not."""
    hexagons: int = 0


def detect(pyramid: Pyramid, recognise: Recogniser | None = None) -> Detection:
    peaks = find_at_any_scale(pyramid)
    grids = proposed(pyramid, peaks, recognise)
    best = likeliest(grids)
    if best is None or np.median(side_px(best.quads)) < 1.2 * BEST_TILE_PX:
        # Tiles this small are looked for last, and mostly so as to say "move the camera closer".
        small = find_at_scale(pyramid.level(0), BEST_TILE_PX)
        wanted = side_px(small.quads) < 1.5 * BEST_TILE_PX
        grids += proposed(pyramid, Peaks(small.quads[wanted], small.heat[wanted]), recognise, ruled=False)
    return replace(chosen(grids), hexagons=peaks.hexagons)


def proposed(pyramid: Pyramid, peaks: Peaks, recognise: Recogniser | None, *, ruled: bool = True) -> list[Grid]:
    """A grid from each group of the finder's peaks, and with `ruled` those of long lines."""
    grower, grids, sides = Grower(pyramid, peaks, recognise), list[Grid](), side_px(peaks.quads)
    board: Grid | None = None
    taken = np.zeros(len(sides), bool)
    by_promise = groups(peaks.quads)
    by_promise.sort(key=lambda group: -sum(peaks.heat[each.index] ** 3 * sides[each.index] for each in group.values()))
    for group in by_promise:
        places = {cell: place for cell, place in group.items() if not taken[place.index]}
        if max((peaks.heat[each.index] for each in places.values()), default=-1) < (0 if board else _WORTH_A_LOOK):
            continue
        seeds = {cell: np.roll(peaks.quads[place.index], place.quarters, axis=0) for cell, place in places.items()}
        # Beside a board, short rows are players' hands: not worth growing.
        is_hand = board is not None and len(board.tiles) > HAND >= len(seeds)
        is_rival = board is None or not _of_its_size(np.array(list(seeds.values())), board.quads).any()
        around = None if is_rival or board is None else board.quads
        grid = (
            grower.grow(seeds, rounds=0, rough=True, thorough=is_rival)
            if is_hand
            else grower.grow(seeds, around=around, rough=True)
        )
        grids.append(grid)
        if grid.tiles:
            taken |= _on_grid(peaks.quads, grid.quads)
        if grid.log_odds > max(_BEYOND_DOUBT, board.log_odds if board and is_rival else 0) and len(grid.tiles) > 2:
            board = grid if board is None or is_rival else board
            # Larger ones still get their hearing, as a print can hold a fine grid of its own; and so do far smaller
            # ones that the finder is sure of, as tiles can lie on a mat that folds in four.
            sizes = sides / np.median(side_px(board.quads))
            smaller = (sizes < SIZE_RATIO) & ((sizes > 1 / _ON_A_MAT) | (peaks.heat < 1 - _WORTH_A_LOOK))
            taken |= smaller & (overlaps(peaks.quads, grid.quads) | ~_of_its_size(peaks.quads, board.quads))
        if grower.looks > MOST_TILES * (2 if board else 1) or (not board and len(grids) >= _MOST_PROPOSALS):
            break
    if ruled and (board is None or (side_px(board.quads) ** 2).sum() > _CLOSE_UP * np.prod(pyramid.size)):
        tries = [(grower.grow(_middle(each), rounds=0), each) for each in ruled_grids(pyramid)]
        best = sorted(tries, key=lambda each: -each[0].log_odds)[:2]
        grids += [grower.grow(each) for grid, each in best if grid.log_odds > HOPELESS]
    return grids


def likeliest(grids: list[Grid]) -> Grid | None:
    """If any is likely to be a true one: of those that lie where the surest does, the one that explains it best."""
    surest = max(grids, key=lambda grid: grid.log_odds, default=None)
    if surest is None or surest.log_odds < 0:
        return None
    rivals = (grid for grid in grids if grid.log_odds > -1 and overlaps(surest.quads, grid.quads).mean() > 0.5)
    return max(rivals, key=lambda grid: float(weighed("rivals", grid.rival_terms)))


def chosen(grids: list[Grid]) -> Detection:
    """The tiles of the likeliest grid, and of those others that can lie on the same table."""
    best, candidates = likeliest(grids), list[Candidate]()
    if best is None:
        return Detection()
    # A square thing or two are no sign that more are about.
    company = min(_IN_COMPANY, max(best.log_odds, 0)) * (len(best.tiles) > 2)
    others = (grid for grid in grids if grid is not best and grid.log_odds > -company)
    for grid in [best, *sorted(others, key=lambda grid: -grid.log_odds)]:
        fits = _of_its_size(grid.quads, best.quads) & ~overlaps(grid.quads, quads_of(candidates))
        if grid is best or fits.mean() > 0.5 or _on_grid(grid.quads, best.quads).any():
            # A cell's log odds held only if its grid is a true one.
            whole = company + max(each.log_odds for each in (grids if grid is best else [grid]))
            kept = (grid.cells[cell] for cell, keep in zip(grid.tiles, fits | (grid is best), strict=True) if keep)
            candidates += [
                replace(candidate, log_odds=-float(np.logaddexp(-candidate.log_odds, -whole))) for candidate in kept
            ]
    mended = zip(candidates, squared(quads_of(candidates)), strict=True)
    gaps = [candidate for cell, candidate in best.cells.items() if candidate.enclosed and cell not in best.tiles]
    gaps = [gap for gap, clash in zip(gaps, overlaps(quads_of(gaps), quads_of(candidates)), strict=True) if not clash]
    # Where glare has left nothing to see among tiles, an unsure tile is the safer mistake: a hole would cut worms.
    candidates = [replace(candidate, view=replace(candidate.view, quad=quad)) for candidate, quad in mended]
    candidates += [gap for gap in gaps if gap.washed > 0.5]
    candidates = [
        replace(candidate, log_odds=max(candidate.log_odds, _IN_COMPANY)) if candidate.washed > 0.5 else candidate
        for candidate in candidates
    ]
    return Detection(candidates, [gap for gap in gaps if gap.washed <= 0.5])


def _middle(seeds: Seeds) -> Seeds:
    """Enough of them to see whether the rest are worth a look."""
    middle = np.mean(list(seeds), axis=0)
    return {cell: seeds[cell] for cell in sorted(seeds, key=lambda cell: float(np.abs(cell - middle).sum()))[:9]}


def _on_grid(quads: Points, tiles: Points) -> Array:
    """Which of these outlines are those of one of the tiles."""
    sized = np.abs(np.log(side_px(quads)[:, None] / side_px(tiles))) < _SIZE_SCATTER
    return np.asarray((sized & (steps_between(quads, tiles) < _SIZE_SCATTER)).any(axis=1))


def _of_its_size(quads: Points, board: Points) -> Array:
    """Which of these are as large as a tile of this board would be at their place in the picture."""
    middle, unit = board.mean(axis=(0, 1)), side_px(board).mean()
    places, known = ((each.mean(axis=1) - middle) / unit for each in (quads, board))
    # Perspective, held towards none where the board is too small to show it.
    slope = np.linalg.solve(known.T @ known + 4 * np.eye(2), known.T @ np.log(side_px(board) / unit))
    allowed = _SIZE_SCATTER + _SIZE_DRIFT * np.linalg.norm(places, axis=1)
    return np.asarray(np.abs(np.log(side_px(quads) / unit) - places @ slope) < allowed)
