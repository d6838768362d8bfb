"""Reads tiles by the nets and the colours alone: for a box that nobody has taught, or a design that a set lacks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from referee.robale.tiles import Fragment, Tile
from vision.arrays import Array
from vision.tiles.copies import pooled_codes
from vision.tiles.ends import lean_of, straightened
from vision.tiles.fragments import seams, shape_scores
from vision.tiles.impression import Impression
from vision.tiles.palette import Palette
from vision.tiles.patches import side_px
from vision.tiles.seen import SURE, Option
from vision.tiles.shapes import fragments_of, shape_index, side_codes
from vision.tiles.weights import Terms, chance_of, odds_of, weighed

_MOST_SHAPES, _MOST_OPTIONS = 3, 6
_WORTH_NAMING = 0.003
"""An answer with less than this share of the likeliest one's chance is left out."""
_PLAIN_ODDS = 3.0
"""Log odds from which a part of a reading is plain."""
_USUAL_DOUBT, _USUAL_TILES = 0.05, 2
"""What is assumed of an art until it has been seen, and how many tiles that assumption counts as."""


@dataclass(frozen=True)
class Guess:
    """What the nets make of a tile, before it is known how far they can be trusted."""

    options: list[Option]
    terms: Terms

    def calibrated(self) -> list[Option]:
        """The likeliest gets the chance that such guesses are right, and the others share what it leaves."""
        best, *others = self.options
        chance = float(chance_of(weighed("fragments", self.terms)))
        scale = (1 - chance) / max(1 - best.chance, 1e-9)
        return [
            best._replace(chance=chance),
            *(each._replace(chance=min(each.chance * scale, chance)) for each in others),
        ]


class NetReader:
    """Keeps what whole tables have shown of the art, for reading a tile or two later."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self._lean = 0.0
        self._doubt = _USUAL_DOUBT

    def gains(self, tiles: Sequence[Impression]) -> Array:
        """What brings each tile into the palette's light."""
        if all(each.matches for each in tiles):
            return np.array([each.matches.light.sum(axis=1) for each in tiles if each.matches])
        grounds = np.array([each.colours(int(shape_scores(each.view.codes).argmax())).ground for each in tiles])
        return self.palette.gains(grounds, [each.picture for each in tiles])

    def guess(
        self, tiles: Sequence[Impression], *, whole_table: bool, said: Mapping[int, Tile] | None = None
    ) -> list[Guess]:
        """With `whole_table` these are all the tiles known, so the species and the art are judged afresh."""
        if not tiles:
            return []
        gains = self.gains(tiles)
        codes = pooled_codes(tiles, gains)
        # What is no tile must not have a say in the species.
        real = np.array([each.face_up > 0.5 for each in tiles])
        self._lean = lean_of(codes[real]) if whole_table else self._lean
        chances = np.exp(shape_scores(straightened(codes, self._lean)))
        shapes, surest = chances.argmax(axis=1).tolist(), chances.max(axis=1)
        usual = _USUAL_DOUBT if whole_table else self._doubt
        doubt = float(((1 - surest) @ real + _USUAL_TILES * usual) / (real.sum() + _USUAL_TILES))
        colours = [_colours(*each) for each in zip(tiles, shapes, gains, strict=True)]
        least = 0.5 if whole_table else SURE if self.palette.species else 0
        clear = np.flatnonzero(
            real & (surest >= min(least, surest[real].max(initial=0) if whole_table else 1))
        ).tolist()
        if whole_table and clear:
            self._doubt, meeting = doubt, _seams([tiles[i] for i in clear], [fragments_of(shapes[i]) for i in clear])
            self.palette.learn(np.concatenate([colours[i] for i in clear]), meeting, _whitest(tiles, gains))
        elif clear:
            self.palette.meet([colours[i] for i in clear], _whitest(tiles, gains))
        if said is not None:
            words = (_colour_words(tiles[i], tile, shapes[i], gains[i]) for i, tile in said.items())
            self.palette.hear([word for each in words for word in each])
        likely = [np.flatnonzero(row >= max(np.sort(row)[-_MOST_SHAPES], _WORTH_NAMING * row.max())) for row in chances]
        every = [
            _colours(tile, shape, gain)
            for tile, own, gain in zip(tiles, likely, gains, strict=True)
            for shape in own.tolist()
        ]
        named = iter(self.palette.names(np.concatenate(every)))
        return [self._guess(*each, named, doubt) for each in zip(tiles, chances, likely, strict=True)]

    def _guess(
        self, tile: Impression, chances: Array, shapes: Array, named: Iterator[list[tuple[str, float]]], doubt: float
    ) -> Guess:
        """`named` gives the likely species of each fragment of each of these shapes in turn."""
        options: list[Option] = []
        for shape in shapes.tolist():
            species = [_slipped(next(named), slip) for slip in tile.colours(shape).slips.tolist()]
            for names in product(
                *([each for each in own[:2] if each[1] >= _WORTH_NAMING * own[0][1]] for own in species)
            ):
                chance = float(chances[shape]) * math.prod(chance for _, chance in names)
                options.append(Option(_coloured(shape, tuple(name for name, _ in names)), None, None, chance))
        options.sort(key=lambda option: -option.chance)
        best = options[0]
        shape_chance = float(chances[shape_index(side_codes(best.tile or Tile()))])
        odds = odds_of(np.array([shape_chance, best.chance / max(shape_chance, 1e-9), tile.view.worms])).tolist()
        terms = {
            "prior": 1.0,
            "shape": float(np.logaddexp(0, -odds[0])),
            **dict(zip(("shape_odds", "colour_odds", "worm_odds"), odds, strict=True)),
            # Most misreadings have one weak link, and a tile with none is far safer than the sum says.
            "plain": max(min(odds) - _PLAIN_ODDS, 0),
            "fragments": len((best.tile or Tile()).fragments) - 1.5,
            "art": float(np.log(doubt + 0.01) - np.log(_USUAL_DOUBT)),
            "worms": 1 - tile.view.worms,
            "not_our_kind": max(tile.view.two_lanes, tile.view.branching),
            "blank": float(best.tile == Tile()),
            "cut_off": min(tile.cut_off, 0.5),
        }
        return Guess(options[:_MOST_OPTIONS], terms)


