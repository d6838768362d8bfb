"""Grows one proposed grid over the picture, and weighs each of its cells and the whole."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Picture, Points
from vision.tiles.detect.finder import MOST_TILES, Peaks
from vision.tiles.detect.seams import line_strengths
from vision.tiles.detect.squaring import on_one_plane, plane_of
from vision.tiles.lattice import Lattice, overlaps
from vision.tiles.patches import UNIT_SQUARE, Pyramid, mapped, side_px
from vision.tiles.prints import inner
from vision.tiles.tile_net import NetView, look_harder, settle
from vision.weights import Terms, log_odds_of, probability_of, weighed

Recogniser = Callable[[Sequence[Picture]], Array]
"""For each patch, how like a taught print it is, from 0 to 1."""

SMALLEST_TILE_PX = 18
_MOST_ROUNDS = 12
_STRAYED, _RESIZED = 0.4, 0.24
"""Tile sides and log size. A look that ends this far from where it began has found something else."""
_TRUSTED_ODDS = 4.0
_ALIKE = 0.13
"""Tile sides between the corners of two outlines from which the reader would come to the same answer."""
HOPELESS = -5.0
"""The log odds below which a grid is not worth growing further."""
_SAMPLED_CELLS = 6
_RARE_COLOUR = 0.004
_TONES = np.round(255 * np.linspace(0, 1, 256) ** 0.6).astype(np.uint8)
"""Spreads the dark colours over more bins."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A place where a tile may lie."""

    view: NetView
    log_odds: float
    """That one does, from all but the taught prints."""
    washed: float = 0
    """From 0 to 1: how far a reflection has washed it out."""
    enclosed: bool = False
    """Whether tiles lie beside it on two sides or more."""


@dataclass(frozen=True, eq=False)
class Grid:
    cells: dict[Cell, Candidate]
    """Every cell that was looked at. Their log odds hold if this grid is a board's."""
    tiles: list[Cell]
    cell_terms: Terms
    terms: Terms

    @property
    def log_odds(self) -> float:
        """That this is a grid of tiles, and not of a cloth, a mat or their print."""
        return float(weighed("grid", self.terms)) if self.tiles else -np.inf

    @property
    def rival_terms(self) -> Terms:
        """Of two grids in one picture, that which leaves less of it unexplained is also the likelier."""
        return {**self.terms, "area": float(np.log((side_px(self.quads) ** 2).sum()))}

    @property
    def quads(self) -> Points:
        return quads_of([self.cells[cell] for cell in self.tiles])


def quads_of(candidates: Sequence[Candidate]) -> Points:
    return np.array([candidate.view.quad for candidate in candidates], np.float32).reshape(-1, 4, 2)


def looked_for(pyramid: Pyramid, quads: Sequence[Points]) -> list[NetView]:
    """What lies at each outline. The reader moves an outline only as far as it is sure of a tile there."""
    views = settle(pyramid, quads)
    if not views:
        return views
    given, found = np.array(quads), np.array([view.quad for view in views])
    sides = side_px(given)
    stayed = np.linalg.norm((found - given).mean(axis=1), axis=1) < _STRAYED * sides
    stayed &= np.abs(np.log(side_px(found) / sides)) < _RESIZED
    trust = stayed * np.clip(log_odds_of(np.array([view.present for view in views])) / _TRUSTED_ODDS, 0, 1)
    mended = (given + trust[:, None, None] * (found - given)).astype(np.float32)
    return [
        replace(view, quad=quad, present=view.present * near)
        for view, quad, near in zip(views, mended, stayed.tolist(), strict=True)
    ]


