"""From spots to tiles: measures each, then weighs the prints, the nets and people's words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from referee.robale.tiles import Tile
from vision.tiles.advice import beyond_edge
from vision.tiles.by_nets import NetReader
from vision.tiles.by_prints import PrintReader
from vision.tiles.copies import likenesses
from vision.tiles.fragment_net import look_closely
from vision.tiles.growing import Spot
from vision.tiles.impression import Impression
from vision.tiles.palette import Palette
from vision.tiles.patches import MARGIN_PX, TILE_PX, Pyramid
from vision.tiles.seen import Option, Reading, SeenTile
from vision.tiles.tile_net import look_harder
from vision.tiles.tileset import Rgb, TileSet
from vision.tiles.weights import chance_of

_PICTURES = count()


class TileReader:
    def __init__(self, tile_set: TileSet | None, species: Mapping[str, Rgb] | None) -> None:
        self.prints = PrintReader(tile_set) if tile_set and tile_set.designs else None
        self.nets = NetReader(Palette(tile_set.species, closed=True) if tile_set and self.prints else Palette(species))

    def measure(self, pyramid: Pyramid, spots: Sequence[Spot], *, whole_table: bool) -> list[Impression]:
        """With `whole_table` these are all the tiles in view, so the light is fitted afresh."""
        picture = next(_PICTURES)
        tiles = [
            Impression(
                spot.view,
                pyramid.cut_out(spot.view.quad, 2 * TILE_PX, 2 * MARGIN_PX),
                spot.odds,
                hidden=max(spot.washed, 0.7 * spot.enclosed),
                cut_off=max(beyond_edge(spot.view.quad, pyramid.size), 0),
                picture=picture,
            )
            for spot in spots
        ]
        wanted = list(range(len(tiles)))
        if self.prints and tiles:
            tiles = self.prints.matched(tiles, whole_table=whole_table)
            wanted = self.prints.unexplained(tiles, self.prints.posterior(tiles, whole_table=whole_table))
        if wanted:
            closer = look_closely(pyramid, look_harder(pyramid, [tiles[i].view for i in wanted], turns=[1]))
            for i, view in zip(wanted, closer, strict=True):
                tiles[i] = replace(tiles[i], view=view)
        return tiles

    def read(
        self, tiles: Sequence[Impression], *, whole_table: bool, said: Mapping[int, Tile] | None = None
    ) -> list[SeenTile]:
        """`said` is what people have said of some of them, by their indexes; None leaves earlier words in force."""
        if not tiles:
            return []
        if self.prints:
            tiles = self.prints.matched(tiles, whole_table=False)
            readings = self._by_prints(self.prints, tiles, whole_table)
        else:
            readings = self._by_nets(tiles, whole_table, said)
        if said:
            readings = self._with_words(tiles, readings, said)
        return [SeenTile.of(*each) for each in zip(tiles, readings, strict=True)]

    def copies_of(self, tile: Impression, among: Sequence[Impression]) -> dict[int, int]:
        """By their indexes, the quarter turns by which those with its print are turned from it."""
        alike = likenesses(among, [tile], self.nets.gains([*among, tile]))[..., 0]
        return {index: int(own.argmax()) for index, own in enumerate(alike.T) if own.max() > 0.5}

    def _by_nets(
        self, tiles: Sequence[Impression], whole_table: bool, said: Mapping[int, Tile] | None
    ) -> list[Reading]:
        guesses = self.nets.guess(tiles, whole_table=whole_table, said=said)
        return [_if_there(tile, guess.calibrated()) for tile, guess in zip(tiles, guesses, strict=True)]

    def _by_prints(self, prints: PrintReader, tiles: Sequence[Impression], whole_table: bool) -> list[Reading]:
        chances = prints.posterior(tiles, whole_table=whole_table)
        odd = prints.unexplained(tiles, chances)
        guesses = self.nets.guess([tiles[i] for i in odd], whole_table=False)
        lacking = {i: guess.calibrated() for i, guess in zip(odd, guesses, strict=True)}
        return [prints.reading(tile, chances[i], lacking.get(i, ())) for i, tile in enumerate(tiles)]

    def _with_words(
        self, tiles: Sequence[Impression], readings: list[Reading], said: Mapping[int, Tile]
    ) -> list[Reading]:
        """A person's word is certain of its own tile, and counts for another as far as that is a copy of it."""
        spoken, gains = list(said), self.nets.gains(tiles)
        alike = likenesses(tiles, [tiles[i] for i in spoken], np.concatenate([gains, gains[spoken]]))
        # Of two words on one design, the later counts.
        alike *= 1 - 1e-6 * np.arange(len(spoken))[::-1]
        alike[0, spoken, range(len(spoken))] = 2
        heard = []
        for reading, own in zip(readings, alike.transpose(1, 0, 2), strict=True):
            turn, word = np.unravel_index(own.argmax(), own.shape)
            heard.append(_told(reading, said[spoken[word]].turned(int(turn)), min(float(own.max()), 1)))
        return heard


def _if_there(tile: Impression, options: Sequence[Option]) -> Reading:
    """Calibrated chances already allow for a print with no worms, and must not pay for that doubt twice."""
    share = min(float(chance_of(tile.odds)), tile.face_up / max(sum(each.chance for each in options), 1e-9))
    return Reading(tuple(each._replace(chance=each.chance * share) for each in options), tile.face_up)


def _told(reading: Reading, tile: Tile, share: float) -> Reading:
    if share == 0:
        return reading
    options = [each._replace(chance=each.chance * (1 - share)) for each in reading.options]
    same = next((each for each in options if each.tile == tile), Option(tile, None, None, 0.0))
    options = [
        same._replace(chance=same.chance + share),
        *(each for each in options if each is not same and each.chance),
    ]
    ranked = tuple(sorted(options, key=lambda option: -option.chance))
    return Reading(ranked, share + (1 - share) * reading.tile_chance, (1 - share) * reading.lacking_chance)
