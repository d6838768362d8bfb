"""Reads the tiles that a taught set has no design for, so that a set with gaps is no worse than none."""

from collections.abc import Sequence

from referee.robale.tiles import Tile
from vision.arrays import Array
from vision.tiles.glance import Glance
from vision.tiles.palette import Palette
from vision.tiles.patches import Pyramid
from vision.tiles.readers import UntaughtReader
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import TileSet

_PROOF = 2
"""So many clearly read tiles of no design, in one picture, show that the set has gaps."""


class Gaps:
    def __init__(self, tile_set: TileSet) -> None:
        self.proven = False
        """Whether the box is known to hold designs that the set lacks."""
        self._taught = {design.tile.upright() for design in tile_set.designs if design.tile}
        self._reader = UntaughtReader(Palette(tile_set.species, closed=True))

    def first_impressions(self, glances: Sequence[Glance], light: Array | None) -> list[Tile | None]:
        """Enough to second a design, which spares most tiles the close look."""
        return [seen.tile for seen in self._reader.read_as_glanced(glances, whole_table=False, light=light)]

    def read(self, pyramid: Pyramid, glances: Sequence[Glance], light: Array | None) -> list[SeenTile]:
        """The net's own readings, with the set's names for the species."""
        seen = self._reader.read(pyramid, glances, whole_table=False, light=light)
        self.proven |= sum(self._is_untaught(each.tile) and not each.unsure for each in seen) >= _PROOF
        return seen

    def outweighs(self, own: SeenTile, *, stranger: bool) -> bool:
        """Whether this reading is a better guess than the design that fits the tile best, and fits it poorly."""
        untaught = self._is_untaught(own.tile)
        return (untaught and self.proven) or (not own.unsure and (untaught or stranger))

    def _is_untaught(self, tile: Tile | None) -> bool:
        return tile is not None and tile.upright() not in self._taught
