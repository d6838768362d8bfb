"""From glances to tiles: by the net alone, or by a taught set with the net as a second opinion."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.robale.tiles import Tile
from vision.arrays import Array
from vision.tiles import prints
from vision.tiles.close_look import look_closely
from vision.tiles.ends import lean_of, straightened
from vision.tiles.fragments import agreed_codes, seams, shape_scores, sketch
from vision.tiles.glance import Glance, look_harder
from vision.tiles.matching import Match, Samples, samples_of
from vision.tiles.palette import Palette
from vision.tiles.patches import Pyramid
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import TileSet

SURE = 0.85
"""A tile read with less confidence is `unsure`. `benchmarks/reading.py` shows what this buys on held-out art."""
_TEMPERATURE = 0.8
"""Under 1, as several glances and copies together are surer than the net says of any one."""
_BLIND_GUESS = 0.25
"""However odd its colours, a tile has this chance of the right species, and must not pass for no tile at all."""
_NET_WEIGHT, _NET_VETO = 0.012, 12
"""Distance added to a design for each unit of log chance that the net holds against its shape, and the most units."""
_CLEAR = 0.9
_FIT_TILES = 50
_FEW_TILES = 4
"""With fewer, a picture says too little about the light or about how well tiles match in it."""
_ANY_CAMERA = 0.11
"""A distance that the right design may have even in the best of pictures."""
_LOOSE_FIT = 0.13
_ODD, _ODD_SLACK = 1.5, 0.02
"""About one tile in ten lies further than this many times the typical distance, and a little, from its own design."""
_WRONG_SET = 0.28
"""If even the typical tile lies this far from its best design, the set is of another box."""
_SECONDED = 0.15
"""How much further a tile may lie from a design whose fragments the net sees on it too."""
_STRANGER = 0.5
"""No tile of the set lies this far from its design."""


class UntaughtReader:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self._lean = 0.0

    def read(
        self, pyramid: Pyramid, glances: Sequence[Glance], *, whole_table: bool, light: Array | None = None
    ) -> list[SeenTile]:
        """With `whole_table` these are all the tiles in view, so the species are sorted out afresh.

        `light` is the 3 × 3 from this picture's colours to the palette's, where a taught set has measured it.
        """
        closer = look_closely(pyramid, look_harder(pyramid, glances, turns=[1])) if glances else []
        return self.read_as_glanced(closer, whole_table=whole_table, light=light)

    def read_as_glanced(self, glances: Sequence[Glance], *, whole_table: bool, light: Array | None) -> list[SeenTile]:
        """As `read`, with no further look: far quicker, and wrong more often."""
        if not glances:
            return []
        codes = agreed_codes(glances)
        self._lean = lean_of(codes) if whole_table else self._lean
        codes = straightened(codes, self._lean) / _TEMPERATURE
        sketches = [sketch(each, own) for each, own in zip(glances, codes, strict=True)]
        colours = self.palette.relit(sketches) if light is None else [each.colours @ light.T for each in sketches]
        if whole_table:
            clear = [i for i, each in enumerate(sketches) if each.chance > 0.5] or range(len(sketches))
            meeting = seams([glances[i].quad for i in clear], [sketches[i] for i in clear])
            self.palette.learn(np.concatenate([colours[i] for i in clear]), meeting)
        seen = []
        for each, drawn, own in zip(glances, sketches, colours, strict=True):
            named = [self.palette.name(colour, may_be_new=not whole_table and drawn.chance > SURE) for colour in own]
            tile = Tile(tuple(replace(f, species=name) for f, (name, _) in zip(drawn.fragments, named, strict=True)))
            confidence = each.worms * drawn.chance * max(float(np.prod([chance for _, chance in named])), _BLIND_GUESS)
            seen.append(SeenTile(each.quad, tile, confidence, confidence < SURE))
        return seen


class TaughtReader:
    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set
        self.mirrored = False
        self.light: Array | None = None
        """The 3 × 3 from the colours of this room to those of the set."""
        self._typical = _ANY_CAMERA
        """The distance from a tile to its own design, through this camera."""

    def match(self, pyramid: Pyramid, glances: Sequence[Glance], *, whole_table: bool) -> list[Match]:
        if not glances:
            return []
        patches = [pyramid.cut_out(each.quad) for each in glances]
        # Things that only look like tiles must not bend the fit to the light.
        clear = [each.present * (each.worms if self.tile_set.has_worms else 1) for each in glances]
        typical = [index for index, each in enumerate(clear) if each >= min(_CLEAR, max(clear))]
        thumbs = prints.thumbnails([patches[index] for index in typical[:: 1 + len(typical) // _FIT_TILES]])
        representative = whole_table and len(typical) >= _FEW_TILES
        if representative or self.light is None:
            light = self._samples.light(thumbs)
            if representative:
                self._check_mirror(thumbs @ light.T)
                self.light = light = self._samples.light(thumbs) if self.mirrored else light
        else:
            light = self.light
        matches = self._samples.match(patches, light, self._handicaps(glances))
        if representative:
            # The lower half only: the rest may be tiles that were never taught.
            self._typical = float(np.quantile([matches[index].distance for index in typical], 0.4))
        return matches

    @property
    def fits_loosely(self) -> bool:
        """Whether this is a poor camera, or a box whose tiles only resemble the set's."""
        return self._typical > _LOOSE_FIT

    def is_odd(self, match: Match) -> bool:
        """Whether this tile fits its design worse than others fit theirs, as one that only resembles it would."""
        return match.distance > _ODD * self._typical + _ODD_SLACK

    def confidence(self, match: Match) -> float:
        """The chance that the design is one of the set at all, times the chance that it is this one."""
        # With no second opinion, a small mark may be all that parts two designs.
        noise = 0.004 + (0.2 if match.handicap is None else 0.05) * match.distance
        lead = (match.rival - match.distance) / noise
        return self.familiarity(match) * _logistic(lead)

    def familiarity(self, match: Match) -> float:
        limit = _ANY_CAMERA
        if self._typical < _WRONG_SET:
            limit = min(limit + 2 * self._typical, _STRANGER)
            if match.handicap is not None:
                against = match.handicap / (_NET_WEIGHT * _NET_VETO)
                limit = float(np.interp(against, (0, 0.25, 1), (limit + _SECONDED, limit, limit / 2)))
        # Glare or a pawn moves a tile away from every design alike; a stranger has no design that stands out.
        standing_out = min(max(match.rival - match.distance, 0), 0.2)
        return _logistic((limit + 0.4 * standing_out - match.distance) / (0.1 * limit))

    @property
    def _samples(self) -> Samples:
        return samples_of(self.tile_set, mirrored=self.mirrored)

    def _check_mirror(self, thumbs: Array) -> None:
        some = thumbs[:24]
        if self._samples.typical_distance(prints.flipped(some)) < 0.65 * self._samples.typical_distance(some):
            self.mirrored = not self.mirrored

    def _handicaps(self, glances: Sequence[Glance]) -> Array:
        rows = len(self._samples.tiles)
        if len(self._samples.shapes) < rows:
            return np.zeros((len(glances), rows))
        scores = shape_scores(np.array([each.codes for each in glances]))
        against = np.minimum(scores.max(axis=1, keepdims=True) - scores, _NET_VETO)
        return np.asarray(_NET_WEIGHT * against[:, self._samples.shapes])


def _logistic(odds: float) -> float:
    return float(0.5 + 0.5 * np.tanh(odds / 2))
