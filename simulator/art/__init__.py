"""The print on tiles: worms in many styles, our own deck's, and the look of other games."""

from simulator.art.house import house_art
from simulator.art.random_style import random_art
from simulator.art.ribbon_style import ribbon_art
from simulator.art.wild_style import wild_art
from simulator.art.worms import WormArt

__all__ = ["WormArt", "house_art", "random_art", "ribbon_art", "wild_art"]
