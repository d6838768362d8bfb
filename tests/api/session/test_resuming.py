import random
import signal
import subprocess
import sys
import threading

import httpx2
import pytest

from calibration.settings import GamePlan, Seating
from referee.errors import InputError
from tests.api.server import PATIENCE_S, process, running

PLAYERS = ("--player", "Ala@bottom", "--player", "Bo@top", "--deck", "2000")
KILLS = 8


def plan(*names):
    return GamePlan(players=[Seating(name=name) for name in names])


@pytest.mark.slow
def test_an_unfinished_game_of_the_same_players_is_resumed_and_its_clock_carries_on(tmp_path):
    with running(tmp_path) as client:
        client.lay(0, 0, "red:>E")
        before = client.lay(0, 1, "red:<W")
    with running(tmp_path, plan("Cy", "Di")) as client:
        assert client.served.news == "Started a game of Robale for Cy, Di."
    with running(tmp_path, plan("ala", "BO")) as client:
        assert client.served.news == "Resumed the game of Robale for Ala, Bo."
        after = client.state()
        assert (after["events"], after["notices"][0]["code"]) == (before["events"], "resumed")
        assert after["run"] != before["run"]
        assert client.tell("end-turn")["events"][-1]["t"] >= before["events"][-1]["t"]
    with running(tmp_path, None) as client:
        assert client.state()["game"] == before["game"]
        client.tell("end-game")
    with running(tmp_path) as client:
        assert client.state()["events"] == []


def test_two_copies_cannot_share_a_data_folder(client):
    with pytest.raises(InputError, match="another tableref is using"), running(client.served.session.folder.path):
        pass


def test_unreadable_settings_are_kept_and_do_not_stop_the_evening(tmp_path):
    (tmp_path / "settings.json").write_text('{"rotate": 45}')
    with running(tmp_path) as client:
        (notice,) = client.state()["notices"]
    assert (notice["code"], "rotate" in notice["text"]) == ("settings_unreadable", True)
    assert (tmp_path / "settings-unreadable.json").read_text() == '{"rotate": 45}'


@pytest.mark.slow
def test_killed_at_any_moment_it_comes_back_with_every_announced_event(tmp_path):
    rng, announced = random.Random(0), []
    for _ in range(KILLS + 1):
        with process(tmp_path / "Zażółć gęślą", *PLAYERS) as client:
            state = client.state()
            assert state["events"][: len(announced)] == announced
            assert [notice["code"] for notice in state["notices"]] == (["resumed"] if announced else [])
            announced = client.lay(0, len(state["tiles"]), "-")["events"]
            threading.Timer(rng.uniform(0, 0.15), client.process.kill).start()
            with pytest.raises(httpx2.TransportError):
                while True:
                    announced = client.lay(0, len(announced), "-")["events"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_real_process_plays_on_when_its_files_cannot_grow_and_stops_quietly(tmp_path):
    import resource

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    with process(tmp_path, *PLAYERS, preexec_fn=small_files, stderr=subprocess.PIPE) as client:
        for column in range(30):
            state = client.lay(0, column, "-")
        assert (len(state["tiles"]), [notice["code"] for notice in state["notices"]]) == (30, ["disk_full"])
        client.process.send_signal(signal.SIGTERM)
        _, complaints = client.process.communicate(timeout=PATIENCE_S)
    assert "cannot be saved" in complaints
    assert "Traceback" not in complaints


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_real_process_that_can_write_nothing_still_resumes_its_game(tmp_path):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    with running(tmp_path) as client:
        client.lay(0, 0, "red:>E"), client.lay(0, 1, "red:<W")
    with process(tmp_path, "--player", "Ala", "Bo", preexec_fn=no_room, stderr=subprocess.PIPE) as client:
        state = client.state()
    assert state["scores"] == {"Ala": 2, "Bo": 0}
    assert {"disk_full", "resumed"} <= {notice["code"] for notice in state["notices"]}


def test_a_resumed_game_says_that_it_keeps_its_rules(tmp_path):
    with running(tmp_path) as client:
        client.lay(0, 0, "red:>E")
    with running(tmp_path, plan("Ala", "Bo").model_copy(update={"deck": 40})) as client:
        assert ("add --new" in client.served.news, client.state()["robale"]["deck"]) == (True, 96)
