"""From a photo a turn to the facts of a game of Robale. The product, the tests and the benchmark all run this."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Protocol

import numpy as np

from referee.robale.facts import Laid, Lifted, Reread, Sighting
from referee.robale.game import Game
from referee.robale.photo_turns import PhotoTurns
from referee.robale.rulings import Verdict
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Outline
from vision.arrays import Picture
from vision.following.appearance import ALIKE, UNRELATED
from vision.following.evidence import evidence
from vision.following.memory import sighting_of
from vision.following.pipeline import SPECIES_NOTE
from vision.tiles.patches import beyond_edge
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice, Scan, SeenTile
from vision.turn_photos.album import Album, TilePicture
from vision.turn_photos.comparison import Differences, compared, gathered, likeness, likenesses_of, recognised
from vision.turn_photos.photo import Cells, Photo
from vision.turn_photos.registration import Known, groups_in, register

MOST_CUT_OFF = 0.2
"""Tile sides. With more than this out of the photo, a new tile's fragments cannot all be seen."""
MOST_BLURRED = 2
"""So many blurred photos in a row are turned down. After that it is the print or the lens that is soft, and must do."""

NO_TILE = Advice("photo_no_tile", "no tile can be made out: hold the phone still above the board, and try again")
UNKNOWN = Advice("photo_unknown", "none of the game's tiles is in the photo: take in the tiles around the new ones too")
AMBIGUOUS = Advice("photo_ambiguous", "that part of the board looks like another: step back, and take in more of it")
BLURRED = Advice("photo_blurred", "the photo is blurred: hold the phone still, tap the board to focus, and try again")
CUT_OFF = Advice("photo_cut_off", "a new tile is cut off by the photo's edge: take in the whole of it")
ASKEW = Advice("photo_askew", "a tile lies askew or between two cells: straighten it, and try again")
EARLIER = Advice("photo_earlier", "that photo shows an earlier board: take a new one, or undo the turns since")
_ABOUT_THE_SHOT = ("too_dark", "too_small", "glare", "tilted", "other_tiles")


class Outcome(StrEnum):
    STARTED = "started"
    PLAYED = "played"
    FOUL = "foul"
    QUESTION = "question"
    """It may show a foul, or more tiles than a turn holds."""
    TAKEN_BACK = "taken_back"
    NOTHING_NEW = "nothing_new"
    TURNED_DOWN = "turned_down"


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    player: int | None = None
    """Whose photo it was."""
    advice: tuple[Advice, ...] = ()
    since: int = 0
    """The entries after this one are the photo's."""
    last_turn: tuple[int, ...] = ()
    """The entries of the newest turn's tiles, from whichever photos."""


class Record(Protocol):
    def write(self, fact: Any, *, evidence: bytes | None = None) -> int: ...

    def note(self, key: str, text: str) -> None: ...


class _TurnedDown(Exception):
    def __init__(self, why: Advice) -> None:
        self.why = why


@dataclass(frozen=True)
class _Taken:
    """A photo that was registered."""

    photo: Photo
    cells: Cells
    player: int | None


