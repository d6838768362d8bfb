"""The outlines of all the tiles in a picture: the finder proposes, the reader checks, the lattice fills gaps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from vision.arrays import Points
from vision.tiles.finder import MOST_TILES, Found, apart, find_at_any_scale, find_at_scale
from vision.tiles.glance import Glance, look_harder, settle
from vision.tiles.lattice import axes, groups
from vision.tiles.layout import HAND_TILES, lattice_of
from vision.tiles.patches import UNIT_SQUARE, Pyramid, from_unit, mapped, side_px
from vision.tiles.shapes import BLANK
from vision.tiles.squaring import squared

SMALLEST_TILE_PX = 18
_TINY_TILE_PX = 27
"""Looked for only if nothing larger is there, so as to say "move the camera closer"."""
_PROBE_HEAT = 0.3
"""What lying beside a tile is worth, in the finder's terms."""
_STRAYED = 0.4
"""Tile sides. A probe that ends this far from where it began has found another tile."""
_RETRY_HEAT, _RETRIES = 0.45, 6
_PROBE_ROUNDS = 6
_SWAYED_SIDES = 2.6
"""A newly found tile changes what is expected only this far around it."""
_FEW = 3
_LIKELY, _PLAIN_TO_SEE = 0.5, 0.985
_ANCHOR_HEAT, _ANCHOR_PRESENT = 0.5, 0.93
"""Among any real tiles that lie together, one is at least this clear to both nets."""
_CLEAR_HEAT = 0.7
_LOOKALIKES, _ANCHOR_HEAT_AMONG_LOOKALIKES = 24, 0.8
"""Where so many squares nearly pass for tiles, as on a plaid, a few pass by luck: more is asked of an anchor there."""
_SIZE_SCATTER, _SIZE_DRIFT = 0.24, 0.025
"""How far a tile's log size may be from the expected, and how much more for each side that it lies further off."""
_ALIKE = 0.13
"""Tile sides between the corners of two outlines from which the reader would come to the same answer."""
_WAYS_ROUND = (np.arange(4) + np.arange(4)[:, None]) % 4
_OVERLAP = 0.72
"""Tile sides between centres below which two outlines cannot both be tiles on the table."""


@dataclass(frozen=True, eq=False)
class Spot:
    """A place where a tile probably lies."""

    glance: Glance
    heat: float
    expected: bool = False
    """Whether its neighbours led to it, rather than the finder."""
    anchored: bool = True
    """Whether it or a tile that it hangs together with is beyond doubt."""

    @property
    def is_evident(self) -> bool:
        """Whether it counts as a tile even if its print is like nothing known."""
        return self.anchored and self.chance > (0.9 if self.expected else 0.7)

    def is_clear(self, heat: float = _CLEAR_HEAT) -> bool:
        """Whether each net takes it for a tile with no help from its neighbours."""
        return self.heat > heat and self.glance.present > _ANCHOR_PRESENT

    @property
    def has_worms(self) -> bool:
        """The benefit of the doubt goes only to what is plainly a tile."""
        # A hole in the board is a square with worms all round it and none on it.
        blank = float(np.exp(self.glance.codes[:, BLANK].sum()))
        if not self.anchored or (blank > 0.3 and self.glance.present < _ANCHOR_PRESENT):
            return False
        return self.glance.worms * self.chance > (0.6 if self.expected else 0.3)

    @property
    def merit(self) -> float:
        """Between two outlines of one place. An outline that the reader keeps moving is not on a tile."""
        return self.glance.present - 3 * self.glance.moved + (0.25 if self.expected else 0.3 * self.heat)

    @property
    def chance(self) -> float:
        """The finder's and the reader's opinions together."""
        present, heat = min(max(self.glance.present, 0.001), 0.999), min(self.heat + 0.2, 0.95)
        return present * heat / (present * heat + (1 - present) * (1 - heat))


def quads_of(spots: Sequence[Spot]) -> Points:
    return np.array([spot.glance.quad for spot in spots], np.float32).reshape(-1, 4, 2)


