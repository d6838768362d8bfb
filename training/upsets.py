"""Fits the watcher's score for an upset picture on simulated films: `python -m training.upsets`. It needs no torch.

The watcher is told the truth about each frame, so that its backdrop is the right one, and its measurements are kept.
"""

import argparse
import math
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from referee.players import Seat
from simulator.art import random_art
from simulator.deck import deck, legal_board
from simulator.film import troubles
from simulator.film.camera import Camera
from simulator.film.script import Script
from simulator.film.setting import Mug, Setting
from simulator.film.stage import VIEW, Stage
from simulator.paint import Rng, any_colour, chance, log_uniform, pick
from simulator.room import Room
from training.cells import FIRST_SEED, TABLES
from training.tiles.fitting import Cases, fit, store
from vision.arrays import Picture
from vision.board.board_map import beside
from vision.watching.watcher import Watcher
from vision.weights import Terms

MAY_FADE_IN = (troubles.black, troubles.card, troubles.lights_out, troubles.defocus)
TROUBLES = (*MAY_FADE_IN, troubles.mirrored, troubles.turned(2), troubles.zoomed(1.3))
EVENTS = ("lay", "lay", "reach", "reach", "mug", "slide", "light", "trouble", "trouble", "aim", "aim", "pan", "fade")
FRAMES_AN_UPSET = 8
"""Only the first frames of one count, since it is by those that it must be told."""
HARMLESS, USELESS = 0.05, 0.15
"""Shares of the picture that differ from the backdrop for no good reason."""
FOLLOWED_PX = 7
"""A camera that has moved less is only trembling."""


@dataclass(frozen=True)
class _Fading:
    trouble: troubles.Trouble
    share: float

    def __call__(self, picture: Picture, t: float) -> Picture:
        return cv2.addWeighted(self.trouble(picture, t), self.share, picture, 1 - self.share, 0)


