"""What the reading's weights are fitted on: boxes taught in one room, wholly or in part, and played in another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from referee.robale.tiles import Cell, Tile
from simulator.art import random_art, wild_art
from simulator.deck import designs
from simulator.laying import Card, Pose, lay
from simulator.paint import Rng, chance, log_uniform, pick
from simulator.room import Room
from simulator.view import View
from training.tiles.fitting import Cases
from training.tiles.jitter import roughly
from training.tiles.library import Library
from training.tiles.printed import deck_prints, illustrated_art, obstruct
from training.tiles.surroundings import surroundings
from vision.arrays import Picture, Points
from vision.tiles.detect.growing import Candidate, looked_for
from vision.tiles.patches import MARGIN_PX, TILE_PX, Pyramid, from_unit, mapped
from vision.tiles.read.by_prints import LACKING, NO_TILE, PrintMatcher, lacking_prior, lacking_share
from vision.tiles.read.features import TileFeatures, pieces_of, thumbnails_of
from vision.tiles.read.light import correction
from vision.tiles.read.samples import Samples
from vision.tiles.tileset import Design, TileSet
from vision.weights import log_odds_of

_DESIGNS, _FACE_PX = 20, 96
_CELLS = [Cell(row - 2, column - 2) for row, column in np.ndindex(5, 5)]
Box = list[tuple[Picture, Tile | None]]


def reading_cases(number: int, library: Library) -> Iterator[tuple[str, Cases]]:
    rng = np.random.default_rng([number, 4])
    deck = pick(rng, ("drawn", "drawn", "illustrated", "ribbons", "ribbons", "things", "ropes", "other", "other"))
    box = _box(deck, number, library, rng)
    laid = [(int(rng.integers(len(box))), int(rng.integers(4))) for _ in range(18)]
    faces = [np.ascontiguousarray(np.rot90(box[design][0], -turn)) for design, turn in laid]
    truth = [tile and tile.turned(turn) for design, turn in laid for tile in [box[design][1]]]
    tiles = measured(*photo_of(faces, library, rng, played=True), rng)

    share = pick(rng, (1, 1, 1, 0.85, 0.5, 0))
    known = [design for design in range(len(box)) if chance(rng, share)]
    lesson = [box[design] for design in known] or _box(deck, number + 1, library, rng)
    pyramid_taught, outlines = photo_of([face for face, _ in lesson], library, rng, played=False)
    samples = (
        pyramid_taught.cut_out(mapped(roughly(rng, 0.01), from_unit(quad)), 2 * TILE_PX, 2 * MARGIN_PX)
        for quad in outlines
    )
    taught = [
        Design(str(n), tile, (sample,)) for n, ((_, tile), sample) in enumerate(zip(lesson, samples, strict=False))
    ]
    matcher = PrintMatcher(Samples(TileSet(tuple(taught))))
    light = correction(thumbnails_of(tiles[: len(laid)]), matcher.samples.thumbnails)
    tiles = [tile.relit(light) for tile in tiles]
    face_up = np.array([max(tile.view.worms, 1 - np.median([each.view.worms for each in tiles])) for tile in tiles])
    matcher.fit(tiles, face_up)
    # A scan asks the piece net only where the prints leave a doubt, so the weights must do without it too.
    pieces_of([tile for tile in tiles if truth[0] and chance(rng, 0.5)])
    terms = matcher.terms(tiles, face_up)
    right = np.zeros_like(np.asarray(terms["distance"]), bool)
    prior = np.zeros(right.shape)
    for i, tile in enumerate(tiles):
        assert tile.matches
        rows = tile.matches.rows.tolist()
        prior[i, len(rows) : LACKING] = -np.inf
        if i < len(laid) and laid[i][0] in known:
            own = known.index(laid[i][0])
            alike = [
                matcher.samples.tiles[row] == truth[i] if truth[i] else _same_print(lesson, row // 4, own)
                for row in rows
            ]
            right[i, : len(rows)] = alike
        right[i, NO_TILE if i >= len(laid) else LACKING] = not right[i].any()
    for i in range(len(tiles)):
        others = lacking_share(right[:, LACKING].sum() - right[i, LACKING], len(laid) - 1)
        prior[i] += lacking_prior(others, right.shape[1])
    yield "prints", Cases(terms, right, prior)


def measured(pyramid: Pyramid, quads: Sequence[Points], rng: Rng) -> list[TileFeatures]:
    """As a scan would find these outlines."""
    views = looked_for(pyramid, [mapped(roughly(rng, 0.025), from_unit(quad)) for quad in quads])
    return [TileFeatures.of(pyramid, Candidate(view, float(log_odds_of(view.present)))) for view in views]


def _same_print(box: Box, first: int, second: int) -> bool:
    """Some games draw one symbol on many tiles."""
    return any(np.abs(np.rot90(box[first][0], turn).astype(int) - box[second][0]).mean() < 4 for turn in range(4))


def _box(deck: str, number: int, library: Library, rng: Rng) -> Box:
    if deck not in ("drawn", "illustrated", "ribbons"):
        cells = [Cell(0, 2 * column) for column in range(_DESIGNS)]
        return [(each.picture, None) for each in deck_prints(deck, number, cells, _FACE_PX, library, rng)]
    art = pick(rng, (random_art, wild_art))(number)
    art = art if deck == "drawn" else illustrated_art(number, library, rng, ribbons=deck == "ribbons")
    every = list(filter(art.has_room, designs(art.species)))
    return [(art.face(every[i], _FACE_PX), every[i]) for i in rng.permutation(len(every))[:_DESIGNS]]


def photo_of(
    faces: Sequence[Picture], library: Library, rng: Rng, *, played: bool, clear: bool = False
) -> tuple[Pyramid, list[Points]]:
    """The outlines of the faces come first, and then those of some cells that are empty. `clear` is of pawns."""
    tile_px, tilt = (
        (log_uniform(rng, 34, 80), rng.uniform(0, 55)) if played else (rng.uniform(60, 85), rng.uniform(0, 20))
    )
    size = round(tile_px * (pick(rng, (5.6, 7.5, 7.5)) if played else 8.5))
    view = View((size, size), tile_px, tilt, rng.uniform(0, 360), focal=2)
    gap = rng.uniform(0, 0.05 if played else 0.2)
    poses = [Pose.by_hand(_CELLS[i], rng, slop=gap / 4, gap=gap) for i in rng.permutation(len(_CELLS))]
    picture = surroundings(view, 1 + gap, library, rng, bare=False)
    lay(picture, view, list(zip(faces, poses, strict=False)), Card())
    room = Room.random(rng, hard=played and chance(rng, 0.6))
    if played:
        if not clear:
            obstruct(picture, view, rng)
        room = replace(room, blur_px=room.blur_px * pick(rng, (1, 1, 1.6)), glare_size=2 * room.glare_size)
    quads = [view.to_pixels(pose.corners()).astype(np.float32) for pose in poses]
    return Pyramid(room.photograph(picture, rng)), quads