class Grower:
    def __init__(self, pyramid: Pyramid, peaks: Peaks, recognise: Recogniser | None) -> None:
        self._pyramid, self._peaks, self._recognise = pyramid, peaks, recognise
        self.looks = 0
        """How many outlines the reader has been shown."""

    def grow(
        self,
        seeds: Mapping[Cell, Points],
        *,
        rounds: int = _MOST_ROUNDS,
        around: Points | None = None,
        rough: bool = False,
        thorough: bool = True,
    ) -> Grid:
        """Looks at the seeds, then wherever their lattice expects a tile, then beside what that finds.

        It grows `around` the outlines of another grid's tiles, and not over them. If the seeds are `rough`, as the
        finder's are, the reader may move them as far as it likes. Unless `thorough`, doubtful cells get no second
        look, and the seams none at all.
        """
        settled = (settle if rough else looked_for)(self._pyramid, list(seeds.values()))
        views = {
            cell: view if view.present > 0.5 else replace(view, quad=seeds[cell])
            for cell, view in zip(seeds, settled, strict=True)
        }
        views = {cell: views[cell] for cell in on_one_plane({cell: view.quad for cell, view in views.items()})}
        tried = {cell: [view.quad] for cell, view in views.items()}
        clues = self._clues(views)
        self.looks += len(seeds)
        grid, fresh = self._weigh(views, clues), set(views)
        for _ in range(rounds):
            if grid.log_odds < HOPELESS or len(grid.tiles) > MOST_TILES:
                break
            wanted = self._expected(grid, fresh, tried)
            if around is not None and wanted:
                clashes = overlaps(np.array(list(wanted.values())), around)
                wanted = {cell: wanted[cell] for cell, clash in zip(wanted, clashes, strict=True) if not clash}
            self.looks += len(wanted)
            looked = dict(zip(wanted, looked_for(self._pyramid, list(wanted.values())), strict=True))
            better = {cell: view for cell, view in looked.items() if _merit(view) > _merit(views.get(cell))}
            if not better:
                break
            views |= better
            clues |= self._clues(better)
            before, grid = set(grid.tiles), self._weigh(views, clues)
            fresh = {cell for cell in grid.tiles if cell in better or cell not in before}
        if grid.log_odds < HOPELESS or not thorough:
            return grid
        # A tile is a tile whichever way up; wood grain and food seldom are.
        doubtful = [cell for cell, candidate in grid.cells.items() if abs(candidate.log_odds) < -HOPELESS / 2][
            : MOST_TILES // 10
        ]
        again = look_harder(self._pyramid, [views[cell] for cell in doubtful if views[cell].present], turns=[1, 2])
        views |= dict(zip((cell for cell in doubtful if views[cell].present), again, strict=True))
        return self._weigh(views, clues, with_seams=True)

    def _expected(self, grid: Grid, fresh: set[Cell], tried: dict[Cell, list[Points]]) -> dict[Cell, Points]:
        """Where each cell near a fresh tile should be, going by the tiles around it, if nobody has looked there."""
        # On the table's own plane, where the far rows are not squeezed.
        to_picture = plane_of(np.array(grid.tiles)[:, None, ::-1] + UNIT_SQUARE, grid.quads)
        lattice = Lattice(dict(zip(grid.tiles, mapped(grid.quads, np.linalg.inv(to_picture)), strict=True)))
        cells = sorted({near for cell in fresh.intersection(grid.tiles) for near in cell.neighbours()})
        wanted: dict[Cell, Points] = {}
        expected = mapped(lattice.corners_by_others(cells), to_picture) if cells else ()
        for cell, quad in zip(cells, expected, strict=True):
            centre, side = quad.mean(axis=0), float(side_px(quad))
            in_view = (centre > 0).all() and (centre < self._pyramid.size).all() and side > SMALLEST_TILE_PX
            earlier = np.array(tried.get(cell, [])).reshape(-1, 4, 2)
            if (
                in_view
                and cv2.contourArea(quad, True) > 0
                and not (np.linalg.norm(earlier - quad, axis=2).mean(axis=1) < _ALIKE * side).any()
            ):
                wanted[cell] = quad
                tried.setdefault(cell, []).append(quad)
        return wanted

    def _clues(self, views: Mapping[Cell, NetView]) -> dict[Cell, Array]:
        """For each cell: the finder's heat, its likeness to a taught print, its darkest ink, and its colours."""
        quads = np.array([view.quad for view in views.values()])
        patches = [self._pyramid.cut_out(quad) for quad in quads]
        known = self._recognise(patches) if self._recognise else np.zeros(len(quads))
        toned = [cv2.LUT(inner(patch), _TONES) for patch in patches]
        inks = [cv2.cvtColor(cv2.blur(each, (3, 3)), cv2.COLOR_BGR2GRAY).min() / 255 for each in toned]
        colours = np.array([cv2.calcHist([each], [0, 1, 2], None, [8] * 3, [0, 256] * 3).ravel() for each in toned])
        rows = np.column_stack([self._peaks.heat_at(quads), known, inks, colours / colours.sum(axis=1, keepdims=True)])
        return dict(zip(views, rows, strict=True))

    def _weigh(
        self,
        views: Mapping[Cell, NetView],
        clues: Mapping[Cell, Array],
        *,
        with_seams: bool = False,
    ) -> Grid:
        cells, table = list(views), np.array([clues[cell] for cell in views])
        (heat, known, ink), colours = table[:, :3].T, table[:, 3:]
        reader = log_odds_of(np.array([view.present for view in views.values()]))
        likely = np.maximum(probability_of(reader / 2 + 4 * (heat - 0.2)), known)
        by_cell = dict(zip(cells, likely.tolist(), strict=True))
        beside = np.array([sum(by_cell.get(near, 0) for near in cell.neighbours()) for cell in cells])
        usual_ink = max(float(np.median(ink[group])) for group in (likely > 0.5, likely <= 0.5) if group.any())
        washed = _paler(ink, usual_ink)
        like_tiles, unopposed = _like_tiles(colours, likely)
        terms: Terms = {
            "prior": 1.0,
            "reader": reader,
            "finder": heat,
            "colours": (like_tiles + unopposed) * (1 - washed),
            "beside": beside,
            "washed": washed * beside,
            "taught": known,
        }
        log_odds = weighed("cell", terms)
        untaught = log_odds - weighed("cell", {"taught": known})
        is_tile = log_odds > 0
        tiles = [cell for cell, keep in zip(cells, is_tile, strict=True) if keep]
        laid = set(tiles)
        paler = dict(zip(cells, _paler(ink, np.median(ink[likely >= likely.max() / 2])).tolist(), strict=True))
        candidates = {}
        for i, cell in enumerate(cells):
            around = [paler[near] for near in cell.neighbours() if near in laid]
            # A reflection spreads to the tiles beside it, and the pale back of a tile does not.
            spread = min(paler[cell], 3 * max(around, default=0)) * (cell in laid)
            enclosed = len(around) > 1
            candidates[cell] = Candidate(
                views[cell], float(untaught[i]), max(spread, float(washed[i]) * enclosed), enclosed
            )
        if not tiles:
            return Grid(candidates, tiles, terms, {})
        quads = np.array([views[cell].quad for cell in tiles])
        whole = {
            "prior": 1.0,
            "tiles": float(np.log(len(tiles))),
            "reader": float(reader[is_tile].mean()),
            "best_reader": float(reader.max()),
            "finder": float(heat[is_tile].mean()),
            "colours": float(like_tiles[is_tile].mean()),
            "lookalikes": float(likely[~is_tile].sum() / (1 + (~is_tile).sum())),
            "taught": float(np.sqrt(known[is_tile].sum())),
        }
        if with_seams:
            sides, middles = line_strengths(self._pyramid, list(quads[:: 1 + len(quads) // _SAMPLED_CELLS]))
            # Levelled off, as a cloth has strong lines too: they can only speak against a grid, by being absent.
            whole |= {
                "seams": float(np.tanh((sides.mean() - middles.mean()) / 2)) - 1,
                "faintest_seams": float(np.tanh(np.quantile(sides, 0.2) / 3)) - 1,
            }
        return Grid(candidates, tiles, terms, whole)


def _paler(inks: Array, usual: float) -> Array:
    """From 0 to 1, for each cell's darkest ink as a share of white."""
    return np.asarray(np.clip(4 * (inks - usual) - 0.3, 0, 1))


def _merit(view: NetView | None) -> float:
    """Between two outlines of one cell. An outline that the reader keeps moving is not on a tile."""
    return -np.inf if view is None else view.present - 3 * view.moved * (view.present > 0.5)


def _like_tiles(colours: Array, likely: Array) -> tuple[Array, Array]:
    """The log odds that each cell's colours are those of the other tiles rather than of the table around them.

    And, as far as no table shows, a weaker guess from how well they agree with the other tiles' alone.
    """
    logs, known = [], []
    for own in (likely**2, (1 - likely) ** 2):
        others = own.sum() - own
        shares = np.maximum(own @ colours - own[:, None] * colours, 0) / (others[:, None] + 1e-6)
        logs.append((colours * np.log1p(shares / _RARE_COLOUR)).sum(axis=1))
        known.append(np.minimum(others, 1))
    return (logs[0] - logs[1]) * np.minimum(*known), logs[0] * known[0] * (1 - known[1]) / 3
