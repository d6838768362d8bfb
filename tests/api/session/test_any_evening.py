"""Camera facts, taps, repeats, corrections and restarts in any order, for each game, through the real session."""

import itertools
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from api.session.storage.codec import decode
from referee.attackboll.facts import Blind, LaidOut, Pictured, Sighted, Tipped
from referee.attackboll.rules import Basket
from referee.robale.facts import Laid, Lifted, Reread, Sighting
from referee.robale.tiles import Cell, Tile
from tests.api.in_process import Evening
from tests.api.server import fragments

NAMES = ["Ala", "Bo", "Cy"]
OF_THE_RUN = {"run", "notices", "camera", "show"}
OF_UNDOING = {"undone", "can_redo", "next_redo"}
RESULT = ("scores", "over", "winners", "next_undo", "corrections")
PICKS = st.integers(0, 59)
"""Chooses among what the state offers."""


def without(state, keys):
    return {key: value for key, value in state.items() if key not in keys}


def among(options, pick):
    return options[pick % len(options)]


class AnyGame(RuleBasedStateMachine):
    """Every tap is checked: a refusal changes nothing, a repeat changes nothing, and undo and redo are exact."""

    game = ""
    rules_of_game = ()

    @initialize(players=st.integers(2, 3))
    def begin(self, players):
        self.names = NAMES[:players]
        self.evening.begin(self.game, *self.names, **dict(self.rules_of_game))

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.evening = Evening(Path(self.folder.name))
        self.keys = itertools.count()
        self.made, self.calls = [], []

    def teardown(self):
        self.evening.close()
        self.folder.cleanup()

    def state(self):
        return without(self.evening.state(), OF_THE_RUN)

    def entries(self):
        return len(self.evening.session.in_play().saved.rows)

    def send(self, method, path, body, key):
        return self.evening.client.request(method, f"/api/{path}", json=body, headers={"Idempotency-Key": key})

    def tap(self, path, method="POST", **body):
        before, entries = self.state(), self.entries()
        request = (method, path, body or None, f"tap-{next(self.keys)}")
        first = self.send(*request)
        after, written = self.state(), self.entries()
        assert first.status_code < 500
        assert first.is_success or (after, written) == (before, entries)
        again = self.send(*request)
        assert (again.status_code, again.content) == (first.status_code, first.content)
        assert (self.state(), self.entries()) == (after, written)
        if written > entries:
            self.made.append(request)
            if path not in ("undo", "redo") and not (path.endswith("undo") and after["next_redo"]):
                self.undo_and_redo(before, after)

    def undo_and_redo(self, before, after):
        undone = without(self.evening.tell(f"events/{after['next_undo']['id']}/undo"), OF_THE_RUN)
        assert without(undone, OF_UNDOING) == without(before, OF_UNDOING)
        assert undone["next_redo"]["id"] == after["next_undo"]["id"]
        assert without(self.evening.tell("redo"), OF_THE_RUN) == after

    @invariant()
    def calls_only_grow_and_add_up_to_the_scores(self):
        calls, state = list(self.evening.session.in_play().calls.made), self.state()
        assert calls[: len(self.calls)] == self.calls
        self.calls = calls
        is_counting = any(event["type"] == "round" and event["quiet"] for event in state["events"])
        assert is_counting or calls[-1].totals == state["scores"]

    @rule(action=st.sampled_from(["undo", "redo"]))
    def press(self, action):
        self.tap(action)

    @precondition(lambda self: self.made)
    @rule(pick=PICKS)
    def repeat_an_old_tap(self, pick):
        before = self.state(), self.entries()
        assert self.send(*among(self.made, pick)).is_success
        assert (self.state(), self.entries()) == before

    @rule(pick=PICKS)
    def undo_an_old_event(self, pick):
        if events := self.state()["events"]:
            self.tap(f"events/{among(events, pick)['id']}/undo")

    @rule(pick=PICKS)
    def say_that_it_never_happened(self, pick):
        if events := self.state()["events"]:
            self.tap(f"events/{among(events, pick)['id']}", "DELETE")

    @rule(pick=PICKS)
    def say_that_it_happened_after_all(self, pick):
        state = self.state()
        if undone := [each for each in state["undone"] if each["id"] != (state["next_redo"] or {}).get("id")]:
            self.tap(f"events/{among(undone, pick)['id']}/redo")
            assert not self.state()["can_redo"] or self.state() == state

    @rule(times=st.integers(1, 6))
    def undo_some_and_redo_them_while_the_camera_writes(self, times):
        before, undone = self.state(), []
        while len(undone) < times and (entry := self.state()["next_undo"]):
            undone.append(entry["id"])
            self.evening.tell("undo")
            self.camera_goes_on()
        for entry in reversed(undone):
            assert self.state()["next_redo"]["id"] == entry
            self.evening.tell("redo")
            self.camera_goes_on()
        assert [self.state()[key] for key in RESULT] == [before[key] for key in RESULT]

    @rule()
    def restart(self):
        before = self.state()
        assert without(self.evening.restart(), OF_THE_RUN) == before


