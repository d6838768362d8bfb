"""Robale's referee: writes what the camera and the players tell it."""

from collections.abc import Iterator
from dataclasses import replace
from types import EllipsisType
from typing import Any, get_args

from api.session.calls.claims import Claim
from api.session.calls.languages import Words
from api.session.games.robale.board_camera import BoardCamera
from api.session.games.robale.calls import robale_claims
from api.session.games.robale.last_turn import LastTurn
from api.session.games.robale.stakes import is_worm, mend_of, sheet_of, stakes_of
from api.session.games.robale.state import StateBuilder
from api.session.referee import Demo, GameContext, Referee
from api.session.score_sheet import Sheet
from api.session.table_config import TableConfig
from api.wire.events import EventJson
from api.wire.robale import RobaleState
from api.wire.show import ShowJson
from calibration.settings import GamePlan
from calibration.tiles.builtin import house_set
from referee.ledger import Amend, Entry
from referee.players import Player
from referee.refusal import Refusal
from referee.robale import facts
from referee.robale.crediting import recredited
from referee.robale.facts import Fact, Laid
from referee.robale.game import Game, Written
from referee.robale.questions import questions
from referee.robale.setup import MOST_TILES, Setup
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Outline
from referee.robale.violations import Foul
from simulator.film.demo import DEMO_DECK, DEMO_PLAYERS, demo_source
from vision.sources.frame import Frame

_CHOICES: dict[type, str] = {facts.SpeciesPicked: "pick", facts.LastRoundCalled: "play_on"}