def _slipped(named: list[tuple[str, float]], slip: float) -> list[tuple[str, float]]:
    return [(name, (1 - slip) * chance + slip / len(named)) for name, chance in named]


@lru_cache(maxsize=4096)
def _coloured(shape: int, names: tuple[str, ...]) -> Tile:
    return Tile(tuple(replace(each, species=name) for each, name in zip(fragments_of(shape), names, strict=True)))


def _colours(tile: Impression, shape: int, gain: Array) -> Array:
    colours = tile.colours(shape).fragments
    return np.asarray(colours @ tile.matches.light.T if tile.matches else colours * gain)


def _whitest(tiles: Sequence[Impression], gains: Array) -> Array:
    """The lightest colour on the tiles, which is often an eye or a gleam, and so the lamp's."""
    some = list(zip(tiles, gains, strict=True))[:: 1 + len(tiles) // 12]
    pixels = np.concatenate([tile.sample[16:-16:2, 16:-16:2].reshape(-1, 3) * gain for tile, gain in some])
    return np.asarray(np.quantile(pixels, 0.997, axis=0))


def _seams(tiles: Sequence[Impression], fragments: Sequence[Sequence[Fragment]]) -> Array:
    """None if tiles lie on top of each other, as then they are from cameras that did not stand alike."""
    quads = np.array([each.view.quad for each in tiles])
    away = np.linalg.norm(quads.mean(axis=1)[:, None] - quads.mean(axis=1), axis=2) / side_px(quads)
    return seams(list(quads), fragments) if (away < 0.3).sum() == len(tiles) else np.empty((0, 2), int)


def _colour_words(tile: Impression, said: Tile, shape: int, gain: Array) -> list[tuple[str, Array]]:
    """The colours that a person has named. That of a fragment which the nets did not see cannot be measured."""
    seen = zip(fragments_of(shape), _colours(tile, shape, gain), strict=True)
    return [
        (own.species, colour) for each, colour in seen if (own := said.at(each.sides[0])) and own.sides == each.sides
    ]
