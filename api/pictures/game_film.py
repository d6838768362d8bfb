"""A game as it now stands, drawn on the footage that it was refereed from."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from api.exports.chapters import seconds_in
from api.pictures.panels import Tone, banner, pin, scoreboard
from api.session.calls.claims import Claim
from api.session.calls.languages import Words
from api.session.camera.footage import FootageSpan, footage_span
from api.session.game import GameSession
from api.session.games.attackboll import AttackbollReferee
from api.session.games.robale.replay import outlines_of
from api.wire.calls import Values
from api.wire.events import EventJson
from api.wire.tiles import SIDE_NAMES
from vision.arrays import Picture, Points
from vision.drawing import WHITE, Colour, Pen
from vision.pictures import shrunk
from vision.sources.frame import Frame
from vision.tiles.patches import UNIT_SQUARE, mapped, side_px

CALL_S = 4.0
LONGEST_FOUL_S = 12.0
"""A foul is shown until it is put right, or for this long."""
ENDING_S = 2.0
"""What a person added after the footage had ended is shown for its last seconds."""
LONGEST_PHOTO_PX = 1920

_SUN: Colour = (61, 200, 255)
_ALARM: Colour = (58, 45, 217)
_TONES: dict[str, Tone] = {"foul": "foul", "correction": "plain", "last_round": "plain"}
_SLACK_S = 1e-3
"""An event's time is rounded."""


@dataclass(frozen=True)
class _Call:
    since: float
    until: float
    claim: Claim
    lines: list[str]
    event: EventJson


class GameFilm:
    def __init__(self, game_session: GameSession, words: Words) -> None:
        state = game_session.state()
        self._names, self._winners = list(state.scores), state.winners
        self._span = footage_span(game_session.saved) or FootageSpan(0, math.inf)
        self._seconds = self._seconds_of(game_session)
        self._calls = sorted(self._called(game_session, words), key=lambda call: call.since)
        seen = [(each.t, each.tile.cell, each.tile.corners) for each in state.events if each.tile and each.tile.cell]
        self._outlines = outlines_of(game_session.saved) or [outline for outline in seen if outline[2]]
        self._panels: list[tuple[Image.Image, float, float]] = []
        self._panels_of: object = None

    def scores_at(self, second: float) -> dict[str, int]:
        so_far = self._so_far(second)
        return {name: sum(each.claim.points for each in so_far if each.claim.player == name) for name in self._names}

    def drawn(self, frame: Frame) -> Frame:
        so_far, picture = self._so_far(frame.t), frame.picture.copy()
        shown = [call for call in so_far if frame.t + _SLACK_S < call.until]
        for call in shown:
            self._mark(picture, call, frame.t)
        picture = shrunk(picture, LONGEST_PHOTO_PX) if frame.is_turn else picture
        winners = self._winners if any(call.claim.type == "winner" for call in so_far) else []
        self._add_panels(picture, self.scores_at(frame.t), winners, shown[-1] if shown else None)
        return Frame(picture, frame.t)

    def _so_far(self, second: float) -> list[_Call]:
        return self._calls[: bisect(self._calls, second + _SLACK_S, key=lambda call: call.since)]

    def _seconds_of(self, game_session: GameSession) -> dict[int, float]:
        seconds = seconds_in(self._span, game_session.state().events)
        # A round's event is its start, and its points come at the buzzer.
        if attackboll := game_session.referee.part(AttackbollReferee):
            seconds |= {each.id: each.end - self._span.began for each in attackboll.judge.played if each.id in seconds}
        length = min(self._span.duration_s, game_session.now - self._span.began)
        ending = max(0, length - ENDING_S, *(second for second in seconds.values() if second < length))
        return {event: min(second, ending) for event, second in seconds.items()}

    def _called(self, game_session: GameSession, words: Words) -> Iterator[_Call]:
        state = game_session.state()
        events = {event.id: event for event in reversed(state.events)}
        totals: Counter[str | None] = Counter()
        for claim in (each for each in game_session.claims() if each.event in events and not each.routine):
            event, since = events[claim.event or 0], self._seconds[claim.event or 0]
            until = since + CALL_S
            if claim.type == "foul" and event.tile:
                until = min([since + LONGEST_FOUL_S, *self._next_on_its_cell(event, state.events)])
            elif claim.type == "winner":
                since, until = max(self._seconds.values()), math.inf
            totals[claim.player] += claim.points
            values: Values = {"name": claim.player or "", "count": abs(claim.points), "total": totals[claim.player]}
            title, *details = words.sentences(claim.phrases, values | claim.values)
            yield _Call(since, until, claim, [title, *[" ".join(details)] * bool(details)], event)

    def _next_on_its_cell(self, event: EventJson, events: Sequence[EventJson]) -> Iterator[float]:
        later = events[events.index(event) + 1 :]
        return (
            self._seconds[each.id] for each in later if each.tile and event.tile and each.tile.cell == event.tile.cell
        )

    def _add_panels(self, picture: Picture, scores: dict[str, int], winners: list[str], call: _Call | None) -> None:
        size = picture.shape[1], picture.shape[0]
        if self._panels_of != (now := (size, scores, winners, call)):
            self._panels_of = now
            self._panels = [(scoreboard(scores, winners, size), 0.0, 0.0)] if scores else []
            if call:
                self._panels.append((banner(call.lines, _TONES.get(call.claim.type, "score"), size), 0.5, 1.0))
        for panel, x, y in self._panels:
            pin(picture, panel, x, y)

    def _mark(self, picture: Picture, call: _Call, second: float) -> None:
        """A worm glows from head to tail, and a foul's edge is red."""
        pen, worm, tile = Pen(picture), call.claim.worm, call.event.tile
        if worm and (outlines := self._outlines_at(worm.cells, second)):
            glow = Pen(picture.copy())
            glow.line([each.mean(axis=0) for each in outlines], 0.5 * float(side_px(outlines[0])), _SUN)
            cv2.addWeighted(glow.picture, 0.5, picture, 0.5, 0, dst=picture)
        elif call.claim.type == "foul" and tile and tile.cell:
            edge = next((each.edge for each in call.event.violations if each.edge), None)
            for outline in self._outlines_at([edge.cell if edge else tile.cell], second):
                side, tile_px = SIDE_NAMES.index(edge.side) if edge else 0, float(side_px(outline))
                pen.line(outline, 0.04 * tile_px, _ALARM, closed=True)
                for width, colour in ((0.17, WHITE), (0.11, _ALARM)) if edge else ():
                    pen.line(np.roll(outline, -side, axis=0)[:2], width * tile_px, colour)

    def _outlines_at(self, cells: Sequence[tuple[int, int]], second: float) -> list[Points]:
        """A tile that was entered by hand is placed by the others. With none seen yet, there are no outlines."""
        t = self._span.began + second + _SLACK_S
        known = {cell: np.array(corners) for since, cell, corners in self._outlines if since <= t}
        if missing := [cell for cell in cells if cell not in known]:
            squares = [UNIT_SQUARE + cell[::-1] for cell in known]
            fit = cv2.findHomography(np.vstack(squares), np.vstack(list(known.values())))[0] if known else None
            if fit is None:
                return []
            known |= {cell: mapped(UNIT_SQUARE + cell[::-1], fit) for cell in missing}
        return [known[cell] for cell in cells]
