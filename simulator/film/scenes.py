"""What happens at a table, a short scene each. `SCENES` has them all, by name."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from referee.players import Seat
from referee.robale.tiles import Cell
from simulator.film import troubles
from simulator.film.camera import Camera
from simulator.film.script import Move, Script
from simulator.film.setting import Mug, Piece
from simulator.film.stage import VIEW, Stage
from simulator.laying import Pose
from simulator.room import Room

_LAMP = Room(seed=3, exposure=0.72, cast=(0.74, 0.98, 1.2), uneven=0.1)


def one_tile_turns_and_a_pass(stage: Stage) -> None:
    stage.seat([Seat.BOTTOM, Seat.LEFT, Seat.TOP, Seat.RIGHT])
    stage.lay(0, 0, 0, "a:>E")
    stage.lay(0, 0, 1, "a:EW")
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(3, 1, 0, "b:>E")
    stage.lay(0, 1, 1, "b:<W")


def two_on_one_side(stage: Stage) -> None:
    stage.seat([Seat.BOTTOM, Seat.BOTTOM], along=(-0.3, 0.3))
    _one_tile_each(stage)


def no_seats_given(stage: Stage) -> None:
    stage.seat([Seat.LEFT, Seat.RIGHT], told=False)
    _one_tile_each(stage)


def two_tiles_in_one_reach(stage: Stage) -> None:
    stage.open()
    stage.script.lay(stage.actors[1], {Cell(0, 2): stage.tile("a:EW"), Cell(0, 3): stage.tile("a:<W")})


def a_third_tile(stage: Stage) -> None:
    stage.open()
    stage.lay(0, 0, 2, "a:<W")


def out_of_turn(stage: Stage) -> None:
    stage.seat([Seat.BOTTOM, Seat.LEFT, Seat.RIGHT])
    stage.open()
    stage.lay(2, 0, 2, "a:<W")


def the_next_arm_enters_before_the_last_has_left(stage: Stage) -> None:
    stage.open()
    stage.script.pause_s = -0.3
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(0, 1, 1, "b:<W")
    stage.script.wait(1)


def hands_rest_on_the_table(stage: Stage) -> None:
    stage.script.rest_hand(stage.actors[1], stage.script.on_table(0.15, 0.3), 9)
    stage.script.rest_hand(stage.actors[0], stage.script.on_table(0.85, 0.72), 30, fidget=0.06)
    _finish_a_worm(stage)


def a_tile_tried_and_withdrawn(stage: Stage) -> None:
    stage.open()
    stage.script.try_out(stage.actors[1], Cell(0, 2), stage.tile("c:<W"), hold_s=2)
    stage.lay(1, 0, 2, "a:<W")


def an_illegal_tile_taken_back(stage: Stage) -> None:
    stage.open()
    stage.lay(1, 0, 2, "c:<W")
    stage.lay(1, 0, 2, None)
    stage.lay(1, 2, 1, "c:>E")
    stage.lay(1, 2, 1, None)
    stage.lay(1, 0, 2, "a:<W")


def an_illegal_tile_turned_to_fit(stage: Stage) -> None:
    stage.open()
    stage.lay(1, 0, 2, "a:<N")
    stage.lay(1, 0, 2, "a:<W")


def a_turns_tile_taken_back_with_its_points(stage: Stage) -> None:
    _finish_a_worm(stage)
    stage.lay(1, 0, 2, None)


def an_accepted_tile_removed_swapped_and_restored(stage: Stage) -> None:
    _finish_a_worm(stage)
    stage.lay(1, 1, 0, None)
    stage.lay(1, 1, 0, "c:<E")
    stage.lay(1, 1, 0, "b:>E")


def an_accepted_tile_turned_then_moved(stage: Stage) -> None:
    _finish_a_worm(stage)
    stage.lay(1, 1, 0, "b:>S")
    stage.lay(1, 1, 0, None)
    stage.lay(1, -1, 1, "b:>N")


def own_tiles_lie_nearby(stage: Stage) -> None:
    """One of them is drawn and put down just a cell away from the board, in line with it."""
    stage.script.set_out({f"own {n}": Piece(stage.tile("c:NS"), Pose(4.12, 1.06 * n, 0)) for n in (-2, -1, 1)})
    stage.script.set_out({"stack": Piece(None, Pose(-3.5, -2, 25))})
    _finish_a_worm(stage)
    stage.script.put(stage.actors[1], "drawn", Piece(stage.tile("d:>N"), Pose(4.12, 0, 0)))
    stage.script.set_out({"stack": None})
    stage.lay(0, 1, 1, "b:<W")


def a_tile_is_drawn_into_a_row_with_gaps(stage: Stage) -> None:
    stage.script.set_out({f"own {n}": Piece(stage.tile("c:NS"), Pose(4.12, 1.06 * n, 0)) for n in (-2, 2)})
    _finish_a_worm(stage)
    stage.script.put(stage.actors[1], "drawn", Piece(stage.tile("d:>N"), Pose(4.12, 0, 0)))
    stage.lay(0, 1, 1, "b:<W")


def a_tile_is_laid_apart_near_a_players_row(stage: Stage) -> None:
    stage.script.set_out({f"own {n}": Piece(stage.tile("c:NS"), Pose(5.1, 1.06 * n, 0)) for n in range(-2, 3)})
    stage.open()
    stage.lay(1, 0, 3, "d:>N")


def a_mug_hides_part_of_the_board(stage: Stage) -> None:
    stage.open()
    stage.script.move_mugs(stage.actors[0], Mug(stage.script.place_of(Cell(0, 0)) - 0.2 + 0.5j))
    stage.lay(1, 0, 2, "a:<W")
    stage.script.move_mugs(stage.actors[0])
    stage.lay(0, 1, 1, "b:<W")


def a_hand_of_the_tables_colour(stage: Stage) -> None:
    """Only the sleeve stands out, and the hand where it covers tiles."""
    stage.seat([Seat.LEFT, Seat.RIGHT])
    stage.actors[1] = replace(stage.actors[1], skin=stage.table_colour(), cuff=6)
    stage.lay(0, 0, 0, "a:>E")
    stage.lay(0, 0, 1, "a:EW")
    stage.lay(1, 0, -1, "b:<W")
    stage.lay(1, 0, -2, "b:>E")


def a_neighbour_is_nudged(stage: Stage) -> None:
    stage.open()
    stage.script.put(stage.actors[1], Cell(1, 0), Piece(stage.tile("b:>E"), Pose(-0.12, 1.17, 6)))
    stage.lay(1, 1, 1, "b:<W")


def a_tile_is_set_down_askew(stage: Stage) -> None:
    stage.open()
    stage.script.put(stage.actors[1], "askew", Piece(stage.tile("a:<W"), Pose(2.25, 0, 35)))


def the_board_is_slid(stage: Stage) -> None:
    stage.open()
    stage.script.slide_board(stage.actors[1], 1.03 - 1.1j)
    stage.script.wait(1)
    stage.lay(1, 0, 2, "a:<W")


def the_board_grows_out_of_the_picture(stage: Stage) -> None:
    """The last tile of a column is cut by the picture's edge. The game goes on."""
    stage.script = Script(replace(VIEW, centre=(1, 0.08)), seed=stage.script.seed)
    column = {Cell(row, 0): stage.tile("c:NS") for row in range(-1, 4)}
    stage.script.set_board(column | {Cell(0, 1): stage.tile("a:>E")})
    stage.script.wait(0.5)
    stage.lay(0, 4, 0, "c:NS")
    stage.script.wait(3)
    stage.lay(1, 0, 2, "a:<W")


