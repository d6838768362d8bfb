"""The taught reader: which design of the set each tile is, and how it is turned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from referee.robale.tiles import Fragment, Side, Tile
from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.shapes import shape_index, side_codes
from vision.tiles.tileset import Design, TileSet, patch_of

_SHORTLIST = 10
"""At most so many samples get the fine comparison."""
_OUT_OF_REACH = 0.3
"""A sample this much further than the best in the coarse comparison cannot win the fine one."""
_AKIN, _BLACK = 0.35, 20
"""In log brightness, counted from a black that keeps noise in the dark from mattering."""
_CAST_COST = 0.08
"""Distance that a fit must save for each unit of variance in its log gains: a plain light is likelier."""
_FULL_FIT_TILES = 10
"""With fewer tiles, only the light's colour is corrected: a freer fit could turn one species into another."""


@dataclass(frozen=True)
class Match:
    design: Design
    turn: int
    tile: Tile | None
    """As it lies."""
    distance: float
    rival: float
    """The distance to the best different answer."""
    handicap: float | None
    """What other evidence held against this design; None if there was none."""
    akin: bool
    """Whether its rim is about as light as that of any design, which a mat's printed square seldom is."""


class Samples:
    """A set's samples in all four turns. Row 4 × sample + turn of each array is that sample so turned."""

    def __init__(self, designs: Sequence[Design], *, mirrored: bool = False) -> None:
        self.designs = [design for design in designs for _ in design.samples]
        patches = [patch_of(sample[:, ::-1] if mirrored else sample) for design in designs for sample in design.samples]
        self.templates = [prints.Template(patch) for patch in patches]
        upright = prints.thumbnails(patches)
        self.thumbs = np.stack([prints.turned(upright, turn) for turn in range(4)], axis=1).reshape(
            -1, *upright.shape[1:]
        )
        self._rims = _rim_tones(upright)
        self.signatures = prints.signatures(self.thumbs)
        faces = [_mirror(design.tile) if mirrored and design.tile else design.tile for design in self.designs]
        self.tiles = [None if face is None else face.turned(turn) for face in faces for turn in range(4)]
        self.shapes = [shape_index(side_codes(tile)) for tile in self.tiles if tile is not None]
        # In another game a close call between two turns means that the design is symmetric, so turns are no rivals.
        answers = [tile or self.designs[row // 4].name for row, tile in enumerate(self.tiles)]
        numbers = {answer: number for number, answer in enumerate(answers)}
        self.answers = np.array([numbers[answer] for answer in answers])

    def light(self, thumbs: Array) -> Array:
        """The 3 × 3 that best takes the colours of these tiles to those of the samples."""
        # Before anything is known of the light, only brightness can say which design a tile is like.
        grey = prints.signatures(np.repeat(thumbs.mean(axis=2, keepdims=True), 3, axis=2))
        guess = channel_gains(thumbs, self.thumbs[(grey @ self.signatures.T).argmax(axis=1)])
        # A wrong cast can confirm itself by turning white tiles into blue ones, so several fits compete.
        starts = [np.eye(3) * guess.mean(), np.diag(guess)]
        refits = [(start, gains) for start in starts for gains in (channel_gains, _contrast_gains)]
        fits = starts + [np.diag(gains(*self._pairs(thumbs, start))) for start, gains in refits]

        def misfit(correction: Array) -> float:
            nearest = np.sort(self._nearest(thumbs, correction)[1])[: 1 + 3 * len(thumbs) // 4]
            cast = float(np.log(correction.diagonal()).var())
            return float(nearest.mean()) + cast * _CAST_COST * (1 + _FULL_FIT_TILES / len(thumbs))

        correction = min(fits, key=misfit)
        if len(thumbs) >= _FULL_FIT_TILES:
            seen, known = self._pairs(thumbs, correction)
            correction = _mixing(seen @ correction.T, known) @ correction
        return np.asarray(correction, np.float32)

    def _nearest(self, thumbs: Array, correction: Array) -> tuple[Array, Array]:
        apart = prints.distances(prints.signatures(thumbs @ correction.T.astype(np.float32)), self.signatures)
        return apart.argmin(axis=1), apart.min(axis=1)

    def _pairs(self, thumbs: Array, correction: Array) -> tuple[Array, Array]:
        """The tiles that match well in this light, and the samples that they match."""
        best, nearest = self._nearest(thumbs, correction)
        good = nearest <= 3 * max(np.quantile(nearest, 0.3), 0) + 0.05
        return thumbs[good], self.thumbs[best[good]]

    def typical_distance(self, thumbs: Array) -> float:
        return float(np.mean(prints.distances(prints.signatures(thumbs), self.signatures).min(axis=1)))

    def match(self, patches: list[Picture], correction: Array, handicaps: Array) -> list[Match]:
        """`handicaps` is what other evidence adds to the distance from each patch to each row."""
        thumbs = np.concatenate([prints.nudged_thumbnails(patch) for patch in patches])
        coarse = prints.distances(prints.signatures(thumbs @ correction.T), self.signatures)
        matches = []
        rims = _rim_tones(thumbs[:: len(prints.NUDGES_PX)] @ correction.T)
        akin = (rims > self._rims.min() - _AKIN) & (rims < self._rims.max() + _AKIN)
        for patch, rough, extra, alike in zip(patches, np.split(coarse, len(patches)), handicaps, akin, strict=True):
            seen = prints.print_of(patch, correction)
            rows = self._shortlist(rough.min(axis=0) + extra)
            fine = {row: self.templates[row // 4].distance(seen, row % 4, int(rough[:, row].argmin())) for row in rows}
            best = min(rows, key=lambda row: fine[row] + extra[row])
            rivals = [fine[row] + extra[row] - extra[best] for row in rows if self.answers[row] != self.answers[best]]
            rival = min(rivals, default=fine[best] + _OUT_OF_REACH)
            handicap = float(extra[best]) if extra.any() else None
            design, tile = self.designs[best // 4], self.tiles[best]
            matches.append(Match(design, best % 4, tile, fine[best], float(rival), handicap, bool(alike)))
        return matches

    def _shortlist(self, coarse: Array) -> list[int]:
        order = np.argsort(coarse)[: 6 * _SHORTLIST]
        rows: list[int] = []
        answers: list[int] = []
        for row in order[coarse[order] < coarse[order[0]] + _OUT_OF_REACH].tolist():
            # Many copies of one answer must not crowd the others out.
            if answers.count(self.answers[row]) < 3:
                rows.append(row)
                answers.append(self.answers[row])
        return rows[:_SHORTLIST]


@lru_cache(maxsize=4)
def samples_of(tile_set: TileSet, *, mirrored: bool) -> Samples:
    return Samples(tile_set.designs, mirrored=mirrored)


def channel_gains(seen: Array, known: Array) -> Array:
    """What to multiply blue, green and red by to make these thumbnails as bright as those."""
    return np.asarray(np.exp(np.median(np.log((known.mean(axis=1) + 2) / (seen.mean(axis=1) + 2)), axis=0)))


def _rim_tones(thumbs: Array) -> Array:
    rim = np.pad(np.zeros((prints.COARSE_PX - 2,) * 2, bool), 1, constant_values=True).ravel()
    return np.asarray(np.log(np.maximum(np.median(thumbs[:, rim].mean(axis=2), axis=1), 0) + _BLACK))


def _contrast_gains(seen: Array, known: Array) -> Array:
    """As `channel_gains`, but taking the light's colour from contrast, which a camera's black level leaves alone."""
    seen_spread, known_spread = seen.std(axis=1) + 1, known.std(axis=1) + 1
    seen_share, known_share = (each / each.sum(axis=1, keepdims=True) for each in (seen_spread, known_spread))
    gains = known_share.mean(axis=0) / seen_share.mean(axis=0)
    return np.asarray(gains * np.median((known.mean(axis=(1, 2)) + 2) / ((seen * gains).mean(axis=(1, 2)) + 2)))


def _mixing(seen: Array, known: Array) -> Array:
    """How one camera's colours mix into another's, held towards no mixing where the tiles say little."""
    to_colours = np.linalg.inv(prints.OPPONENT)
    source, target = (prints.signatures(thumbs).reshape(-1, 3) for thumbs in (seen, known))
    gram = source.T @ source
    hold = np.eye(3) * 0.02 * np.trace(gram)
    mixing = np.linalg.solve(gram + hold, source.T @ target + hold).T
    return np.asarray(to_colours @ (mixing / np.cbrt(max(np.linalg.det(mixing), 1e-3))) @ prints.OPPONENT)


def _mirror(tile: Tile) -> Tile:
    return Tile(
        tuple(
            Fragment(each.species, each.kind, tuple(Side(-side % 4) for side in each.sides)) for each in tile.fragments
        )
    )
