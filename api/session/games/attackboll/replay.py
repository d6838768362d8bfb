"""Referees one filmed round with the same referee as a live one, as fast as the frames decode."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from api.session.camera.footage import played
from api.session.game import GameSession
from api.session.games.attackboll.picture import WHITE, draw_count, write
from api.session.games.attackboll.referee import AttackbollReferee
from api.session.games.attackboll.state import round_json
from api.session.table_config import TableConfig
from api.wire.attackboll import ReplayJson
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.facts import Started
from referee.attackboll.judge import Setup
from referee.attackboll.round import Phase, Round
from referee.attackboll.rules import COUNTDOWN_S, ROUND_S
from referee.errors import InputError
from referee.players import Player
from referee.refusal import Unusable
from vision.arrays import Points
from vision.balls.field import Field
from vision.balls.sizing import sample_at
from vision.balls.window import unmoved
from vision.sources.frame import Frame, Source

LAST_FRAME_S = 0.25
"""A video's last frame is shown for up to this long, so its time falls that far short of the video's length."""


class RoundReplay:
    def __init__(
        self,
        footage: Source,
        field: Field | None,
        start: float,
        click: Points | None = None,
        players: tuple[Player, ...] = (),
    ) -> None:
        """With no field, the baskets are found in the first frame. `click` is on a ball in that frame.

        The first of the `players` is the challenger.
        """
        if not 0 <= start < math.inf:
            raise InputError(f"--start is the second at which the round begins, so it cannot be {start:g}")
        self._footage, self._field, self._start, self._click = footage, field, start, click
        if footage.duration_s is not None and footage.duration_s + LAST_FRAME_S < start + ROUND_S:
            raise self._too_short(footage.duration_s)
        self.game_session = GameSession.begin(AttackbollReferee.name, Setup(players), TableConfig())
        referee = self.game_session.referee.part(AttackbollReferee)
        assert referee
        self._referee = referee

    @property
    def round(self) -> Round | None:
        """None before the countdown."""
        return self._referee.judge.round

    def frames(self) -> Iterator[Frame]:
        """Referee the round, and give each frame when it has been looked at. Stops once the result stands."""
        for seen in played(self.game_session, self._prepared(), self._footage):
            yield seen
            if self.round and self.round.phase(seen.t) is Phase.DONE:
                return

    def _prepared(self) -> Iterator[Frame]:
        """The frames, with the field set before the first, and the round started as a person would start it."""
        for frame in self._footage.frames():
            if self._referee.field is None:
                self.game_session.now = frame.t
                self._referee.use(self._field_in(frame))
            if self.round is None and frame.t >= self._start - COUNTDOWN_S:
                self.game_session.now = min(frame.t, self._start)
                challenger, holes = self._referee.judge.next_player, self._referee.needed_field().holes
                self.game_session.write(Started(challenger, self._start - self.game_session.now, holes=holes))
                self.game_session.now = frame.t
            yield frame

    def result(self) -> ReplayJson:
        """After the frames. Footage that breaks off before the length that it states is a camera lost."""
        round_, now = self.round, self.game_session.now
        if round_ is None or (self._footage.duration_s is None and now + LAST_FRAME_S < round_.end):
            raise self._too_short(now)
        self._run_out(round_)
        self.game_session.announce()
        return ReplayJson(
            **dict(round_json(round_, self._referee.setup, self.game_session)), calls=list(self.game_session.calls.made)
        )

    def drawn(self, frame: Frame) -> Frame:
        """The frame that was looked at last, with the count so far and the clock."""
        round_, tracker = self.round, self._referee.camera.tracker
        if round_ is None or tracker is None:
            return frame
        view = replace(tracker.view, picture=frame.picture)
        result, (width, height) = round_.result(), frame.size
        picture = draw_count(view, tracker.field, tracker.heaps, result.tallies)
        text = f"{min(max(round_.end - frame.t, 0), ROUND_S):.1f} s   {result.points} points"
        write(picture, text, np.array([width / 2, height / 14]), height / 18, WHITE)
        return Frame(picture, frame.t)

    def _field_in(self, first: Frame) -> Field:
        field = self._field
        if field is None:
            if not (outlines := propose_baskets(first.picture)):
                text = "no three baskets were found in the first frame: give their outlines with --baskets"
                raise Unusable("no_baskets_in_video", text)
            field = Field(outlines)
        field = field.fitted_to(first.picture)
        if self._click is None:
            return field
        return replace(field, sample=sample_at(first.picture, self._click, field, unmoved()))

    def _run_out(self, round_: Round) -> None:
        if self.game_session.now < round_.end:
            self.game_session.wait(round_.end - self.game_session.now + 1e-6, camera_works=False)
        if round_.awaited:
            self._referee.camera.give_up(round_)

    def _too_short(self, length_s: float) -> InputError:
        left = max(0.0, length_s - self._start)
        return Unusable(
            "video_too_short",
            f"--start {self._start:g} leaves only {left:.1f} s of {self._footage.name}, and a round takes "
            f"{ROUND_S:.0f} s: give an earlier start, or a longer video",
        )
