"""How far a print lies from each of a set's samples, once the room's light has been taken out."""

from collections.abc import Sequence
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
_NET_SAY = 0.012
"""For the shortlist: the distance that each unit of log chance is worth, which the nets hold against a design."""
_AKIN, _BLACK = 0.35, 20
"""In log brightness, counted from a black that keeps noise in the dark from mattering."""
_PROOF, _UNRELATED = 0.15, 0.5
"""Coarse distances: nothing but a tile comes within the first of a taught print, and anything may past the second."""
_CAST_COST = 0.08
"""Distance that a fit must save for each unit of variance in its log gains: a plain light is likelier."""
_FULL_FIT_TILES = 10
"""With fewer tiles, only the light's colour is corrected: a freer fit could turn one species into another."""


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
        self._owners = [number for number, design in enumerate(designs) for _ in design.samples]
        self._species: dict[tuple[str, ...], Array] = {}

    def species_at_sides(self, names: tuple[str, ...]) -> Array:
        """Rows × sides: the index of the species that leaves there, or one past the last."""
        if names not in self._species:
            numbers = {name: number for number, name in enumerate(names)}
            fragments = [tile and tile.at(side) for tile in self.tiles for side in Side]
            found = [numbers.get(each.species, len(names)) if each else len(names) for each in fragments]
            self._species[names] = np.array(found).reshape(-1, 4)
        return self._species[names]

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

    def likeness(self, patches: Sequence[Picture], correction: Array | None) -> Array:
        """From 0 to 1: how surely each shows one of these prints."""
        nearest = self._coarse(patches, np.eye(3, dtype=np.float32) if correction is None else correction).min(
            axis=(1, 2)
        )
        return np.asarray(np.clip((_UNRELATED - nearest) / (_UNRELATED - _PROOF), 0, 1) ** 2)

    def akin(self, thumbs: Array) -> Array:
        """Whether each one's rim is about as light as that of any design, which a mat's printed square seldom is."""
        rims = _rim_tones(thumbs)
        return np.asarray((rims > self._rims.min() - _AKIN) & (rims < self._rims.max() + _AKIN))

    def nearest(self, patches: Sequence[Picture], correction: Array, against: Array) -> list[tuple[Array, Array]]:
        """For each patch the rows that it may be, one to a design and turn, and its distance to each when aligned.

        `against` is the log chance that other evidence holds against each row, for each patch.
        """
        found = []
        for patch, rough, extra in zip(patches, self._coarse(patches, correction), against, strict=True):
            seen, rows = prints.print_of(patch, correction), self._shortlist(rough.min(axis=0) + _NET_SAY * extra)
            fine = {row: self.templates[row // 4].distance(seen, row % 4, int(rough[:, row].argmin())) for row in rows}
            best = {(self._owners[row // 4], row % 4): row for row in sorted(rows, key=lambda row: -fine[row])}
            found.append((np.array(list(best.values())), np.array([fine[row] for row in best.values()])))
        return found

    def _coarse(self, patches: Sequence[Picture], correction: Array) -> Array:
        """Patches × nudges × rows."""
        thumbs = np.concatenate([prints.nudged_thumbnails(patch) for patch in patches])
        apart = prints.distances(prints.signatures(thumbs @ correction.T), self.signatures)
        return apart.reshape(len(patches), len(prints.NUDGES_PX), -1)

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