class Robale(AnyGame):
    game = "robale"
    rules_of_game = (("deck", 19),)
    TILES = st.sampled_from(["red:>E", "red:EW", "red:<W", "red:<W", "blue:<W", "-"])

    def next_cell(self):
        return Cell(0, max((tile["cell"][1] + 1 for tile in self.state()["tiles"]), default=0))

    @rule(notation=TILES, pick=PICKS, unsure=st.booleans())
    def see_a_tile(self, notation, pick, unsure):
        tile, player = Tile.parse(notation), pick % len(self.names)
        self.evening.camera_says(Laid(self.next_cell(), tile, player, Sighting(tile, ()), unsure, player_unsure=unsure))

    def camera_goes_on(self):
        """It looks at a tile again, and finds it as it was."""
        for entry in self.evening.session.in_play().referee.ledger.in_force():
            if isinstance(fact := entry.fact, Laid) and fact.sighting:
                rows = self.evening.session.in_play().saved.rows
                first = next(decode(row.fact, [Laid]) for row in rows if row.id == entry.id)
                return self.evening.camera_says(Reread(entry.id, first.sighting, first.unsure))
        return None

    @rule()
    def see_the_last_tile_go(self):
        self.evening.camera_says(Lifted(Cell(0, self.next_cell().column - 1)))

    @rule(notation=TILES)
    def lay_by_hand(self, notation):
        self.tap("tiles", cell=list(self.next_cell()), fragments=fragments(notation))

    @rule(path=st.sampled_from(["end-turn", "end-turn", "allow", "last-round", "end-game"]))
    def one_call(self, path):
        self.tap(path)

    @rule(pick=PICKS)
    def adjust_or_play_on(self, pick):
        if pick % 2:
            self.tap("last-round", on=False)
        else:
            self.tap("adjust", player=among(self.names, pick // 2), points=pick, reason="tidy")

    @rule(pick=PICKS)
    def answer(self, pick):
        for question in self.state()["questions"][:1]:
            self.tap("answer", question=question["id"], choice=among(question["choices"], pick)["id"])

    @rule(pick=PICKS, change=st.sampled_from([{"player": "Bo"}, {"allowed": True}, {"fragments": []}]))
    def amend(self, pick, change):
        if laid := [event for event in self.state()["events"] if event["type"] == "place"]:
            self.tap(f"events/{among(laid, pick)['id']}/amend", **change)


class Rounds(AnyGame):
    def camera_goes_on(self):
        now = self.evening.session.in_play().now
        self.evening.camera_says(Blind(now, now))

    @rule(balls=st.integers(0, 3), ending=st.sampled_from(["stop", "take-out", "buzzer"]))
    def film_a_round(self, balls, ending):
        if self.evening.client.post("/api/attackboll/round/start").is_success:
            self.see(0)
            self.evening.wait(8)
            self.see(balls)
            self.evening.tell("attackboll/round/stop") if ending == "stop" else self.evening.wait(15)
            self.see(balls)
            self.evening.wait(20)
            if ending == "take-out":
                self.tap("attackboll/round/take-out", basket="left")
                self.evening.camera_says(LaidOut(balls + 1))
                self.tap("attackboll/round/taken-out")

    def see(self, balls):
        now = self.evening.session.in_play().now
        for basket in Basket:
            self.evening.camera_says(Sighted(basket, now, now, (0.0,) * balls + (1.0,)))

    @rule(seconds=st.sampled_from([5, 40]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @rule(play_it_out=st.booleans())
    def start_a_round(self, play_it_out):
        self.tap("attackboll/round/start")
        self.evening.wait(40 if play_it_out else 5)

    @rule(basket=st.sampled_from(Basket), with_picture=st.booleans())
    def see_a_ball(self, basket, with_picture):
        now = self.evening.session.in_play().now
        self.evening.camera_says(Tipped(now - 0.1, 0.03, tuple(0.98 * (each is basket) for each in Basket), 0.01))
        if with_picture:
            self.evening.camera_says(Pictured(), evidence=b"picture")

    @rule(basket=st.sampled_from(Basket), count=st.integers(0, 7))
    def set_a_count(self, basket, count):
        self.tap("attackboll/round/count", basket=basket, count=count)

    @rule()
    def spades_touch(self):
        self.tap("attackboll/round/foul")


class Attackboll(Rounds):
    game = "attackboll"

    @rule()
    def end(self):
        self.tap("end-game")


class Gladiatorerna(Rounds):
    game = "gladiatorerna"
    rules_of_game = (("events", ["duellen", "attackboll", "hinderbanan"]),)

    @staticmethod
    def answers(form, pick):
        return {field["name"]: among(field["options"] or range(4), pick) for field in form["fields"]}

    @rule(pick=PICKS)
    def enter(self, pick):
        match = self.state()["gladiatorerna"]
        if match["current"]:
            form = match["heats"][match["current"] - 1]["form"]
            self.tap("match/steps", heat=match["current"], answers=self.answers(form, pick))

    @rule(pick=PICKS)
    def amend(self, pick):
        if steps := [step for heat in self.state()["gladiatorerna"]["heats"] for step in heat["steps"]]:
            step = among(steps, pick)
            self.tap(f"match/steps/{step['id']}", "PUT", answers=self.answers(step["form"], pick // 3))


@pytest.fixture(autouse=True)
def restarts_take_no_time(monkeypatch):
    monkeypatch.setattr("api.session.game.time", SimpleNamespace(time=lambda: 0.0))


QUICK = settings(max_examples=4, stateful_step_count=20, phases=[Phase.generate])
"""Shrinking a failure takes many minutes, and the steps that led to it are printed anyway."""
GAMES = pytest.mark.parametrize("game", [Robale, Attackboll, Gladiatorerna], ids=lambda game: game.game)


@GAMES
def test_a_repeat_and_a_restart_change_nothing_and_undo_is_exact(game):
    run_state_machine_as_test(game, settings=QUICK)


@GAMES
@pytest.mark.slow
def test_the_same_over_longer_evenings(game):
    run_state_machine_as_test(game, settings=settings(QUICK, max_examples=12, stateful_step_count=40))