def locate(pyramid: Pyramid, *, tile_px: float | None = None) -> list[Spot]:
    """Every tile in the picture. `tile_px` is a hint to look at that size as well."""
    found = find_at_any_scale(pyramid)
    if tile_px:
        found = Found.joined([found, find_at_scale(pyramid.level(0), tile_px)])
    spots = checked(pyramid, found)
    if not spots or np.median(side_px(quads_of(spots))) < 1.3 * _TINY_TILE_PX:
        spots = checked(pyramid, Found.joined([found, find_at_scale(pyramid.level(0), _TINY_TILE_PX)]))
    spots = _with_missed(pyramid, _of_one_size(_split(pyramid, spots)))
    spots = _looked_at_again(pyramid, spots)
    quads = squared(quads_of(spots))
    grouped = [[spots[place.index] for place in group.values()] for group in groups(quads)]
    anchored = _anchored(grouped, _ANCHOR_HEAT)
    if len(spots) - len(anchored) > _LOOKALIKES:
        anchored = _anchored(grouped, _ANCHOR_HEAT_AMONG_LOOKALIKES)
    return [
        replace(spot, glance=replace(spot.glance, quad=quad), anchored=spot in anchored)
        for spot, quad in zip(spots, quads, strict=True)
    ]


def _anchored(grouped: list[list[Spot]], heat: float) -> set[Spot]:
    """The spots of every group that has one beyond doubt."""
    return {spot for group in grouped if any(each.is_clear(heat) for each in group) for spot in group}


def checked(pyramid: Pyramid, found: Found) -> list[Spot]:
    """The finder's outlines that the reader agrees with, mended."""
    glances = settle(pyramid, list(found.quads[:MOST_TILES]))
    spots = [Spot(each, float(heat)) for each, heat in zip(glances, found.heat, strict=False)]
    good = _best([spot for spot in spots if spot.chance > _LIKELY], pyramid.size)
    centres = quads_of(good).mean(axis=1)
    failed = [
        Found(quad[None], heat[None])
        for quad, heat, spot in zip(found.quads, found.heat, spots, strict=False)
        if heat > _RETRY_HEAT and spot.chance <= _LIKELY
        if not (np.linalg.norm(centres - quad.mean(axis=0), axis=1) < side_px(quad)).any()
    ]
    retried = (_from_any_angle(pyramid, each, good) for each in failed[:_RETRIES])
    return _best(good + [spot for spot in retried if spot.glance.present > _ANCHOR_PRESENT], pyramid.size)


def _from_any_angle(pyramid: Pyramid, failed: Found, good: Sequence[Spot]) -> Spot:
    """A finder that is sure of a tile but not of its angle gives a shrunken outline: try proper squares there."""
    centre, frame = failed.quads[0].mean(axis=0), np.eye(2) * 1.3 * side_px(failed.quads[0])
    if good:
        quads = quads_of(good)
        frame = axes(quads[np.linalg.norm(quads.mean(axis=1) - centre, axis=1).argmin()])
    turns = (np.array([[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]]) for a in np.radians([0, 30, 60]))
    tries = settle(pyramid, [centre + (UNIT_SQUARE - 0.5) @ turn @ frame.T for turn in turns], tries=2)
    return Spot(max(tries, key=lambda each: each.present - each.moved), float(failed.heat[0]))


def probed(pyramid: Pyramid, quads: Sequence[Points]) -> list[Spot | None]:
    """The tile, if any, at each outline where there is reason to expect one."""
    spots: list[Spot | None] = []
    for quad, each in zip(quads, settle(pyramid, quads), strict=True):
        spot, side = Spot(each, _PROBE_HEAT, expected=True), side_px(quad)
        stayed = np.linalg.norm((each.quad - quad).mean(axis=0)) < _STRAYED * side
        sized = abs(np.log(side_px(each.quad) / side)) < _SIZE_SCATTER
        spots.append(spot if spot.chance > _LIKELY and stayed and sized else None)
    return spots


def _best(spots: list[Spot], size: tuple[int, int]) -> list[Spot]:
    """Of outlines that overlap, the likeliest."""
    quads = quads_of(spots)
    centres = quads.mean(axis=1)
    usable = ((centres > 0) & (centres < size)).all(axis=1) & (side_px(quads) > SMALLEST_TILE_PX)
    spots = [spot for spot, keep in zip(spots, usable, strict=True) if keep]
    return [spots[index] for index in apart(quads[usable], np.array([spot.merit for spot in spots]), _OVERLAP)]


def _looked_at_again(pyramid: Pyramid, spots: list[Spot]) -> list[Spot]:
    """A tile is a tile whichever way up; wood grain and food seldom are."""
    doubtful = [spot for spot in spots if spot.glance.present < _PLAIN_TO_SEE]
    again = dict(zip(doubtful, look_harder(pyramid, [spot.glance for spot in doubtful], turns=[1, 2, 3]), strict=True))
    spots = [replace(spot, glance=again.get(spot, spot.glance)) for spot in spots]
    return [spot for spot in spots if spot.chance > _LIKELY]