class PhotoPipeline:
    """It carries on from whatever the game already holds."""

    def __init__(self, game: Game, scanner: Scanner, record: Record) -> None:
        self._game, self._scanner, self._record = game, scanner, record
        self._turns, self._album = PhotoTurns(game, self._write), Album(scanner)
        self._picture: Picture | None = None
        self._last: _Taken | None = None
        self._blurred = 0
        self._said: dict[int, Laid] = {}
        self.answer: Answer | None = None
        """To the newest photo."""

    @property
    def tiles(self) -> list[SeenTile]:
        """The best picture of each tile on the table."""
        lying = {each.ruling.id for each in self._game.judge.table.lying.values()}
        return [seen for entry_id, seen in self._album.readings.items() if entry_id in lying]

    @property
    def kept(self) -> list[KeptTile]:
        return self._album.kept(self._lying(), {})

    def read_again(self) -> None:
        """The scanner has another set, or a person has said what a tile is."""
        self._read({})
        self._reread()

    def outline(self, cell: Cell) -> Outline | None:
        """Where a cell is in the newest photo."""
        if self._last is None or self.answer is None or self.answer.outcome is Outcome.TURNED_DOWN:
            return None
        return self._last.photo.outline(self._last.cells.corners(cell))

    def see(self, picture: Picture) -> None:
        self.answer, self._picture, since = None, picture, self._game.ledger.last_id
        photo = Photo(picture)
        scan = self._scanner.scan(photo.picture)
        quads = [seen.corners for seen in scan.board.values() or scan.loose]
        is_blurred = bool(quads) and photo.is_blurred(quads)
        self._blurred = self._blurred + 1 if is_blurred else 0
        try:
            if is_blurred and self._blurred <= MOST_BLURRED:
                raise _TurnedDown(BLURRED)
            answer = self._play(photo, scan) if self._game.judge.table.lying else self._start(photo, scan)
        except _TurnedDown as refusal:
            hints = (advice for advice in scan.advice if advice.code in _ABOUT_THE_SHOT)
            answer = Answer(Outcome.TURNED_DOWN, advice=(refusal.why, *hints))
        last_turn = tuple(each.ruling.id for each in self._turns.last_turn().values())
        self.answer = replace(answer, since=since, last_turn=last_turn)

    def tick(self) -> None:
        if self._said != (said := {key: fact for key, fact in self._lying().items() if fact.tile_confirmed}):
            self._said = said
            self.read_again()

    def _start(self, photo: Photo, scan: Scan) -> Answer:
        def off_centre(group: Mapping[Cell, SeenTile]) -> float:
            return float(np.linalg.norm(np.mean([seen.centre for seen in group.values()], axis=0) / photo.size - 0.5))

        group = scan.board or min(groups_in(scan), key=off_centre, default={})
        tiles = {cell: seen for cell, seen in group.items() if seen.tile is not None}
        if not tiles:
            raise _TurnedDown(NO_TILE)
        pictures = _pictures_of(photo, tiles)
        readings = self._read(pictures)
        self._turns.set_out({cell: _laid(photo, cell, seen) for cell, seen in readings.items()})
        self._keep(pictures, pictures, readings)
        self._last = _Taken(photo, _cells_of(photo, tiles), None)
        return Answer(Outcome.STARTED)

    def _play(self, photo: Photo, scan: Scan) -> Answer:
        known = self._known()
        tiles = _on_the_board(photo, scan, known, self._scanner)
        pictures, cells = _pictures_of(photo, tiles), _cells_of(photo, tiles)
        likenesses = likenesses_of(pictures, known)
        unchanged = recognised(likenesses, known)
        self._keep(unchanged, pictures, {})
        readings = self._read({cell: picture for cell, picture in pictures.items() if cell not in unchanged})
        # Read together, the known tiles may have got other names, so they are brought up to date before comparing.
        self._reread()
        found = compared(photo, cells, readings, likenesses, self._known())
        if self._game.judge.is_over and not self._turns.flagged():  # the board is being cleared away
            found = Differences(found.same, set(), found.new - found.gone)
        new = {cell: _laid(photo, cell, readings[cell]) for cell in found.new}
        if self._turns.is_earlier_board(unchanged | found.same, found.gone, new):
            raise _TurnedDown(EARLIER)
        self._keep(found.same, pictures, readings)

        table = self._game.judge.table
        new |= {cell: replace(new[cell], tile=table.board[cell]) for cell in new if self._is_put_back(cell, pictures)}
        gone = {
            cell: Lifted(cell, sighting=Sighting(table.lying[cell].tile, photo.outline(cells.corners(cell))))
            for cell in sorted(found.gone)
        }
        overlooked = {cell: new[cell] for cell in found.new - found.gone if self._showed_before(cell, pictures[cell])}
        player = self._last.player if self._last else None
        if overlooked and player is not None:
            self._turns.add_overlooked(overlooked, player)
            new = {cell: fact for cell, fact in new.items() if cell not in overlooked}
        if new or gone or not overlooked:
            player = self._turns.play(gone, new)
        self._keep(found.new, pictures, readings)
        self._last = _Taken(photo, cells, player)
        return Answer(self._outcome(found), player)

    def _known(self) -> dict[Cell, Known]:
        flagged = self._turns.flagged()
        return {
            cell: Known(
                lying.tile, self._album.faces(lying.ruling.id), cell in flagged or lying.ruling.verdict is Verdict.FOUL
            )
            for cell, lying in self._game.judge.table.lying.items()
        }

    def _read(self, pictures: Mapping[Cell, TilePicture]) -> dict[Cell, SeenTile]:
        dead_ends_allowed = self._game.judge.table.board.dead_ends_allowed
        readings = self._album.read_with(pictures, self._lying(), dead_ends_allowed=dead_ends_allowed)
        # First, so that a game that is killed now comes back with the names that its facts use.
        self._record.note(SPECIES_NOTE, json.dumps(self._scanner.species))
        return readings

    def _lying(self) -> dict[int, Laid]:
        return {each.ruling.id: each.fact for each in self._game.judge.table.lying.values()}

    def _keep(
        self, cells: Iterable[Cell], pictures: Mapping[Cell, TilePicture], readings: Mapping[Cell, SeenTile]
    ) -> None:
        table = self._game.judge.table
        for cell in sorted(table.lying.keys() & set(cells)):
            self._album.add(table.lying[cell].ruling.id, cell, pictures[cell], readings.get(cell))
        self._album.tidy([each.ruling.id for each in (table.accepted | table.lying).values()])

    def _reread(self) -> None:
        """Amend each earlier reading that has changed, or has crossed the line between a question and a foul."""
        readings, lying = dict(self._album.readings), self._lying()
        unsure = {lying[entry_id].cell for entry_id, seen in readings.items() if entry_id in lying and seen.unsure}
        upholds = self._game.judge.fouls_to_uphold(unsure)
        for ruling in list(self._game.judge.rulings):
            seen, was = readings.pop(ruling.id, None), ruling.sighting
            if seen is None or was is None or ruling.cell is None or seen.tile is None:
                continue
            before = Laid(ruling.cell, was.tile, sighting=was, unsure=ruling.unsure)
            now = Laid(ruling.cell, seen.tile, sighting=sighting_of(seen, was.corners), unsure=seen.unsure)
            fact = self._game.ledger.standing(ruling.id)
            is_news = (now.tile, now.unsure, now.may_be_misread) != (before.tile, before.unsure, before.may_be_misread)
            if is_news and now.sighting and isinstance(fact, Laid) and not fact.is_final:
                self._record.write(Reread(ruling.id, now.sighting, now.unsure, upholds))

    def _is_put_back(self, cell: Cell, pictures: Mapping[Cell, TilePicture]) -> bool:
        table = self._game.judge.table
        faces = self._album.faces(table.accepted[cell].ruling.id) if cell in table.missing else []
        return bool(faces) and likeness(faces, pictures[cell].face) > ALIKE

    def _showed_before(self, cell: Cell, picture: TilePicture) -> bool:
        """Whether the photo before has this print on this cell, though no tile was found there."""
        last = self._last
        if last is None or last.player is None or cell in last.cells.found or not last.cells.shows(cell):
            return False
        return likeness([picture.face], last.photo.face(last.cells.corners(cell))) > (ALIKE + UNRELATED) / 2

    def _outcome(self, found: Differences) -> Outcome:
        table, turn = self._game.judge.table, self._turns.last_turn()
        fouls = {ruling.cell for ruling in table.fouls()}
        if fouls & (found.gone | found.new | turn.keys()):
            return Outcome.FOUL
        if self._turns.flagged() or any(table.lying[cell].fact.ask_whose for cell in found.new & table.lying.keys()):
            return Outcome.QUESTION
        if found.new or (found.gone and turn and self._game.judge.turns.newest.is_finished):
            return Outcome.PLAYED
        return Outcome.TAKEN_BACK if found.gone else Outcome.NOTHING_NEW

    def _write(self, fact: Any) -> None:
        sighting = fact.sighting if isinstance(fact, Laid | Lifted) else None
        picture = evidence(self._picture, sighting.corners) if sighting and self._picture is not None else None
        self._record.write(fact, evidence=picture)


