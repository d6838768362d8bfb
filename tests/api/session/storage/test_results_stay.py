"""What was announced of a game stays, whatever becomes of the weights. Only a person changes it."""

import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest

from api.session.game import GameSession
from api.session.storage import codec
from api.session.storage.journal import Journal
from api.session.storage.saved_game import Row, SavedGame
from referee.attackboll.facts import Counted, LaidOut
from referee.attackboll.weights import Weights
from referee.ledger import Amend, Redo, Undo
from referee.players import Player
from referee.robale import game as robale
from referee.robale.facts import Adjusted, Laid, Sighting, SpeciesPicked
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile
from tests.api.in_process import Evening
from tests.referee.attackboll.rounds import LEFT, MIDDLE, RIGHT, entry, view

SAMPLES = Path(__file__).parents[3] / "samples"
OTHER_WEIGHTS = Weights(*[0.99] * len(fields(Weights)))
AS_THE_RELEASES_GAVE = {
    "journal-1-rounds.sql": {"d6dfc7eaedfe": [2, 4], "539b98011961": [4, 24], "32625d1596be": [4, 2]},
    "journal-2-rounds.sql": {"24fdf7c4ad04": [8, 4], "9b073789fefb": [14, 16]},
    "journal-3-rounds.sql": {"f02f0ebac74a": [8, 0]},
}
"""Each sample was written by its release, from made-up views."""


@pytest.fixture
def change_weights(monkeypatch):
    return lambda: monkeypatch.setattr("referee.attackboll.round.FITTED", OTHER_WEIGHTS)


def film_round(evening, balls, *, stop=False):
    def see(*facts):
        for _, fact in facts:
            evening.camera_says(fact)

    def now():
        return evening.session.in_play().now

    def all_baskets(count):
        return [view(now(), count * (each is LEFT), basket=each, changed=False) for each in (LEFT, MIDDLE, RIGHT)]

    evening.tell("attackboll/round/start")
    see(*all_baskets(0))
    evening.wait(4)
    for ball in range(1, balls + 1):
        see(entry(now()), view(now() + 0.3, ball, fresh=1))
        evening.wait(0.5)
    evening.tell("attackboll/round/stop") if stop else evening.wait(19 - balls / 2)
    see(*all_baskets(balls))
    return evening.wait(30)


def everywhere(evening, game):
    """The scores in the list of games, the export and the viewer, and on the table."""
    listed = next(each for each in evening.client.get("/api/games").json()["games"] if each["id"] == game)
    others = [evening.client.get(f"/api/games/{game}/{path}").json() for path in ("export", "view")]
    return [list(each["scores"].values()) for each in (listed, *others, evening.tell(f"games/{game}/reopen"))]


def test_other_weights_change_no_result_and_a_person_changes_only_the_basket_that_they_name(evening, change_weights):
    game = evening.begin("attackboll", "Ala", "Bo")["game"]["id"]
    film_round(evening, 2), film_round(evening, 3)
    calls = evening.tell("end-game")["show"]["calls"]
    evening.tell("leave")
    change_weights()
    assert everywhere(evening, game) == [[4, 6]] * 4
    assert evening.state()["show"]["calls"] == calls
    assert evening.session.in_play().referee.judge.round.count().tallies[LEFT].count != 3, "the weights matter"
    assert evening.tell("attackboll/round/count", basket="middle", count=1)["scores"] == {"Ala": 4, "Bo": 10}


@pytest.mark.parametrize("sample", AS_THE_RELEASES_GAVE)
def test_stored_games_open_with_the_scores_that_their_release_gave(sample, tmp_path, change_weights):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database:
        database.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
    change_weights()
    with closing(Evening(tmp_path)) as evening:
        for game, scores in AS_THE_RELEASES_GAVE[sample].items():
            assert everywhere(evening, game) == [scores] * 4
            made = evening.session.in_play().calls
            assert (made.made[-1].n, evening.state()["notices"]) == (made.inherited, [])
            stored = [row.fact for row in evening.session.journal.read(game).rows]
            assert sum(Counted.__name__ in fact for fact in stored) == len(evening.state()["attackboll"]["rounds"])


def test_a_round_that_the_next_one_cut_short_is_counted_as_it_stood(evening):
    evening.begin("attackboll", "Ala", "Bo")
    evening.tell("attackboll/round/start"), evening.wait(4)
    evening.camera_says(view(4, 1, fresh=1)[1])
    assert evening.wait(20)["attackboll"]["round"]["phase"] == "counting"
    state = evening.tell("attackboll/round/start")
    assert (state["attackboll"]["rounds"][0]["phase"], state["show"]["calls"][-1]["totals"]) == (
        "done",
        state["scores"],
    )