def the_camera_is_bumped(stage: Stage) -> None:
    _finish_a_worm(stage, lambda: stage.script.aim(replace(VIEW, centre=(1.4, 0.1), roll_deg=7)))


def the_camera_is_re_aimed(stage: Stage) -> None:
    view = replace(VIEW, centre=(0, 1), roll_deg=-35, tilt_deg=25, tile_px=58)
    _finish_a_worm(stage, lambda: stage.script.aim(view, over_s=1.0))


def the_lamp_is_switched_on(stage: Stage) -> None:
    _finish_a_worm(stage, lambda: stage.script.relight(_LAMP))


def exposure_and_focus_hunt(stage: Stage) -> None:
    rooms = [Room(exposure=1.35, blur_px=2.5), Room(exposure=0.6, blur_px=4), Room(exposure=0.85, blur_px=1.6), Room()]
    _finish_a_worm(stage, lambda: stage.script.relight(*rooms, each_s=0.6))


def a_shadow_sweeps_the_board(stage: Stage) -> None:
    rooms = [Room(seed=seed, shadow=0.4) for seed in (1, 2, 3)]
    _finish_a_worm(stage, lambda: stage.script.relight(*rooms, each_s=0.5))


def the_camera_trembles(stage: Stage) -> None:
    stage.camera = Camera(tremble_px=3)
    _finish_a_worm(stage)


def the_lamp_flickers(stage: Stage) -> None:
    stage.camera = Camera(flicker=0.12)
    _finish_a_worm(stage)


def five_frames_a_second(stage: Stage) -> None:
    stage.camera = Camera(fps=5)
    _finish_a_worm(stage)


def the_camera_is_unplugged(stage: Stage) -> None:
    """It comes back at another size, after the second player's whole turn."""
    stage.open()
    stage.script.plug(plugged_in=False)
    stage.lay(1, 0, 2, "a:EW")
    stage.lay(1, 0, 3, "a:<W")
    stage.script.plug(plugged_in=True, view=replace(VIEW, size=(800, 600), tile_px=60))
    stage.script.wait(0.5)
    stage.lay(0, 1, 1, "b:<W")


def the_picture_goes_black_then_blank_then_blurred(stage: Stage) -> None:
    stage.open()
    for trouble in (troubles.black, troubles.card, troubles.lights_out, troubles.defocus):
        stage.script.trouble(trouble, for_s=2)
    stage.lay(1, 0, 2, "a:<W")


