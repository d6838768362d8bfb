"""The camera's side of a game of Robale: frames to observations to facts."""

import json
import math
from collections.abc import Mapping
from functools import cached_property

from pydantic import TypeAdapter

from api.session.equipment import Equipment
from api.session.referee import Desk
from referee.robale.facts import Fact, Laid, Lifted
from referee.robale.game import Game
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.compass import Compass
from referee.robale.tracking.observation import Observation, Outline
from referee.robale.tracking.tracker import Tracker
from vision.following.evidence import evidence
from vision.following.follower import Follower
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice
from vision.tiles.tileset import Rgb, TileSet

GLANCE_S = 0.5
"""How often pages are told that the board has moved in the picture, at most."""
MOVED_PX = 2.0
"""Less is not seen in a page's marks."""
CLEARING_AFTER_S = 8.0
"""A tile lifted this long after the end is the board being cleared, which must not take the result with it."""

_SPECIES_NOTE, _NORTH_NOTE = "species", "north"


class Eyes:
    def __init__(self, game: Game, desk: Desk) -> None:
        self._game = game
        self._desk = desk
        self._scanner: Scanner | None = None
        self._fitted_to = Equipment()
        self._follower: Follower | None = None
        self._tracker = Tracker()
        self._compass = Compass(None)
        self._taught: dict[int, Tile] = {}
        """What the scanner has been told of tiles that a person corrected, by their entries."""
        self._is_being_cleared = False
        self._glanced_t = -math.inf
        self._told: tuple[Mapping[Cell, Outline], list[Advice], int] = ({}, [], 0)

    @property
    def advice(self) -> list[Advice]:
        return list(self._follower.advice) if self._follower else []

    @property
    def askew(self) -> tuple[Outline, ...]:
        return self._follower.askew if self._follower else ()

    @property
    def species(self) -> dict[str, Rgb]:
        reader = self._scanner or self._tile_set()
        return reader.species if reader else self._noted_species

    def outline(self, cell: Cell) -> Outline | None:
        """Where a cell is in the picture now."""
        return self._follower.outline(cell) if self._follower else None

    def evidence(self, cell: Cell) -> bytes | None:
        frame, outline = self._desk.frame, self.outline(cell)
        return evidence(frame.picture, outline) if frame and outline else None

    def see(self, frame: Frame) -> None:
        self._is_being_cleared &= self._game.judge.is_over
        if self._is_being_cleared:
            return
        follower = self._follower or self._begin()
        # A camera may come back at another resolution.
        follower.play_area = self._fitted_to.play_area_px(frame.size)
        if observation := follower.see(frame):
            self._take_bearings(follower)
            self._write(self._compass.as_seated(observation), frame)
        if frame.t >= self._glanced_t + GLANCE_S:
            self._glanced_t = frame.t
            self._take_bearings(follower)
            self._pass_on_corrections(follower)
            self._tell_of_changes(follower)

    def refit(self, *, new_camera: bool) -> None:
        """The board is then found again, by its tiles, in the next frame."""
        old, new = self._fitted_to, self._desk.equipment
        if new.tile_set is not old.tile_set:
            self._noted_species = self._scanner.species if self._scanner else self._noted_species
            self._scanner = None
        if new_camera or self._scanner is None or new.play_area != old.play_area:
            self._follower = None

    def tile_entered(self) -> None:
        """A board that has only been entered by hand is looked for afresh, with this tile too."""
        if self._follower and not self._follower.outlines:
            self._follower.resume(self._tracker.resume(self._game))

    def _begin(self) -> Follower:
        self._fitted_to = self._desk.equipment
        if self._scanner is None:
            self._scanner, self._taught = Scanner(self._tile_set(), species=self._noted_species), {}
        self._follower, self._compass = Follower(self._scanner), Compass(self._noted_north())
        self._follower.resume(self._tracker.resume(self._game))
        return self._follower

    def _tile_set(self) -> TileSet | None:
        """A set that is taught or renamed in mid-game must use the board's names, or no new tile would fit."""
        tile_set = self._desk.equipment.tile_set
        is_under_way = any(lying.seen_as for lying in self._game.judge.table.lying.values())
        return tile_set.named_like(self._noted_species) if tile_set and is_under_way else tile_set

    def _take_bearings(self, follower: Follower) -> None:
        self._compass.see(follower.outlines)
        if self._compass.north_deg is not None:
            self._desk.note(_NORTH_NOTE, str(round(self._compass.north_deg)))

    def _noted_north(self) -> int | None:
        try:
            return int(self._desk.noted(_NORTH_NOTE) or "")
        except ValueError:
            return None

    def _write(self, observation: Observation, frame: Frame) -> None:
        for fact in self._tracker.facts(observation, self._game):
            if self._is_clearing(fact):
                self._is_being_cleared, self._follower = True, None
                return
            # First, so that a game that is killed now comes back with the names that its facts use.
            self._desk.note(_SPECIES_NOTE, json.dumps(self.species))
            sighting = fact.sighting if isinstance(fact, Laid | Lifted) else None
            self._desk.write(fact, evidence=evidence(frame.picture, sighting.corners) if sighting else None)

    def _is_clearing(self, fact: Fact) -> bool:
        ended_t = self._game.judge.ended_t
        if ended_t is None or not isinstance(fact, Lifted) or not self._game.judge.table.counts(fact.cell):
            return False
        return fact.cell not in self._game.judge.turns.retractable or self._desk.now > ended_t + CLEARING_AFTER_S

    def _pass_on_corrections(self, follower: Follower) -> None:
        """Teach the scanner what people have said of tiles that it has seen, and what they have taken back."""
        for cell, lying in self._game.judge.table.lying.items():
            said = lying.fact.tile_confirmed or lying.ruling.id in self._taught
            is_news = said and lying.seen_as and self._taught.get(lying.ruling.id) != lying.tile
            if is_news and follower.correct(cell, lying.tile):
                self._taught[lying.ruling.id] = lying.tile

    def _tell_of_changes(self, follower: Follower) -> None:
        outlines, (told, *rest) = follower.outlines, self._told
        moved = (math.dist(outlines[cell][0], told[cell][0]) > MOVED_PX for cell in told)
        if outlines.keys() != told.keys() or any(moved) or rest != [self.advice, len(follower.askew)]:
            self._told = dict(outlines), self.advice, len(follower.askew)
            self._desk.changed()

    @cached_property
    def _noted_species(self) -> dict[str, Rgb]:
        try:
            return TypeAdapter(dict[str, Rgb]).validate_json(self._desk.noted(_SPECIES_NOTE) or "{}")
        except ValueError:
            return {}
