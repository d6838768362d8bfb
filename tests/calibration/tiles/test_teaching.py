from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from benchmarks.stills import clicked
from calibration.tiles import editing
from calibration.tiles.builtin import house_set
from calibration.tiles.clicks import outlines
from calibration.tiles.labels import Label
from calibration.tiles.teaching import teach_labelled, teach_unlabelled
from referee.errors import InputError
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.art import random_art
from simulator.art.other_games import other_game
from simulator.deck import designs
from simulator.laying import Pose
from simulator.marking import mark
from simulator.photos import spread_photo
from simulator.printing import deck_pdf
from simulator.room import Room
from tests.stills import HOUSE, VIEW, codes, photo_of
from vision.tiles.patches import Pyramid, side_px
from vision.tiles.scanner import Scanner
from vision.tiles.tile_net import exact_outline
from vision.tiles.tileset import TileSet

NOTHING = TileSet(())
LAMP = Room(exposure=0.6, cast=(0.6, 0.95, 1.2), saturation=0.8, gamma=1.15, blur_px=1.1, grain=5, jpeg=65)
FEW = [Tile.parse(word) for word in ("red:>S", "blue:<S", "green:ES", "yellow:NS")]


def labelled(photo):
    return clicked(photo, np.random.default_rng(0))


@pytest.fixture(scope="module")
def few():
    """Taught with no labels from two copies of each design, turned differently."""
    return teach_unlabelled(NOTHING, spread_photo(HOUSE, FEW + [tile.turned(1) for tile in FEW]).picture).tile_set


def design_of(tile_set, tile):
    (design,) = (design for design in tile_set.designs if design.tile.upright() == tile.upright())
    return design


def test_a_set_taught_by_phone_in_daylight_works_by_webcam_under_a_lamp():
    art = random_art(1, held_out=True)
    spread = spread_photo(art, designs(art.species), tile_px=130)
    lesson = teach_labelled(NOTHING, spread.picture, labelled(spread))
    assert (lesson.tiles, lesson.missed) == (42, ())
    photo = photo_of(art=art, room=LAMP)
    assert mark(photo, Scanner(lesson.tile_set).scan(photo.picture)).right == photo.tiles.keys()


def test_a_rough_outline_is_made_exact_before_a_sample_is_cut():
    photo = spread_photo(HOUSE, FEW)
    pyramid = Pyramid(photo.picture)
    for corners in photo.corners.values():
        rough = corners + 0.06 * side_px(corners)
        assert np.abs(exact_outline(pyramid, rough) - corners).mean() < 0.025 * side_px(corners)


