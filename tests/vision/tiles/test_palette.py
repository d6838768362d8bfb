import numpy as np
import pytest

from vision.tiles.palette import Palette

BGR = {"red": (50, 50, 210), "orange": (40, 135, 235), "green": (70, 170, 70), "blue": (205, 115, 50)}


def named(palette, colour):
    palette.meet([np.array([colour], float)])
    return palette.names(np.array([colour], float))[0][0]


def fragments(names, each=12, light=(1, 1, 1)):
    rng = np.random.default_rng(0)
    colours = np.repeat([BGR[name] for name in names], each, axis=0) * light
    return colours * rng.uniform(0.7, 1.05, (len(colours), 1)) + rng.normal(0, 4, colours.shape)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_as_many_species_are_found_as_there_are_and_get_their_everyday_names(count):
    palette = Palette()
    palette.learn(fragments(list(BGR)[:count]))
    assert set(palette.species) == set(list(BGR)[:count])


def test_a_misread_fragment_does_not_become_a_species_and_is_doubted():
    palette, stray = Palette(), np.array([200.0, 200, 200])
    palette.learn(np.vstack([fragments(BGR), stray]))
    assert set(palette.species) == set(BGR)
    assert named(palette, stray)[1] < 0.85


def test_names_stay_when_the_light_changes():
    palette, lamp = Palette(), (0.7, 0.95, 1.1)
    palette.learn(fragments(BGR))
    palette.learn(fragments(BGR, light=lamp))
    assert [named(palette, np.multiply(colour, lamp))[0] for colour in BGR.values()] == list(BGR)


def test_a_species_first_seen_in_mid_game_is_added():
    palette = Palette({"red": BGR["red"][::-1]})
    assert named(palette, BGR["blue"])[0] == "blue"
    assert list(palette.species) == ["red", "blue"]


def test_on_a_large_board_two_species_that_a_lamp_brings_close_stay_apart():
    colours = fragments(BGR)
    colours[12:24] = colours[:12] * (1, 1.5, 1)
    palette = Palette()
    palette.learn(colours)
    assert len(palette.species) == 4


def test_sheen_on_some_tiles_makes_no_paler_species():
    colours = fragments(["red", "green", "blue"])
    veil = np.tile(np.linspace(0, 0.45, 12), 3)[:, None]
    palette = Palette()
    palette.learn(colours + veil * (255 - colours))
    assert len(palette.species) == 3


@pytest.mark.parametrize("lamp", [(1, 1, 1), (0.62, 0.92, 1.12), (1.12, 1, 0.85)], ids=["white", "warm", "cold"])
def test_colours_are_named_as_they_would_look_in_white_light(lamp):
    box = {"red": (55, 55, 200), "yellow": (60, 205, 225), "green": (65, 190, 135), "blue": (215, 160, 75)}
    for names in (box, ["green", "blue"]):
        palette = Palette()
        palette.learn(np.repeat([box[name] for name in names], 8, axis=0) * lamp * 0.8, white=np.multiply(lamp, 190))
        assert [named(palette, np.multiply(box[name], lamp) * 0.8)[0] for name in names] == list(names)


def test_a_species_that_never_was_gives_up_its_place():
    palette = Palette({name: BGR[name][::-1] for name in ("orange", "green", "blue")} | {"white": (225, 225, 215)})
    palette.learn(fragments(BGR))
    assert set(palette.species) == set(BGR)


def test_one_mismeasured_ground_is_not_taken_for_a_new_lamp_but_several_are():
    ground, off = np.array([90.0, 55, 115]), np.array([90.0, 55, 85])
    once = Palette().gains(np.array([ground] * 6 + [off]), range(7))[-1]
    lasting = Palette().gains(np.array([ground] * 6 + [off] * 3), range(9))[-1]
    assert lasting[2] / lasting[0] == pytest.approx(125 / 95)
    assert once[2] / once[0] == pytest.approx((125 / 95) ** 0.5)
