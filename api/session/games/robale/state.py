"""How a game of Robale stands, in the shapes of the API."""

from dataclasses import replace

from api.session.calls.languages import Words, message
from api.session.games.robale.board_camera import BoardCamera
from api.session.games.robale.stakes import score_json, sheet_of
from api.session.referee import GameContext
from api.wire.base import Message
from api.wire.events import AskedPieceJson, ChoiceJson, EventJson, QuestionJson
from api.wire.robale import FoulJson, OutlineJson, RobaleJson, RobaleState
from api.wire.scan import advice_json
from api.wire.tiles import TileJson, ViolationJson, WormJson, fragments_of, rounded
from referee.ledger import Entry
from referee.robale import facts
from referee.robale.game import Game
from referee.robale.grace import quiet_rulings
from referee.robale.questions import Asking, Question, questions
from referee.robale.rulings import Happening, Ruling, Verdict
from referee.robale.setup import SPECIES_EACH
from referee.robale.turns import Breach
from vision.board.evidence import side_in_evidence

_HAPPENINGS: dict[type, Happening] = {
    facts.Laid: Happening.PLACE,
    facts.Lifted: Happening.REMOVE,
    facts.TurnEnded: Happening.END_TURN,
    facts.Adjusted: Happening.ADJUST,
    facts.LastRoundCalled: Happening.LAST_ROUND,
    facts.GameEnded: Happening.END,
}

_BREACHES = {
    Breach.THIRD_TILE: "this is a third tile in one turn",
    Breach.OUT_OF_TURN: "this tile was laid out of turn",
    Breach.AFTER_END: "this tile was laid after the end of the game",
    Breach.REMOVED: "a tile that was already played has been taken away",
    Breach.MOVED: "a tile that was already played has been moved",
    Breach.TURNED: "a tile that was already played has been turned",
    Breach.SWAPPED: "a tile that was already played has been swapped for another",
    Breach.REFUSED: "this tile was not allowed",
}