def test_another_games_tiles_are_read_as_designs_with_their_turns():
    printer = other_game(np.random.default_rng(11))
    faces = [printer(edges, 110) for edges in ((1, 0, 2, 0), (2, 2, 1, 0), (1, 1, 0, 2), (0, 2, 2, 1))]
    poses = [Pose(1.4 * i - 2, 0) for i in range(4)]
    labels = [
        Label(at=quad.mean(axis=0).tolist(), north=quad[:2].mean(axis=0).tolist(), design=name, turn=1)
        for name, quad in zip("abcd", (VIEW.to_pixels(pose.corners()) for pose in poses), strict=True)
    ]
    spread = photo_of({}, extras=[(np.rot90(face, -1).copy(), pose) for face, pose in zip(faces, poses, strict=True)])
    tile_set = teach_labelled(NOTHING, spread.picture, labels).tile_set
    laid = [(np.rot90(face, -i).copy(), Pose(i % 2 * 1.02, i // 2 * 1.02)) for i, face in enumerate(faces)]
    picture = photo_of({}, extras=laid, seed=2).picture
    read = [(tile.design, tile.turn, tile.tile) for tile in Scanner(tile_set).scan(picture).board.values()]
    assert read == [("a", 0, None), ("b", 1, None), ("c", 2, None), ("d", 3, None)]
    assert list(Scanner().scan(picture).board) == [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_a_click_on_bare_table_is_reported_and_the_rest_is_learnt():
    photo = photo_of(Board.parse("red:>S blue:<S"))
    stray = Label(at=(100, 100), north=(100, 70), design="nothing")
    lesson = teach_labelled(NOTHING, photo.picture, [*labelled(photo), stray])
    assert (lesson.tiles, lesson.missed) == (2, (stray,))


def test_copies_that_are_labelled_differently_are_refused():
    photo = photo_of(Board.parse("red:>S blue:<S"))
    with pytest.raises(InputError, match="labelled both as red:>S and as blue:<S"):
        teach_labelled(NOTHING, photo.picture, [each.model_copy(update={"design": "a"}) for each in labelled(photo)])


def test_with_no_labels_copies_are_grouped_and_read(few):
    assert sorted(design.tile.upright() for design in few.designs) == sorted(tile.upright() for tile in FEW)
    assert [len(design.samples) for design in few.designs] == [2] * 4


def test_a_correction_to_a_design_fixes_every_copy(few):
    head = design_of(few, FEW[0])
    (side,) = head.tile.fragments[0].sides
    corrected = editing.correct(few, head.name, Tile.parse(f"red:<{side.name}"))
    scan = Scanner(corrected).scan(photo_of(Board.parse("red:>S red:>E blue:<N")).picture)
    assert [str(tile.tile) for tile in scan.board.values()] == ["red:<S", "red:<E", "blue:<N"]


def test_a_photo_added_later_adds_new_designs_and_keeps_the_species(few):
    more = [Tile.parse(word) for word in ("red:>S", "blue:ES", "green:>S", "yellow:<S")]
    grown = teach_unlabelled(few, spread_photo(HOUSE, more, room=Room(exposure=0.7, cast=(0.8, 1, 1.1))).picture)
    assert {design.tile.upright() for design in grown.tile_set.designs} == {tile.upright() for tile in FEW + more}
    assert len(design_of(grown.tile_set, FEW[0]).samples) == 3


def test_a_doubtful_design_comes_first_and_is_unsure_until_confirmed(few):
    photo = photo_of({Cell(0, 0): Tile()})
    picture = photo.picture
    doubted = replace(teach_labelled(few, picture, labelled(photo)).tile_set.designs[-1], confidence=0)
    tile_set = editing.understood(replace(few, designs=(*few.designs, doubted)))
    assert editing.doubts_first(tile_set)[0].name == doubted.name
    assert [warning.code for warning in editing.warnings(tile_set)] == ["doubtful_designs"]
    assert Scanner(tile_set).scan(picture).board[Cell(0, 0)].unsure
    assert not Scanner(editing.correct(tile_set, doubted.name, doubted.tile)).scan(picture).board[Cell(0, 0)].unsure


def test_teaching_warns_of_two_species_that_look_alike():
    coats = HOUSE.coats | {"blue": replace(HOUSE.coats["red"], colour=(62, 74, 226))}
    spread = spread_photo(replace(HOUSE, coats=coats), FEW)
    (warning,) = editing.warnings(teach_labelled(NOTHING, spread.picture, labelled(spread)).tile_set)
    assert (warning.code, set(warning.values.values())) == ("species_alike", {"red", "blue"})
    assert editing.warnings(house_set()) == []


def test_renaming_a_species_as_another_joins_them(few):
    assert set(editing.rename_species(few, "blue", "red").species) == {"red", "green", "yellow"}
    with pytest.raises(InputError, match="no species mauve"):
        editing.rename_species(few, "mauve", "red")


@pytest.mark.parametrize("seed", [8, 17])
def test_a_box_taught_in_two_halves_keeps_twins_apart_and_half_a_set_is_no_worse_than_none(seed):
    art, rng = random_art(100 + seed), np.random.default_rng(seed)
    box = list(designs(art.species))
    rng.shuffle(box)
    first, second = (spread_photo(art, half).picture for half in (box[:21], box[21:]))
    half = teach_unlabelled(NOTHING, first).tile_set
    assert len(teach_unlabelled(half, second).tile_set.designs) == len(box)

    photo = photo_of(art=art)
    scan = Scanner(half).scan(photo.picture)
    marks = mark(photo, scan, any_names=True)
    assert len(marks.right) >= len(mark(photo, Scanner().scan(photo.picture), any_names=True).right)
    untaught = [
        seen for cell, seen in marks.found.items() if photo.tiles[cell].upright() in map(Tile.upright, box[21:])
    ]
    assert untaught
    assert all(seen.unsure for seen in untaught)
    assert "unknown_tiles" in codes(scan)


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1], ids=["first page first", "last page first"])
def test_our_own_deck_taught_a_page_a_photo_has_its_own_species_and_no_doubts(order):
    tile_set = NOTHING
    for page in list(pypdfium2.PdfDocument(deck_pdf()))[::order]:
        sheet = np.ascontiguousarray(page.render(scale=2).to_numpy()[..., :3])
        lesson = teach_unlabelled(
            tile_set, Room(cast=(0.8, 0.97, 1.05), exposure=0.9).photograph(sheet, np.random.default_rng(0))
        )
        tile_set = lesson.tile_set
        assert lesson.tiles == 24
    assert set(tile_set.species) == set(HOUSE.species)
    assert sorted(design.tile.upright() for design in tile_set.designs) == sorted(
        map(Tile.upright, designs(HOUSE.species))
    )
    assert editing.warnings(tile_set) == []


@pytest.mark.parametrize("seed", [3, 4])
def test_two_photos_with_no_design_in_common_do_not_turn_one_species_into_another(seed):
    art = replace(random_art(seed), ground=HOUSE.ground)
    box = sorted(designs(art.species), key=str)
    half = teach_unlabelled(NOTHING, spread_photo(art, box[:21]).picture).tile_set
    whole = teach_unlabelled(half, spread_photo(art, box[21:]).picture).tile_set
    assert (len(whole.designs), len(whole.species)) == (len(box), 4)


def test_a_name_that_a_person_gave_stands_when_another_photo_is_added(few):
    more = spread_photo(HOUSE, [Tile.parse(word) for word in ("red:NS", "blue:ES")]).picture
    grown = teach_unlabelled(editing.rename_species(few, "red", "pink"), more).tile_set
    assert set(grown.species) == {"pink", "blue", "green", "yellow"}
    assert design_of(grown, Tile.parse("pink:NS"))


def test_tiles_spread_carelessly_are_each_cut_by_their_own_outline():
    board = {Cell(row - 1, column - 2): FEW[(row + column) % 4] for row, column in np.ndindex(3, 5)}
    photo = photo_of(board, slop=0.08, gap=0.3)
    for found, true in zip(outlines(Pyramid(photo.picture), labelled(photo)), photo.corners.values(), strict=True):
        assert np.abs(found - true).mean() < 0.05 * side_px(true)
