from unittest.mock import patch

import numpy as np

from api.session.plugin import GAMES
from calibration.settings import GamePlan, Seating
from tests.api import lamps
from tests.api.server import running
from vision.sources.frame import Frame


def test_a_game_that_lives_in_the_tests_is_refereed_undone_resumed_and_exported(tmp_path):
    plan = GamePlan(game="lamps", players=[Seating(name="Ala"), Seating(name="Bo")], rules={"goal": 2})
    with patch.dict(GAMES, lamps=lamps.LampsReferee):
        with running(tmp_path, plan) as client:
            session = client.served.session
            for second, level in enumerate([0, 255, 255, 0, 255]):
                frame = Frame(np.full((4, 4, 3), level, np.uint8), second)
                session.do(lambda frame=frame: session.in_play().see(frame))
            assert client.state()["scores"] == {"Ala": 1, "Bo": 1}
            assert client.tell("undo")["scores"] == {"Ala": 1, "Bo": 0}
            client.tell("redo")
            assert client.tell("lamps/flash")["winners"] == ["Ala"]
            assert client.get("/api/about").json()["games"] == ["robale", "attackboll", "gladiatorerna", "lamps"]
            assert client.get("/static/console/lamps/game.js").is_success
        with running(tmp_path, None) as client:
            assert (client.state()["particulars"], client.state()["plan"]["rules"]) == ({"goal": 2}, {"goal": 2})
            assert client.get("/api/games/current/export?format=sheet").text.endswith("   2     1\nWinner: Ala\n")
