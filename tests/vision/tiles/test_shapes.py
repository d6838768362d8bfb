from referee.robale.tiles import Tile
from vision.tiles.shapes import all_shapes, fragments_of, shape_index, side_codes


def test_every_shape_comes_back_from_its_codes():
    # Four lone sides of three kinds, one body and two lone sides, or two bodies.
    assert len(all_shapes()) == 3**4 + 6 * 3**2 + 3
    for shape in range(len(all_shapes())):
        assert shape_index(side_codes(Tile(fragments_of(shape)))) == shape


def test_a_crossing_differs_from_two_curves():
    assert side_codes(Tile.parse("a:NS+b:EW")) == (2, 2, 2, 2)
    assert side_codes(Tile.parse("a:NE+b:SW")) == (1, 3, 1, 3)
