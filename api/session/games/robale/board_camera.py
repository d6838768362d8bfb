"""The camera's side of a game of Robale: fits the pipeline to the table's configuration, and tells the pages."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np
from pydantic import TypeAdapter

from api.session.games.robale.photo_pipeline import Answer, Outcome, PhotoPipeline
from api.session.games.robale.pipeline import SPECIES_NOTE, VideoPipeline
from api.session.referee import GameContext
from api.session.table_config import TableConfig
from calibration.settings import PlayArea
from referee.robale.game import Game
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Outline
from vision.arrays import Points
from vision.board.evidence import evidence
from vision.sources.frame import Frame
from vision.tiles.box.colour_names import Rgb
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice, SeenTile
from vision.tiles.tileset import TileSet

TELL_S = 0.5
"""How often pages are told that the board has moved in the picture, at most."""
LEARN_EVERY = 4
"""Tiles. So often, the box is looked for among the sets and what the game has shown is kept."""
MOVED_PX = 2.0
"""Less is not seen in a page's marks."""
AREA_MOVED = 0.01
"""Of the picture's longer side. A play area that has moved less is not saved again."""


class BoardCamera:
    def __init__(self, game: Game, context: GameContext) -> None:
        self._game = game
        self._context = context
        self._scanner: Scanner | None = None
        self._fitted_to = TableConfig()
        self._pipeline: VideoPipeline | None = None
        self._photos: PhotoPipeline | None = None
        """In its place, for a photo a turn."""
        self._learnt = 0, False
        """How many tiles lay there when it was last done, and whether the game was over."""
        self._told_t = -math.inf
        self._told: tuple[Mapping[Cell, Outline], list[Advice], int] = ({}, [], 0)

    @property
    def photo_answer(self) -> Answer | None:
        return self._photos.answer if self._photos else None

    @property
    def advice(self) -> list[Advice]:
        if self.photo_answer:
            return list(self.photo_answer.advice)
        if self._pipeline is None or self._pipeline.is_being_cleared:
            return []
        advice, count = self._pipeline.follower.advice, self._pipeline.unrecorded
        text = f"the game lacks {count} of the tiles on the table: take them in, or move them away"
        return [*advice, *([Advice("unrecorded", text, {"count": count})] if count else [])]

    @property
    def askew(self) -> tuple[Outline, ...]:
        return self._pipeline.follower.askew if self._pipeline else ()

    @property
    def species(self) -> dict[str, Rgb]:
        reader = self._scanner or self._tile_set()
        return reader.species if reader else self._noted_species

    @property
    def tiles(self) -> list[SeenTile]:
        """The best picture of each tile on the table, also of those that a hand hides just now."""
        pipeline = self._photos or self._pipeline
        return pipeline.tracks.tiles if pipeline else []

    @property
    def kept(self) -> list[KeptTile]:
        """Every tile that the game has a picture of, with what is known of it."""
        pipeline = self._photos or self._pipeline
        return pipeline.tracks.kept if pipeline else []

    def outline(self, cell: Cell) -> Outline | None:
        """Where a cell is in the picture now."""
        if self._photos:
            is_taken = self._photos.answer and self._photos.answer.outcome is not Outcome.TURNED_DOWN
            return self._photos.follower.outline(cell) if is_taken else None
        return self._pipeline.follower.outline(cell) if self._pipeline else None

    def evidence(self, cell: Cell) -> bytes | None:
        frame, outline = self._context.frame, self.outline(cell)
        return evidence(frame.picture, outline) if frame and outline else None

    def see(self, frame: Frame) -> None:
        if frame.is_turn:
            self._see_turn(frame)
            return
        is_over = self._game.judge.is_over
        if self._pipeline and self._pipeline.is_being_cleared and not is_over:
            self._pipeline = None
        pipeline = self._pipeline or self._begin()
        if not pipeline.is_being_cleared:
            pipeline.see(frame)
        if frame.t >= self._told_t + TELL_S:
            self._told_t = frame.t
            self._tell_of_changes()
            self._carry_play_area(pipeline.follower.locator.play_area(frame), frame)

    def tick(self) -> None:
        if self._photos:
            self._photos.catch_up()
        judge, (tiles, was_over) = self._game.judge, self._learnt
        if len(judge.table.lying) >= tiles + LEARN_EVERY or judge.is_over != was_over:
            self.learn()

    def learn(self) -> None:
        """Keep what this game has shown for the next, and go on with the set of its box if that is another."""
        self._learnt, config = (len(self._game.judge.table.lying), self._game.judge.is_over), self._context.config
        if config.learn and (kept := self.kept) and (other := config.learn(kept)):
            self._context.config = replace(config, tile_set=other)
            self.refit(new_camera=False)
            self._context.changed()

    def take_in(self) -> None:
        """Enter the tiles that lie at the board and are not in the record."""
        if self._pipeline:
            self._pipeline.take_in()
            self._context.changed()

    def refit(self, *, new_camera: bool) -> None:
        """With another set the game is read again. With another camera its board is found again, by its tiles."""
        old, new, pipeline = self._fitted_to, self._context.config, self._photos or self._pipeline
        self._fitted_to = new
        if new.tile_set is not old.tile_set and self._scanner:
            self._noted_species = self._scanner.species
            self._scanner.use(self._tile_set(), [each.features for each in self.kept])
            if pipeline:
                pipeline.read_again()
        if new_camera:
            self._pipeline = self._photos = None
        elif self._pipeline and new.play_area != old.play_area:
            self._pipeline.follower.locator.keep_to(new.play_area)

    def tile_entered(self) -> None:
        """A board that has only been entered by hand is looked for afresh, with this tile too."""
        if self._pipeline and not self._pipeline.tracks.tiles:
            self._pipeline = None

    def _see_turn(self, frame: Frame) -> None:
        self._photos = self._photos or PhotoPipeline(self._game, self._fitted_scanner(), self._context)
        self._photos.see(frame)
        self._context.changed()

    def _fitted_scanner(self) -> Scanner:
        self._fitted_to = self._context.config
        self._scanner = self._scanner or Scanner(self._tile_set(), species=self._noted_species, in_game=True)
        return self._scanner

    def _begin(self) -> VideoPipeline:
        self._pipeline = VideoPipeline(self._game, self._fitted_scanner(), self._context)
        self._pipeline.follower.locator.keep_to(self._context.config.play_area)
        return self._pipeline

    def _tile_set(self) -> TileSet | None:
        """A set that is taught or renamed in mid-game must use the board's names, or no new tile would fit."""
        tile_set = self._context.config.tile_set
        is_under_way = any(lying.seen_as for lying in self._game.judge.table.lying.values())
        return tile_set.named_like(self._noted_species) if tile_set and is_under_way else tile_set

    def _carry_play_area(self, now: Points | None, frame: Frame) -> None:
        """The pages draw it, and the stream is cut to it, so they too must follow a camera that has moved."""
        config = self._context.config
        if now is None or (known := config.play_area_px(frame.size)) is None or known.shape != now.shape:
            return
        within = np.clip(now, 0, frame.size)
        if np.abs(within - known).max() > AREA_MOVED * max(frame.size):
            # One that has all but left the picture stays as it was.
            with suppress(ValueError):
                corners = TypeAdapter(PlayArea).validate_python((within / frame.size).round(4).tolist())
                self._context.config = self._fitted_to = replace(config, play_area=tuple(corners))
                self._context.changed()
                if config.keep_play_area:
                    config.keep_play_area(corners)

    def _tell_of_changes(self) -> None:
        outlines = {cell: outline for cell in self._game.judge.table.lying if (outline := self.outline(cell))}
        told, *rest = self._told
        moved = (math.dist(outlines[cell][0], told[cell][0]) > MOVED_PX for cell in told)
        if outlines.keys() != told.keys() or any(moved) or rest != [self.advice, len(self.askew)]:
            self._told = outlines, self.advice, len(self.askew)
            self._context.changed()

    @cached_property
    def _noted_species(self) -> dict[str, Rgb]:
        try:
            return TypeAdapter(dict[str, Rgb]).validate_json(self._context.noted(SPECIES_NOTE) or "{}")
        except ValueError:
            return {}