def _on_the_board(photo: Photo, scan: Scan, known: Mapping[Cell, Known], scanner: Scanner) -> dict[Cell, SeenTile]:
    registration = register(photo, scan, known)
    if registration is None:
        raise _TurnedDown(UNKNOWN if scan.board or scan.loose else NO_TILE)
    tiles, astray = gathered(photo, scan, registration.tiles, known, scanner)
    new = {cell: seen for cell, seen in tiles.items() if cell not in known}
    cut_off = {cell for cell, seen in new.items() if beyond_edge(seen.corners, photo.size) > MOST_CUT_OFF}
    if registration.is_ambiguous and new:
        raise _TurnedDown(AMBIGUOUS)
    # Once a turn's tiles are all there, whatever else lies at the board is no part of it.
    if len(new) - len(cut_off) < TILES_A_TURN and (cut_off or any(not seen.unsure for seen in astray)):
        raise _TurnedDown(CUT_OFF if cut_off else ASKEW)
    return {cell: seen for cell, seen in tiles.items() if cell not in cut_off}


def _pictures_of(photo: Photo, tiles: Mapping[Cell, SeenTile]) -> dict[Cell, TilePicture]:
    return {cell: TilePicture(seen, photo.face(seen.corners)) for cell, seen in tiles.items()}


def _cells_of(photo: Photo, tiles: Mapping[Cell, SeenTile]) -> Cells:
    return Cells({cell: seen.corners for cell, seen in tiles.items()}, photo.size)


def _laid(photo: Photo, cell: Cell, seen: SeenTile) -> Laid:
    sighting = sighting_of(seen, photo.outline(seen.corners))
    return Laid(cell, seen.tile or Tile(), sighting=sighting, unsure=bool(seen.unsure))
