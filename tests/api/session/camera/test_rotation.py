import numpy as np
import pytest

from api.session.storage.data_folder import DataFolder
from api.session.storage.preferences import Preferences
from calibration.settings import GamePlan, Seating
from vision.sources.frame import Orientation

TURNS = [(mirror, rotate) for mirror in (False, True) for rotate in (0, 90, 180, 270)]
MIDDLES = {"bottom": (0.5, 0.95), "left": (0.05, 0.5), "top": (0.5, 0.05), "right": (0.95, 0.5)}


def spot_under(place, orientation):
    """Which pixel of the camera's own picture is shown at these shares of the turned one."""
    shown = Orientation(*orientation).apply(np.arange(121, dtype=np.uint8).reshape(11, 11))
    return shown[int(place[1] * 11), int(place[0] * 11)]


@pytest.mark.parametrize("before", [(False, 0), (True, 90)])
def test_the_play_area_and_the_seats_stay_on_the_same_spots_of_the_table(tmp_path, before):
    preferences, area = Preferences(DataFolder(tmp_path)), [(0.1, 0.2), (0.7, 0.15), (0.4, 0.8)]
    players = [Seating(name="Ala", seat="left"), Seating(name="Bo")]
    preferences.change(mirror=before[0], rotate=before[1], play_area=area, last_game=GamePlan(players=players))
    for after in TURNS:
        preferences.change(mirror=after[0], rotate=after[1])
        ala, bo = preferences.settings.last_game.players
        assert [spot_under(each, after) for each in preferences.settings.play_area] == [
            spot_under(each, before) for each in area
        ]
        assert (spot_under(MIDDLES[ala.seat], after), bo.seat) == (spot_under(MIDDLES["left"], before), None)


def test_playing_again_after_the_picture_was_turned_seats_everyone_where_they_sit(evening):
    def seats(plan):
        return {player["name"]: player["seat"] for player in plan["players"]}

    evening.client.patch("/api/settings", json={"rotate": 90})
    evening.tell("games", players=[{"name": "Ala", "seat": "bottom"}, {"name": "Bo", "seat": "left"}])
    for mirror, rotate in TURNS:
        kept = evening.client.patch("/api/settings", json={"mirror": mirror, "rotate": rotate}).json()["last_game"]
        assert seats(evening.state()["plan"]) == seats(kept)
    evening.client.patch("/api/settings", json={"mirror": False, "rotate": 270})
    evening.tell("end-game")
    assert seats(evening.restart()["plan"]) == {"Ala": "top", "Bo": "right"}
    following = evening.tell("series/next")
    assert seats(following["game"]) == seats(following["plan"]) == {"Ala": "top", "Bo": "right"}