class StateBuilder:
    """Keeps the events that it has shaped, so that the state costs little more at the last tile than at the first."""

    def __init__(self, game: Game, context: GameContext, camera: BoardCamera) -> None:
        self._game = game
        self._context = context
        self._camera = camera
        self._shaped: dict[tuple[int, Happening], tuple[Ruling, EventJson]] = {}
        self._next_call_t = float("inf")

    def grace_has_run_out(self) -> bool:
        """Whether a foul that the last state kept quiet is now due to be called."""
        return self._context.now >= self._next_call_t

    def state(self) -> RobaleState:
        judge, frame = self._game.judge, self._context.frame
        # A photo shows a finished turn.
        grace_s = 0 if frame and frame.is_turn else self._context.config.grace_s
        table, fouls = judge.table, judge.table.fouls()
        quiet = quiet_rulings(judge.rulings, self._context.now, grace_s)
        self._next_call_t = min((foul.t + grace_s for foul in fouls if foul.id in quiet), default=float("inf"))
        events = [self._event(ruling) for ruling in judge.rulings]
        return RobaleState(
            scores={player.name: points for player, points in zip(judge.setup.players, judge.scores(), strict=True)},
            turn=None if judge.is_over else self._name(judge.turns.current.player),
            over=judge.is_over,
            winners=[self._name(player) for player in judge.winners()],
            events=[
                each.model_copy(update={"quiet": True}) if each.id in quiet and each.tile else each for each in events
            ],
            undone=[self._undone(entry) for entry in self._game.ledger.undone() if type(entry.fact) in _HAPPENINGS],
            questions=[self._question(question) for question in questions(judge)],
            advice=[*self._unknown_picks(), *map(advice_json, self._camera.advice)],
            tiles=[self._where_it_is(each.ruling) for _, each in sorted((table.accepted | table.lying).items())],
            worms=[WormJson.of(worm) for worm in table.worms],
            violations=[self._foul(ruling, called=ruling.id not in quiet) for ruling in fouls],
            robale=self._particulars(),
        )

    def _unknown_picks(self) -> list[Message]:
        """A misspelt species would silently give its worms to the other player."""
        if self._context.config.tile_set is None and len(self._camera.species) < 2 * SPECIES_EACH:
            return []
        known, options = {name.casefold() for name in self._camera.species}, ", ".join(self._camera.species)
        unknown = (name for name in self._game.judge.setup.picked if name.casefold() not in known)
        return [message("unknown_species", name=name, options=options) for name in unknown]

    def _particulars(self) -> RobaleJson:
        judge = self._game.judge
        return RobaleJson(
            phase="over" if judge.is_over else "last_round" if judge.turns.in_last_round else "playing",
            laid_this_turn=len(judge.turns.current.cells),
            tiles_left=judge.turns.current.stack,
            deck=judge.setup.deck,
            dead_ends_allowed=judge.setup.dead_ends_allowed,
            picked=list(judge.setup.picked),
            sheet=sheet_of(judge),
            species=self._camera.species,
            missing=[
                OutlineJson(cell=cell, corners=self._where_it_is(gone).corners)
                for cell, gone in judge.table.missing.items()
            ],
            askew=[rounded(outline) for outline in self._camera.askew],
        )

    def _name(self, player: int) -> str:
        return self._game.setup.players[player].name

    def _event(self, ruling: Ruling) -> EventJson:
        key = ruling.id, ruling.type
        known = self._shaped.get(key)
        event = known[1] if known and (known[0] is ruling or known[0] == ruling) else self._shape(ruling)
        self._shaped[key] = ruling, event
        return event

    def _shape(self, ruling: Ruling) -> EventJson:
        scores = [score_json(line, self._game.setup) for line in ruling.scores]
        return EventJson(
            id=ruling.id,
            t=round(ruling.t, 3),
            type=ruling.type,
            player=None if ruling.player is None else self._name(ruling.player),
            tile=_tile(ruling),
            violation=ruling.violations[0].kind if ruling.violations and ruling.verdict is Verdict.FOUL else None,
            points=ruling.points,
            verdict=ruling.verdict,
            breach=ruling.breach,
            violations=[ViolationJson.of(violation) for violation in ruling.violations],
            worms=[score.worm for score in scores if score.worm and score.points > 0],
            scores=scores,
            amended=ruling.amended,
            evidence=self._context.evidence_address(ruling.id),
        )

    def _undone(self, entry: Entry[facts.Fact]) -> EventJson:
        fact = entry.fact
        ruling = Ruling(entry.id, entry.t, _HAPPENINGS[type(fact)], getattr(fact, "player", None))
        if isinstance(fact, facts.Laid):
            ruling = replace(ruling, cell=fact.cell, tile=fact.tile, sighting=fact.sighting)
        return self._shape(ruling)

    def _where_it_is(self, ruling: Ruling) -> TileJson:
        tile = self._event(ruling).tile
        assert tile is not None and ruling.cell is not None, "a tile on the table was laid on a cell"
        outline = self._camera.outline(ruling.cell)
        return tile.model_copy(update={"corners": rounded(outline)}) if outline else tile

    def _foul(self, ruling: Ruling, *, called: bool) -> FoulJson:
        breach = ruling.breach or Breach.REFUSED
        plain = {"kind": breach, "cells": [ruling.cell], "edge": None, "species": [], "reason": _BREACHES[breach]}
        what: dict[str, object] = dict(ViolationJson.of(ruling.violations[0]) if ruling.violations else plain)
        player = None if ruling.player is None else self._name(ruling.player)
        what |= {"cell": ruling.cell, "event": ruling.id, "player": player, "called": called}
        return FoulJson.model_validate(what)

    def _question(self, question: Question) -> QuestionJson:
        ruling = question.about
        values: dict[str, int | float | str] = {"player": self._name(ruling.player or 0), "points": ruling.points}
        if ruling.violations:
            values |= {"kind": ruling.violations[0].kind, "reason": ruling.violations[0].reason}
        pictured = question.doubted or ruling
        if question.asking in (Asking.SAME_SPECIES, Asking.WHICH_SPECIES):
            offered = (each.tile.at(question.sides[0]) for each in question.choices if each.tile)
            values |= dict(zip(("first", "second"), (each.species for each in offered if each), strict=False))
        names = [None if choice.player is None else self._name(choice.player) for choice in question.choices]
        return QuestionJson(
            id=question.id,
            code=question.doubt,
            text=Words().t(f"message.{question.doubt}", **values | {"kind": values.get("reason", "")}),
            values=values,
            event=ruling.id,
            cell=pictured.cell,
            evidence=self._context.evidence_address(pictured.id),
            pictured=pictured.id,
            piece=_asked_piece(question),
            choices=[
                ChoiceJson(
                    id=choice.id,
                    code=choice.reply,
                    text=name or (f"The tile is {choice.tile}" if choice.tile else Words().t(f"choice.{choice.reply}")),
                    player=name,
                    fragments=None if choice.tile is None else fragments_of(choice.tile),
                    word=choice.word,
                )
                for choice, name in zip(question.choices, names, strict=True)
            ],
        )


def _asked_piece(question: Question) -> AskedPieceJson | None:
    seen = question.doubted.sighting if question.doubted else None
    if question.asking is None or seen is None:
        return None
    sides = question.sides if seen.corners else ()
    return AskedPieceJson(ask=question.asking, at=[side_in_evidence(seen.corners, side) for side in sides])


def _tile(ruling: Ruling) -> TileJson | None:
    if ruling.tile is None:
        return None
    seen = ruling.sighting
    as_seen = seen if seen and seen.tile == ruling.tile else None
    return TileJson(
        cell=ruling.cell,
        corners=rounded(seen.corners) if seen else [],
        fragments=fragments_of(ruling.tile),
        design=as_seen.design if as_seen else None,
        turn=as_seen.turn if as_seen else None,
        unsure=ruling.unsure,
        confidence=round(as_seen.confidence, 3) if as_seen else 1.0,
    )