class RobaleReferee(Referee[Setup, Fact, RobaleState]):
    name = "robale"
    order = 1
    setup_type = Setup
    fact_types = get_args(Fact)

    def __init__(self, setup: Setup, context: GameContext) -> None:
        super().__init__(setup, context)
        self.game = Game(setup, self.ledger)
        self.camera = BoardCamera(self.game, context)
        self._last_turn = LastTurn(self.game, context)
        self._state_builder = StateBuilder(self.game, context, self.camera)

    @classmethod
    def set_up(cls, plan: GamePlan) -> Setup:
        return Setup(plan.seated(), plan.deck, plan.dead_ends_allowed, tuple(plan.picked))

    def house_rules(self) -> dict[str, Any]:
        # The species may have been picked, or renamed, in mid-game.
        setup = self.game.judge.setup
        return {"deck": setup.deck, "dead_ends_allowed": setup.dead_ends_allowed, "picked": list(setup.picked)}

    @classmethod
    def demo(cls) -> Demo[Setup]:
        return Demo(demo_source(), Setup(DEMO_PLAYERS, DEMO_DECK), TableConfig(house_set()))

    def record(self, entry: Entry[Written]) -> None:
        fact = entry.fact.fact if isinstance(entry.fact, Amend) else entry.fact
        if getattr(fact, "player", None) not in (None, *range(len(self.setup.players))):
            raise Refusal("no_such_player", f"entry {entry.id} is about somebody who is not playing", name="")
        super().record(entry)

    def is_from_camera(self, fact: object) -> bool:
        match fact:
            case Laid():
                return not fact.tile_confirmed
            case facts.TurnEnded():
                return fact.timed_out
        return isinstance(fact, facts.Lifted | facts.Reread | facts.Recredited | facts.BoardReplaced)

    def recall(self, entry: Entry[Written]) -> None:
        self.record(entry)
        self._last_turn.hear(entry)

    def catch_up(self) -> None:
        self.game.rehear()

    def follow(self, entry: Entry[Written]) -> None:
        self.game.follow(entry)
        self._last_turn.hear(entry)

    def state(self) -> RobaleState:
        state = self._state_builder.state()
        state.ends_in_s = self._last_turn.seconds_left()
        return state

    def claims(self, state: RobaleState) -> Iterator[Claim]:
        return robale_claims(state, self.game.judge)

    def score_sheet(self, words: Words) -> Sheet:
        return Sheet.by_player(self.state().scores, sheet_of(self.game.judge))

    def show(self, state: RobaleState) -> ShowJson:
        judge, called = self.game.judge, {foul.event for foul in state.violations if foul.called}
        newest = [foul for foul in judge.table.fouls() if foul.id in called][-1:]
        return ShowJson(stakes=stakes_of(judge), mends=[mend for foul in newest if (mend := mend_of(judge, foul))])

    def public_outlines(self) -> list[Outline]:
        """Only the board, since the tiles in the players' hands lie in the picture too."""
        table = self.game.judge.table
        return [outline for cell in table.accepted | table.lying if (outline := self.camera.outline(cell))]

    def worm_lengths(self) -> dict[str, list[int]]:
        worms = list(filter(is_worm, sheet_of(self.game.judge)))
        return {each.name: [line.points for line in worms if line.player == each.name] for each in self.setup.players}

    def unlisted(self) -> list[EventJson]:
        return [EventJson(id=each.id, t=round(each.t, 3), type=_CHOICES[type(each.fact)]) for each in self.game.choices]

    def check_redo(self, entry_id: int) -> None:
        fact = next((entry.fact for entry in self.ledger.undone() if entry.id == entry_id), None)
        if isinstance(fact, Laid) and fact.cell in self.game.judge.table.lying:
            later = (entry.fact for entry in self.ledger.in_force() if entry.id > entry_id)
            if not any(isinstance(each, facts.Lifted) and each.cell == fact.cell for each in later):
                raise Refusal("cell_taken", "that cell already holds a tile: amend that one instead")

    def see(self, frame: Frame) -> None:
        self.camera.see(frame)

    def refit(self, *, new_camera: bool) -> None:
        self.camera.refit(new_camera=new_camera)

    def put_away(self) -> None:
        self.camera.learn()

    def tick(self) -> None:
        self.camera.tick()
        self._last_turn.tick()
        if self._state_builder.grace_has_run_out():
            self.context.changed()

    def end_turn(self, name: str | None = None) -> None:
        """With no tile laid, that is a pass. Ending a turn that has already ended does nothing."""
        turns = self._in_play().judge.turns
        player = turns.current.player if name is None else self._index(name)
        if player == turns.newest.player and turns.newest.is_finished:
            return
        if player != turns.current.player and turns.order_known:
            name = self.setup.players[turns.current.player].name
            raise Refusal("not_their_turn", f"it is {name}'s turn", player=name)
        self.context.write(facts.TurnEnded(player))

    def lay(self, cell: Cell, tile: Tile, name: str | None = None, before: int | None = None) -> None:
        """Enter a tile that the camera has not seen. If a later one was flagged for lack of it, it goes before that."""
        table = self.game.judge.table
        if cell in table.lying:
            raise Refusal("cell_taken", "that cell already holds a tile: amend that one instead")
        if len(table.lying) >= MOST_TILES:
            raise Refusal("board_full", f"a board holds at most {MOST_TILES} tiles", most=MOST_TILES)
        if before is not None:
            self.ledger.standing(before)
        beside = [table.lying[near].ruling for near in cell.neighbours() if near in table.lying]
        adrift = [each.id for each in beside if any(fault.kind is Foul.NOT_TOUCHING for fault in each.violations)]
        player = None if name is None else self._index(name)
        fact = Laid(cell, tile, player, tile_confirmed=True, player_confirmed=name is not None)
        self.context.write(
            replace(fact, before=before or min(adrift, default=None)), evidence=self.camera.evidence(cell)
        )
        self.camera.tile_entered()

    def take_in(self) -> None:
        """Enter the tiles that the camera sees at the board, and the record lacks."""
        self.camera.take_in()

    def amend(
        self,
        entry_id: int,
        *,
        tile: Tile | None = None,
        name: str | None = None,
        allowed: bool | EllipsisType | None = ...,
    ) -> None:
        """Change what is given. `allowed=None` leaves the verdict to the rules again."""
        fact = self.ledger.standing(entry_id)
        changes: dict[str, Any] = {}
        if tile is not None:
            changes |= {"tile": tile, "unsure": False, "tile_confirmed": True, "answered": None}
        if name is not None:
            changes |= {"player": self._index(name)}
            changes |= (
                {"player_unsure": False, "player_confirmed": True, "found": False} if isinstance(fact, Laid) else {}
            )
        if allowed is not ...:
            changes |= {"allowed": allowed}
        if not changes or not changes.keys() <= vars(fact).keys():
            raise Refusal("cannot_amend", f"event {entry_id} cannot be amended in that way", id=entry_id)
        wanted = replace(fact, **changes)
        if name is not None and isinstance(wanted, Laid):
            wanted = recredited(self.game, entry_id, wanted)
        self.context.write(Amend(entry_id, wanted))

    def allow_newest_foul(self) -> None:
        fouls = self.game.judge.table.fouls()
        if not fouls:
            raise Refusal("no_foul", "there is no foul to allow")
        self.amend(fouls[-1].id, allowed=True)

    def answer(self, asked: str | None, choice: str) -> None:
        """`choice` is a choice's id. Without `asked` it answers the newest question."""
        question = next((each for each in questions(self.game.judge) if asked in (None, each.id)), None)
        if question is None:
            raise Refusal("no_such_question", "that question is no longer open")
        chosen = next((each for each in question.choices if each.id == choice), None)
        if chosen is None:
            options = ", ".join(each.id for each in question.choices)
            raise Refusal(
                "no_such_choice", f"that is not an answer to this question: choose {options}", options=options
            )
        first = None
        for fact in chosen.comes_to:
            if isinstance(fact, Amend) and isinstance(fact.fact, Laid) and chosen.player is not None:
                fact = Amend(fact.target, recredited(self.game, fact.target, fact.fact))
            elif fact == facts.LastRoundCalled(on=False):
                fact = facts.LastRoundCalled(on=False, for_now=True)
            # One tap, so one Undo takes it all back.
            written = self.context.write(replace(fact, along_with=first) if isinstance(fact, Amend) else fact)
            first = first or written

    def adjust(self, name: str, points: int, reason: str) -> None:
        self.context.write(facts.Adjusted(self._index(name), points, reason))

    def call_last_round(self, *, on: bool) -> None:
        if on and self._in_play().judge.turns.in_last_round:
            raise Refusal("last_round_already", "the last round has already begun")
        self.context.write(facts.LastRoundCalled(on, for_now=not on))

    def pick_species(self, species: tuple[str, ...]) -> None:
        self.context.write(facts.SpeciesPicked(replace(self.setup, picked=species).picked))

    def rename_species(self, old: str, new: str) -> None:
        self.context.write(facts.SpeciesRenamed(old, new))

    def end_game(self) -> None:
        self._in_play()
        self.context.write(facts.GameEnded())

    def _in_play(self) -> Game:
        if self.game.judge.is_over:
            raise Refusal("game_over", "the game is over: undo its end, or start a new one")
        return self.game

    def _index(self, name: str) -> int:
        names = [player.name.casefold() for player in self.setup.players]
        wanted = Player(name).name.casefold()
        if wanted not in names:
            raise Refusal("no_such_player", f"nobody called {name} is playing", name=name)
        return names.index(wanted)