class _ToldWatcher(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self.is_upset = self.is_left_alone = False
        self.terms: Terms | None = None

    def _is_upset(self, terms: Terms) -> bool:
        self.terms = terms
        # With nobody at work nothing should differ. If much does, the backdrop is useless, whatever spoilt it.
        self.is_upset |= self.is_left_alone and bool(terms["covered"] > USELESS**2)
        return self.is_upset


def filmed(seed: int) -> Iterator[tuple[Terms, bool]]:
    """From a board of specks to a close-up in which one arm fills half of the picture."""
    rng = np.random.default_rng(seed)
    stage = Stage(random_art(seed), seed=seed, table=pick(rng, (*TABLES, "plain")))
    view = replace(VIEW, size=(432, 270), tile_px=log_uniform(rng, 17, 90), centre=(0, 0))
    stage.script = script = Script(view, Room.random(rng, hard=chance(rng, 0.3)), seed=seed, pause_s=0.8)
    stage.seat(list(Seat))
    stage.camera = Camera(fps=pick(rng, (3, 8)), tremble_px=3 * chance(rng, 0.2), flicker=0.12 * chance(rng, 0.15))
    board = legal_board(deck(stage.art.species), int(log_uniform(rng, 4, 35)), rng, reach=(3, 4))
    script.set_board(board)
    for event in rng.choice(EVENTS, 8):
        _act(stage, event, rng)
    watcher, backdrop, upset_for = _ToldWatcher(), script.settings[0][1], 0
    for frame in stage.film().frames():
        setting = [each for began, each in script.settings if began <= frame.t][-1]
        watcher.terms, watcher.is_upset = None, _is_another_view(backdrop, setting)
        watcher.is_left_alone = not any(
            each.waypoints[-1].t - frame.t > -1.3 and each.waypoints[0].t < frame.t for each in script.gestures
        )
        backdrop = setting if watcher.see(frame).fresh else backdrop
        upset_for = upset_for + 1 if watcher.is_upset and not _is_on_the_way(backdrop, setting) else 0
        if watcher.terms and upset_for <= FRAMES_AN_UPSET and not _is_on_the_way(backdrop, setting):
            yield watcher.terms, watcher.is_upset


def _is_another_view(before: Setting, now: Setting) -> bool:
    is_spoilt = (before.troubles, before.room.seed) != (now.troubles, now.room.seed)
    return is_spoilt or before.view.roll_deg != now.view.roll_deg or _shift_px(before, now) > FOLLOWED_PX


def _is_on_the_way(before: Setting, now: Setting) -> bool:
    """Such a frame may be taken either way."""
    is_panning = _shift_px(before, now) > 0 and not _is_another_view(before, now)
    return is_panning or any(isinstance(each, _Fading) for each in now.troubles)


def _shift_px(before: Setting, now: Setting) -> float:
    return math.dist(before.view.centre, now.view.centre) * now.view.tile_px


def _act(stage: Stage, event: str, rng: Rng) -> None:
    script, actor, view, room = (
        stage.script,
        pick(rng, stage.actors),
        stage.script.setting.view,
        stage.script.setting.room,
    )
    if event == "lay":
        cell = pick(rng, sorted(beside(move.cell for move in script.moves) - script.setting.pieces.keys()))
        script.lay(actor, {cell: pick(rng, deck(stage.art.species))})
    elif event == "reach":
        for each in stage.actors[: rng.integers(1, 4)]:
            each = replace(each, sleeve=stage.table_colour()) if chance(rng, 0.2) else each
            script.rest_hand(each, script.on_table(*rng.uniform(0.2, 0.8, 2)), 1.5, fidget=0.2)
        script.wait(3.5)
    elif event == "mug":
        script.move_mugs(actor, Mug(script.on_table(*rng.uniform(0.2, 0.8, 2)), colour=any_colour(rng)))
    elif event == "slide":
        script.slide_board(actor, complex(*rng.normal(0, 0.4, 2)))
    elif event == "light":
        # A dimmer lamp is taken out by a gain. Other lamps, with other shadows and glare, make a new picture.
        dimmed = replace(room, exposure=log_uniform(rng, 0.5, 1.2))
        script.relight(dimmed if chance(rng, 0.7) else replace(Room.random(rng), exposure=0.25, shadow=0.5), each_s=1)
    elif event == "trouble":
        script.trouble(pick(rng, TROUBLES), for_s=1.2)
        script.wait(1)
    elif event == "fade":
        trouble, pause_s, script.pause_s = pick(rng, MAY_FADE_IN), script.pause_s, 0
        for share in (0.1, 0.2, 0.35, 0.55, 0.8):
            script.trouble(_Fading(trouble, share), for_s=0.125)
        script.trouble(trouble, for_s=1.2)
        script.pause_s = pause_s
        script.wait(1.3)
    elif event == "pan":
        step, pause_s, script.pause_s = rng.normal(0, 2.5, 2) / view.tile_px, script.pause_s, 0.125
        for steps in range(1, 7):
            x, y = (view.centre + steps * step).tolist()
            script.plug(plugged_in=True, view=replace(view, centre=(x, y)))
        script.pause_s = pause_s
        script.wait(1.3)
    else:
        x, y = np.add(view.centre, rng.choice((-1, 1), 2) * log_uniform(rng, 6, 60) / view.tile_px).tolist()
        script.aim(
            replace(view, centre=(x, y), roll_deg=view.roll_deg + rng.normal(0, 4)), over_s=0.4 * chance(rng, 0.5)
        )
        script.wait(0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=120, help="how many films of 8 events")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="keeps the measurements")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    frames = []
    for seed in range(FIRST_SEED, FIRST_SEED + args.films):
        kept = args.work / f"upsets-{seed}.pickle"
        if not kept.exists():
            kept.write_bytes(pickle.dumps(list(filmed(seed))))
        frames += pickle.loads(kept.read_bytes())
    # A new view in which next to nothing differs does no harm, told or not.
    frames = [
        (each, is_upset)
        for each, is_upset in frames
        if not is_upset or math.sqrt(each["covered"]) + each["gain"] ** 2 > HARMLESS
    ]
    terms = {name: np.array([each[name] for each, _ in frames]) for name in frames[0][0]}
    # More of any sign must never make an upset less likely, also in pictures that are unlike all of these.
    cases = Cases.yes_or_no(terms, np.array([is_upset for _, is_upset in frames]))
    weights, summary = fit([cases], never_negative=terms.keys() - {"always"})
    print(summary)
    store("upset", {"upset": weights})


if __name__ == "__main__":
    main()