def a_tile_is_laid_in_night_mode(stage: Stage) -> None:
    stage.open()
    stage.script.trouble(troubles.night_mode)
    stage.lay(1, 0, 2, "a:<W")
    stage.script.wait(1)
    stage.script.clear_troubles()
    stage.script.wait(2)


def the_picture_is_mirrored(stage: Stage) -> None:
    """Of three players, only the arm can say that the second has passed."""
    stage.seat([Seat.BOTTOM, Seat.LEFT, Seat.RIGHT])
    stage.open()
    stage.script.trouble(troubles.mirrored)
    stage.script.wait(1)
    stage.lay(1, 0, 2, "a:<W+c:NE")
    stage.lay(2, 1, 1, "b:<W")


def the_picture_is_turned_and_zoomed(stage: Stage) -> None:
    stage.open()
    stage.script.trouble(troubles.zoomed(1.25), troubles.turned(3))
    stage.script.wait(1)
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(0, 1, 1, "b:<W")


def bands_roll_down_the_picture(stage: Stage) -> None:
    stage.script.trouble(troubles.bands(0.3))
    _finish_a_worm(stage)


def a_tile_is_a_blur_while_the_next_is_laid_beyond_it(stage: Stage) -> None:
    stage.open()
    place = stage.script.place_of(Cell(0, 2))
    stage.script.trouble(troubles.smear(VIEW.to_pixels(np.array([place.real, place.imag])), 25))
    stage.lay(1, 0, 2, "a:EW")
    stage.lay(0, 0, 3, "a:<W")
    stage.script.clear_troubles()
    stage.script.wait(3)


def a_sleeve_of_the_tables_colour_lies_across_the_board(stage: Stage) -> None:
    stage.seat([Seat.RIGHT, Seat.LEFT])
    stage.actors[1] = replace(stage.actors[1], sleeve=stage.table_colour(), cuff=3.4)
    stage.open()
    stage.script.try_out(stage.actors[1], Cell(0, 5), None, hold_s=4)
    stage.lay(1, 0, 2, "a:<W")


def a_tile_is_taken_back_beside_a_fidgeting_hand(stage: Stage) -> None:
    stage.seat([Seat.LEFT, Seat.RIGHT])
    stage.open()
    stage.lay(1, 0, 2, "c:<W")
    resting = replace(stage.actors[1], shoulder=2.5 + 12j)
    stage.script.rest_hand(resting, 2.5 + 2j, 12, fidget=0.08)
    stage.lay(1, 0, 2, None)
    stage.script.wait(2)


def a_mug_hides_one_of_a_tiles_two_fragments(stage: Stage) -> None:
    texts = {(0, 0): "a:>E", (0, 1): "a:EW", (0, 2): "a:<W+b:>E", (0, 3): "b:EW", (1, 0): "c:>E", (1, 1): "c:<W"}
    stage.script.set_board({Cell(*cell): stage.tile(text) for cell, text in texts.items()})
    stage.script.wait(0.5)
    stage.script.move_mugs(stage.actors[1], Mug(3.2 + 0j))
    stage.script.wait(1)
    stage.script.move_mugs(stage.actors[0])


def a_tile_lies_crooked_on_its_cell(stage: Stage) -> None:
    stage.open()
    stage.script.put(stage.actors[1], Cell(0, 2), Piece(stage.tile("a:EW"), Pose(2.2, 0.05, 25)))
    stage.script.moves.append(Move(stage.script.t, Cell(0, 2), stage.tile("a:EW"), stage.actors[1]))
    stage.lay(1, 1, 1, "b:<W")


def the_starting_tile_is_changed(stage: Stage) -> None:
    stage.lay(0, 0, 0, "c:NS")
    stage.lay(0, 0, 0, None)
    stage.open()


def joined_midway(stage: Stage) -> None:
    texts = {(0, 0): "a:>E", (0, 1): "a:EW", (1, 0): "b:>E", (1, 1): "b:<W"}
    stage.script.set_board({Cell(*cell): stage.tile(text) for cell, text in texts.items()})
    stage.script.wait(0.5)
    stage.lay(1, 0, 2, "a:<W")


def the_stack_runs_out(stage: Stage) -> None:
    stage.setup = replace(stage.setup, deck=12)
    stage.open()
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(0, 1, 1, "b:EW")
    stage.lay(0, 1, 2, "b:<W")


def the_stack_runs_out_in_the_advanced_game(stage: Stage) -> None:
    stage.setup = replace(stage.setup, picked=tuple(stage.art.species[:2]))
    the_stack_runs_out(stage)


def _one_tile_each(stage: Stage) -> None:
    stage.open()
    stage.lay(1, 0, 2, "a:EW")
    stage.lay(0, 1, 1, "b:<W")
    stage.lay(1, 0, 3, "a:<W")


def _finish_a_worm(stage: Stage, first: Callable[[], None] = lambda: None) -> None:
    stage.open()
    first()
    stage.lay(1, 0, 2, "a:<W")


SCENES: dict[str, Callable[[Stage], None]] = {
    name: scene
    for name, scene in dict(globals()).items()
    if getattr(scene, "__module__", None) == __name__ and not name.startswith("_")
}
