from referee.robale.tiles import Fragment, Kind, Tile
from vision.tiles.shapes import LAYOUTS, fragment_sides, layout_of, side_codes


def test_every_layout_comes_back_from_its_fragments():
    # Four lone sides, one body and two lone sides, or two bodies.
    assert len(LAYOUTS) == 2**4 + 6 * 2**2 + 3
    for layout in range(len(LAYOUTS)):
        fragments = (Fragment("a", Kind.BODY if sides[1:] else Kind.TAIL, sides) for sides in fragment_sides(layout))
        assert layout_of(Tile(tuple(fragments))) == layout


def test_a_crossing_differs_from_two_curves():
    assert side_codes(Tile.parse("a:NS+b:EW")) == (2, 2, 2, 2)
    assert side_codes(Tile.parse("a:NE+b:SW")) == (1, 3, 1, 3)
