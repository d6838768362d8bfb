"""Films a script. The table is drawn only when it changes, so a frame costs little more than its arms."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.robale.tiles import Tile
from simulator.art import WormArt
from simulator.film.arms import draw_arm
from simulator.film.script import Script
from simulator.film.setting import Mug, Setting
from simulator.laying import Card, Pose, cast_shadows, lay
from simulator.paint import ring, shade
from simulator.tables import draw_table
from simulator.view import View
from vision.arrays import Picture
from vision.drawing import Colour, Pen
from vision.sources.frame import Frame, Source

_GRAIN_SHIFTS = 64
"""One sheet of noise, a little taller than the picture, is slid about instead of drawing new noise for each frame."""


@dataclass(frozen=True)
class Camera:
    fps: float = 10
    tremble_px: float = 0
    """How far a camera arm that never comes to rest swings to either side."""
    flicker: float = 0
    """The share by which a lamp's brightness swings, in bands that roll down the picture."""
    dropped: float = 0
    """About the share of frames that never reach the referee. They go in runs, as when a live camera outruns it."""


class Film(Source):
    def __init__(
        self, script: Script, art: WormArt, camera: Camera | None = None, *, table: str = "wood", name: str = "film"
    ) -> None:
        self.name = name
        self.duration_s = script.t + 1.0
        self._script, self._art, self._camera, self._table = script, art, camera or Camera(), table
        self._faces: dict[Tile | None, Picture] = {}
        self._card = Card(art.corner_radius)
        self._bare: tuple[View, Picture] | None = None
        self._laid: tuple[Setting, Picture] | None = None

    def frames(self) -> Iterator[Frame]:
        rng, script = np.random.default_rng(self._script.seed), self._script
        starts = [t for t, _ in script.settings]
        shown: Setting | None = None
        still: Picture = np.empty(0)
        grain: Picture = np.empty(0)
        for number in range(math.ceil((self.duration_s or 0) * self._camera.fps)):
            t = number / self._camera.fps
            setting = script.settings[bisect_right(starts, t) - 1][1]
            if not setting.plugged_in or self._is_dropped(number):
                continue
            if setting is not shown:
                shown, still = setting, self._still(setting)
            picture = self._shaken(self._with_arms(still, setting, t), t)
            for trouble in setting.troubles:
                picture = trouble(picture, t)
            if grain.shape[:2] != (len(picture) + _GRAIN_SHIFTS, picture.shape[1]):
                grain = rng.integers(0, 256, (len(picture) + _GRAIN_SHIFTS, *picture.shape[1:]), np.uint8)
            strength, shift = setting.room.grain / 74, int(rng.integers(_GRAIN_SHIFTS))
            noise = grain[shift : shift + len(picture)]
            yield Frame(cv2.addWeighted(picture, 1, noise, strength, -127.5 * strength), t)

    def table_colour(self) -> Colour:
        """Before the room's light, as an actor's colours are."""
        table = self._with_pieces(replace(self._script.settings[0][1], pieces={}))
        blue, green, red = table.mean(axis=(0, 1)).round().astype(int).tolist()
        return blue, green, red

    def _is_dropped(self, number: int) -> bool:
        """One frame of every third of a second always arrives."""
        run, place = divmod(number, max(2, round(self._camera.fps / 3)))
        return place > 0 and np.random.default_rng([self._script.seed, run]).random() < 2 * self._camera.dropped

    def _still(self, setting: Setting) -> Picture:
        picture = self._with_pieces(setting).copy()
        for mug in setting.mugs:
            _draw_mug(picture, setting.view, mug)
        return replace(setting.room, grain=0, jpeg=None).photograph(picture, np.random.default_rng(0))

    def _with_pieces(self, setting: Setting) -> Picture:
        """Draws only the new pieces if all the earlier ones are still where they were."""
        view = setting.view
        if self._bare is None or self._bare[0] != view:
            self._bare, self._laid = (
                (view, draw_table(view, np.random.default_rng(self._script.seed), self._table)),
                None,
            )
        if self._laid is None or not self._laid[0].pieces.items() <= setting.pieces.items():
            self._laid = replace(setting, pieces={}), self._bare[1].copy()
        drawn, picture = self._laid
        new = [piece for name, piece in setting.pieces.items() if name not in drawn.pieces]
        lay(picture, view, [(self._face(piece.tile, view), piece.pose) for piece in new], self._card)
        self._laid = setting, picture
        return picture

    def _with_arms(self, still: Picture, setting: Setting, t: float) -> Picture:
        under_way = (each for each in self._script.gestures if each.waypoints[0].t <= t < each.waypoints[-1].t)
        poses = [(gesture.actor, pose) for gesture in under_way if (pose := gesture.at(t))]
        picture = still.copy() if poses else still
        blue, green, red = (gain * setting.room.exposure for gain in setting.room.cast)
        for actor, pose in poses:
            if pose.carrying is not None:
                face = cv2.transform(self._face(pose.carrying, setting.view), np.diag([blue, green, red]))
                lay(picture, setting.view, [(face, Pose(pose.tip.real, pose.tip.imag))], self._card)
            draw_arm(picture, setting.view, actor, pose, (blue, green, red))
        return picture

    def _shaken(self, picture: Picture, t: float) -> Picture:
        height, width = picture.shape[:2]
        if swing := self._camera.tremble_px:
            middle = ((width - 1) / 2 + swing * math.sin(17 * t), (height - 1) / 2 + 0.7 * swing * math.sin(11 * t + 1))
            picture = cv2.getRectSubPix(picture, (width, height), middle)
        if depth := self._camera.flicker:
            bands = 1 + depth * (np.sin(np.linspace(0, 9, height) + 23 * t) + math.sin(37 * t)) / 2
            gain = cv2.resize(
                (128 * bands[:, None]).astype(np.uint8), (3 * width, height), interpolation=cv2.INTER_NEAREST
            )
            picture = cv2.multiply(picture, gain.reshape(picture.shape), scale=1 / 128)
        return picture

    def _face(self, tile: Tile | None, view: View) -> Picture:
        if tile not in self._faces:
            px = round(1.5 * view.tile_px)
            self._faces[tile] = self._art.back(px) if tile is None else self._art.face(tile, px)
        return self._faces[tile]


def _draw_mug(picture: Picture, view: View, mug: Mug) -> None:
    pen, at = Pen(picture), np.array([mug.at.real, mug.at.imag])
    outline = view.to_pixels(ring(at, mug.radius, 32))
    if mug.is_coaster:
        pen.fill(outline, mug.colour)
        return
    cast_shadows(picture, [outline + view.tile_px * 0.2], 0.35, view.tile_px * 0.12)
    pen.line(view.to_pixels(at + np.array([(0, 0), (1.4 * mug.radius, 0)])), 0.25 * view.tile_px, mug.colour)
    pen.fill(outline, mug.colour)
    pen.fill(view.to_pixels(ring(at, 0.84 * mug.radius, 32)), shade(mug.colour, 0.7))
    pen.fill(view.to_pixels(ring(at, 0.72 * mug.radius, 32)), (30, 55, 95))
