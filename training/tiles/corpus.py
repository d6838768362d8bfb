"""Draws the training scenes once and keeps them on disk, since the finder and the reader learn from the same ones."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.tiles.clutter import cluttered_scene
from training.tiles.library import Library, sample_photos
from training.tiles.printed import printed_scene
from training.tiles.scenes import Scene, decoy_scene, scene

SHARD = 250
"""Scenes a file: an interrupted run loses no more than that."""
FIRST_SCENES = {
    "drawn": 0, "printed": 500_000, "worms": 650_000, "things": 720_000, "creatures": 750_000, "clutter": 800_000
}  # fmt: skip
_DECOY_EVERY = 12
"""One scene in so many holds only squares that are no tiles."""


@dataclass(frozen=True)
class Corpus:
    folder: Path
    seed: int
    kind: str
    """A key of `FIRST_SCENES`."""

    def shard(self, number: int) -> list[Scene]:
        path = self.folder / f"{self.kind}-{self.seed}-{number:03}.npz"
        if not path.exists():
            self._draw(number, path)
        with np.load(path) as stored:
            pictures, sides = stored["pictures"], stored["sides"]
            tiles = np.split(stored["tiles"], stored["tile_counts"].cumsum())
            empty = np.split(stored["empty"], stored["empty_counts"].cumsum())
        return [Scene(pictures[i], sides[i], tiles[i], empty[i]) for i in range(SHARD)]

    def scenes(self, shards: int) -> list[Scene]:
        return [each for number in range(shards) for each in self.shard(number)]

    def _draw(self, number: int, path: Path) -> None:
        first = self.seed * 1_000_000 + FIRST_SCENES[self.kind] + number * SHARD
        if self.kind == "drawn":
            photos = sample_photos()
            scenes = [scene(n, photos) if n % _DECOY_EVERY else decoy_scene(n) for n in range(first, first + SHARD)]
        else:
            library = Library.load(self.folder / "library.pickle")
            deck = self.kind if self.kind in ("worms", "things", "creatures") else None
            scenes = [
                cluttered_scene(n, library) if self.kind == "clutter" else printed_scene(n, library, deck=deck)
                for n in range(first, first + SHARD)
            ]
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part.npz")
        np.savez(
            partial,
            pictures=np.stack([each.picture for each in scenes]),
            sides=np.stack([each.sides for each in scenes]),
            tiles=np.concatenate([each.tiles for each in scenes]),
            tile_counts=[len(each.tiles) for each in scenes],
            empty=np.concatenate([each.empty for each in scenes]),
            empty_counts=[len(each.empty) for each in scenes],
        )
        partial.replace(path)