def _split(pyramid: Pyramid, spots: list[Spot]) -> list[Spot]:
    """Two or three tiles by as many, on a bare table, make one fine square: see whether it is made of smaller ones."""
    if len(spots) > _FEW:
        return spots
    for spot, across in product(spots, (2, 3)):
        cells = np.array([(UNIT_SQUARE + corner) / across for corner in product(range(across), repeat=2)], np.float32)
        parts = probed(pyramid, list(mapped(cells, from_unit(spot.glance.quad))))
        plain = [part for part in parts if part and part.glance.present > _ANCHOR_PRESENT]
        if len(plain) == len(parts) and side_px(quads_of(plain)).min() > _TINY_TILE_PX:
            return [each for each in spots if each is not spot] + [replace(part, heat=spot.heat) for part in plain]
    return spots


def _of_one_size(spots: list[Spot]) -> list[Spot]:
    """Without those that are too large or small for their place in the picture, going by the surest group."""
    if not spots:
        return spots
    quads, heat = quads_of(spots), np.array([spot.heat for spot in spots])
    sides = side_px(quads)
    members = ([place.index for place in group.values()] for group in groups(quads))
    surest = max(members, key=lambda indexes: float((heat[indexes] ** 3 * sides[indexes]).sum()))
    places = (quads.mean(axis=1) - quads[surest].mean(axis=(0, 1))) / sides[surest].mean()
    sizes = np.log(sides) - np.log(sides[surest]).mean()
    # Perspective, held towards none where the group is too small to show it.
    slope = np.linalg.solve(places[surest].T @ places[surest] + 4 * np.eye(2), places[surest].T @ sizes[surest])
    allowed = _SIZE_SCATTER + _SIZE_DRIFT * np.linalg.norm(places, axis=1)
    return [spot for spot, keep in zip(spots, np.abs(sizes - places @ slope) < allowed, strict=True) if keep]


def _with_missed(pyramid: Pyramid, spots: list[Spot]) -> list[Spot]:
    """Looks where the lattice expects a tile and the finder gave none or a crooked one, then beside what that finds."""
    tried, fresh = np.empty((0, 4, 2), np.float32), spots
    for _ in range(_PROBE_ROUNDS):
        tried = np.concatenate([tried, quads_of(spots)])
        probes = []
        for quad in _expected(quads_of(spots), quads_of(fresh)):
            centre = quad.mean(axis=0)
            if (centre > 0).all() and (centre < pyramid.size).all() and _differs(quad, tried):
                probes.append(quad)
                tried = np.concatenate([tried, quad[None]])
        fresh = [_vouched_for(spot, spots) for spot in probed(pyramid, probes[:MOST_TILES]) if spot]
        if not fresh or len(spots) > MOST_TILES:
            break
        spots = _best(spots + fresh, pyramid.size)
    return spots


def _vouched_for(probe: Spot, spots: list[Spot]) -> Spot:
    """A better outline of a tile that the finder saw keeps the finder's word for it."""
    away = np.linalg.norm((quads_of(spots) - probe.glance.quad).mean(axis=1), axis=1)
    same = away.min() < _ALIKE * side_px(probe.glance.quad)
    return replace(probe, heat=max(probe.heat, spots[int(away.argmin())].heat)) if same else probe


def _expected(quads: Points, fresh: Points) -> Iterator[Points]:
    """Where each tile near a fresh one, and each cell beside it, should be, going by the tiles around it."""
    away = np.linalg.norm(quads.mean(axis=1)[:, None] - fresh.mean(axis=1), axis=2)
    is_near = (away < _SWAYED_SIDES * side_px(fresh)).any(axis=1)
    every = sorted(groups(quads), key=len, reverse=True)
    # Beside a large board, short rows are players' hands: not worth the time.
    least = HAND_TILES + 1 if every and len(every[0]) > 3 * HAND_TILES else 1
    for group in (group for group in every if len(group) >= least):
        lattice = lattice_of(group, quads)
        for cell in sorted(
            {near for laid, place in group.items() if is_near[place.index] for near in laid.neighbours()}
        ):
            yield lattice.corners(cell, by_others=True)


def _differs(quad: Points, others: Points) -> bool:
    side = float(side_px(quad))
    near = others[np.abs(others.mean(axis=1) - quad.mean(axis=0)).max(axis=1) < _ALIKE * side]
    return not (np.linalg.norm(near[:, _WAYS_ROUND] - quad, axis=3).mean(axis=2) < _ALIKE * side).any()