@pytest.mark.parametrize("game", ["attackboll", "gladiatorerna"])
def test_undoing_past_a_stop_and_a_taking_out_costs_nothing_though_the_camera_writes(evening, game):
    evening.begin(game, "Ala", "Bo", **{"events": ["attackboll"]} if game == "gladiatorerna" else {})
    film_round(evening, 2, stop=True)
    evening.tell("attackboll/round/take-out", basket="middle")
    evening.camera_says(LaidOut(3))
    counts = evening.tell("attackboll/round/taken-out")["attackboll"]["round"]["counts"]
    if game == "gladiatorerna":
        evening.enter(**counts)
        before, presses = evening.enter(left=1, middle=0, right=0), 6
    else:
        before, presses = evening.tell("end-game"), 5
    assert (before["scores"]["Ala"], before["winners"]) == (16, ["Ala"])
    entries = len(evening.session.in_play().saved.rows)
    for press in ["undo"] * presses + ["redo"] * presses:
        evening.tell(press)
        evening.camera_says(LaidOut(1))
        evening.wait(10)
    after = evening.state()
    assert len(evening.session.in_play().saved.rows) > entries + 4 * presses, "the round that ran on was counted too"
    assert [after[key] for key in ("scores", "winners", "events")] == [
        before[k] for k in ("scores", "winners", "events")
    ]
    assert after["attackboll"]["rounds"] == before["attackboll"]["rounds"]


@pytest.mark.parametrize("struck", [2, 3], ids=["an old one", "the newest"])
def test_undo_brings_back_what_never_happened_also_after_a_restart(evening, struck):
    evening.begin("robale", "Ala", "Bo")
    evening.lay(0, 0, "red:>E"), evening.lay(0, 1, "red:<W")
    whole = evening.lay(1, 0, "-")["events"]
    without = evening.client.delete(f"/api/events/{struck}").json()
    assert (len(without["events"]), without["next_undo"]["pick"], without["can_redo"]) == (2, "struck", False)
    evening.restart()
    assert evening.tell("undo")["events"] == whole
    assert evening.tell("redo")["events"] == without["events"]


def test_redo_passes_over_a_tile_whose_cell_the_camera_has_filled(evening):
    evening.begin("robale", "Ala", "Bo")
    evening.lay(0, 0, "red:>E"), evening.lay(0, 1, "red:EW"), evening.tell("adjust", player="Bo", points=3, reason="x")
    evening.tell("undo"), evening.tell("undo")
    evening.camera_says(Laid(Cell(0, 1), Tile.parse("red:<W")))
    assert evening.tell("redo")["scores"] == {"Ala": 2, "Bo": 3}


def stored(*facts):
    rows = [Row(number, 0.0, codec.encode(fact)) for number, fact in enumerate(facts, start=1)]
    return SavedGame("robale", codec.encode(Setup((Player("Ala"), Player("Bo")))), rows=rows)


@pytest.mark.parametrize(("confidence", "verdict"), [(0.979, "questioned"), (0.98, "foul")])
def test_how_sure_a_stored_tile_must_be_for_a_foul_is_part_of_the_format(confidence, verdict):
    head, other = Tile.parse("red:>E"), Tile.parse("red:>W")
    game = stored(Laid(Cell(0, 0), head), Laid(Cell(0, 1), other, sighting=Sighting(other, (), confidence)))
    assert GameSession(game).state().events[-1].verdict == verdict


def test_opening_a_game_judges_it_no_more_often_for_its_corrections(monkeypatch):
    judged, times = robale.judged, []
    monkeypatch.setattr(robale, "judged", lambda *given: times.append(1) or judged(*given))
    game = stored(Adjusted(0, 1, "x"), *[Undo(1), Redo(1), Amend(1, Adjusted(0, 2, "x"))] * 50)
    assert (GameSession(game).state().scores["Ala"], len(times)) == (2, 2)


def test_an_entry_that_only_the_judge_stumbles_on_is_passed_over():
    game_session = GameSession(stored(Adjusted(0, 1, "x"), SpeciesPicked(("red",))))
    assert (game_session.unreadable, game_session.state().scores["Ala"]) == (1, 1)


def test_the_players_table_reads_no_game_that_has_a_stored_result_and_stores_those_that_lack_one(evening, monkeypatch):
    evening.begin("robale", "Ala", "Bo")
    evening.tell("worms", player="Bo", length=7), evening.tell("end-game"), evening.tell("leave")
    with closing(sqlite3.connect(evening.folder.journal)) as database, database:
        database.execute("DELETE FROM notes WHERE key = 'summary'")
    table = evening.client.get("/api/players").json()
    assert [(each["name"], each["won"], each["longest_worm"]) for each in table["players"]] == [
        ("Bo", 1, 7),
        ("Ala", 0, None),
    ]
    monkeypatch.delattr(Journal, "read")
    assert evening.client.get("/api/players").json() == table
    assert evening.client.get("/api/games").json()["games"][0]["winners"] == ["Bo"]


def test_a_past_round_whose_stop_is_undone_is_counted_and_gets_its_own_count_back_with_redo(evening):
    game = evening.begin("attackboll", "Ala")["game"]["id"]
    before = film_round(evening, 2, stop=True)["attackboll"]["rounds"]
    evening.tell("leave")
    (ran_on,) = evening.tell(f"undo?game={game}")["attackboll"]["rounds"]
    assert (ran_on["phase"], ran_on["ending"], bool(ran_on["unsure"])) == ("done", "time", True)
    assert evening.tell(f"redo?game={game}")["attackboll"]["rounds"] == before
