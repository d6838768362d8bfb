"""How what the camera has seen differs from the record, as facts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from referee.robale.facts import BoardReplaced, Laid, Lifted, Recredited, Reread
from referee.robale.game import Game, Written
from referee.robale.rulings import Happening, Lying
from referee.robale.sightings import Said, Sighting
from referee.robale.tiles import Cell
from referee.robale.tracking.attribution import Attribution
from referee.robale.tracking.observation import Departure, TileTrack
from referee.robale.violations import Violation


class TurnTeller(Protocol):
    """How turns are told: by the arms in a video, or one a photo."""

    def facts(self, gone: Mapping[Cell, Lifted], new: Sequence[TileTrack]) -> Iterator[Written]:
        """Each of these lifts and tiles, with its player, and whatever else they show of the turns."""


class Tracker:
    """Tells each coming and going of a tile once. What a person then makes of it, the camera never overrules.

    It holds no board, only the entry that tells of each track.
    """

    def __init__(self, game: Game, turns: TurnTeller | None = None) -> None:
        self._game = game
        self._turns = turns or Attribution(game)
        self._entries: dict[int, int | None] = {}
        self._lifted: set[int] = set()
        self._came_after_the_end = game.judge.is_over

    @property
    def is_under_way(self) -> bool:
        """Whether the record's board is surely the game's: a tile was plainly played or scored, or a person spoke."""
        for ruling in (each for each in self._game.judge.rulings if each.tile is not None):
            fact = self._game.ledger.standing(ruling.id)
            is_plain = ruling.type is Happening.PLACE and isinstance(fact, Laid) and not fact.unsure
            if is_plain or ruling.points or (isinstance(fact, Laid) and (ruling.amended or fact.tile_confirmed)):
                return True
        return False

    def resume(self) -> list[TileTrack]:
        """What a camera last knew of this game, for it to find again."""
        game = self._game
        lying = game.judge.table.lying
        seen = {cell: each for cell, each in lying.items() if each.fact.sighting and cell not in game.dismissed}
        # With nothing seen yet, tiles entered by hand are all there is to find the board's cells by.
        tracks = [self._track_of(each) for each in (seen or lying).values()]
        for cell, tile in game.dismissed.items():
            if seen and tile is not None:
                self._entries[len(tracks)] = None
                tracks.append(TileTrack(len(tracks), cell, Sighting(tile, ())))
        return tracks

    def as_recorded(self, tracks: Iterable[TileTrack]) -> list[TileTrack]:
        """These tracks and more, so that just the record's tiles lie there: a photo is compared with the record."""
        untracked, recorded = {each.ruling.id: each for each in self._game.judge.table.lying.values()}, []
        for track in tracks:
            is_lying = untracked.pop(self._entries.setdefault(track.number, None) or 0, None) is not None
            (self._lifted.discard if is_lying else self._lifted.add)(track.number)
            recorded.append(replace(track, departure=None if is_lying else track.departure or Departure(())))
        return [*recorded, *map(self._track_of, untracked.values())]

    def said(self) -> dict[int, Said]:
        """What people have said that tiles are, by the numbers of their tracks."""
        facts = ((entry.id, entry.fact) for entry in self._game.ledger.in_force())
        words = {
            id_: Said(fact.tile, fact.answered) for id_, fact in facts if isinstance(fact, Laid) and fact.tile_confirmed
        }
        return {track: words[entry] for track, entry in self._entries.items() if entry in words}

    def undone(self, tracks: Iterable[TileTrack]) -> list[TileTrack]:
        """Those that still lie there, though a person has struck them from the record."""
        lying = self._game.judge.table.lying
        return [each for each in tracks if each.number in self._entries and not (each.departure or each.cell in lying)]

    def forget(self, tracks: Iterable[TileTrack]) -> None:
        """These are to be told of again."""
        for track in tracks:
            del self._entries[track.number]

    def facts(self, tracks: Iterable[TileTrack]) -> Iterator[Written]:
        """Write each fact to the game before taking the next. One that is not written is given again next time."""
        for fact in self._differences(list(tracks)):
            # A finished game that is opened again may be read by other nets, and only a person changes its result.
            is_settled = self._came_after_the_end and self._game.judge.is_over
            if not (is_settled and isinstance(fact, Reread | Recredited)):
                yield fact

    def _track_of(self, lying: Lying) -> TileTrack:
        number, fact = max(self._entries, default=-1) + 1, lying.fact
        self._entries[number] = lying.ruling.id
        return TileTrack(number, fact.cell, fact.sighting or Sighting(fact.tile, ()), fact.unsure)

    def _differences(self, tracks: list[TileTrack]) -> Iterator[Written]:
        if self._entries.keys() - self._lifted - {track.number for track in tracks}:
            yield BoardReplaced()
            self._entries.clear()
        # Once for all: half way through a new reading, the board may have clashes that were never there.
        upholds = self._game.judge.fouls_to_uphold({each.cell for each in tracks if each.unsure and not each.departure})
        yield from self._rereads(tracks, upholds)
        yield from self._moves(tracks)
        # Whether a new tile is a foul or a question hangs on how sure its neighbours' readings are by now.
        yield from self._rereads(tracks, upholds)

    def _moves(self, tracks: list[TileTrack]) -> Iterator[Written]:
        lying = self._game.judge.table.lying
        left = [each for each in tracks if each.departure and each.number in self._entries.keys() - self._lifted]
        gone = {track.cell: _lifted(track) for track in left if track.cell in lying}
        self._lifted |= {track.number for track in left if track.cell not in gone}
        new = {track.cell: track for track in tracks if track.number not in self._entries and not track.departure}
        for cell in sorted((new.keys() & lying.keys()) - gone.keys()):
            if lying[cell].seen_as in (None, new[cell].sighting.tile):
                self._entries[new.pop(cell).number] = lying[cell].ruling.id
            else:
                gone[cell] = Lifted(cell)
        for fact in self._turns.facts(gone, list(new.values())) if gone or new else ():
            yield fact
            if isinstance(fact, Lifted):
                self._lifted |= {track.number for track in left if track.cell == fact.cell}
            elif isinstance(fact, Laid):
                self._entries[new[fact.cell].number] = self._game.ledger.last_id

    def _rereads(self, tracks: list[TileTrack], upholds: tuple[int, ...]) -> Iterator[Reread]:
        rulings = {each.id: each for each in self._game.judge.rulings if each.tile is not None}
        violations = [violation for ruling in rulings.values() for violation in ruling.violations]
        for track in tracks:
            ruling, new = rulings.get(self._entries.get(track.number) or 0), track.sighting
            if ruling and ruling.sighting is None and new.corners:
                yield Reread(ruling.id, new, track.unsure, upholds)
            elif ruling and ruling.sighting and _is_news(track, ruling.sighting, ruling.unsure, violations):
                fact = self._game.ledger.standing(ruling.id)
                if isinstance(fact, Laid) and not fact.is_final:
                    yield Reread(ruling.id, replace(new, corners=ruling.sighting.corners), track.unsure, upholds)


def _is_news(track: TileTrack, old: Sighting, was_unsure: bool, violations: Iterable[Violation]) -> bool:
    """Probabilities waver, and matter only where they decide between a foul and a question."""
    new = track.sighting
    if (old.tile, old.design, old.turn, was_unsure) != (new.tile, new.design, new.turn, track.unsure):
        return True
    before, now = (Laid(track.cell, each.tile, sighting=each) for each in (old, new))
    return any(before.is_doubted_in(each) != now.is_doubted_in(each) for each in violations if track.cell in each.cells)


def _lifted(track: TileTrack) -> Lifted:
    assert track.departure
    reach, corners = track.departure.reach, track.departure.corners
    sighting = replace(track.sighting, corners=corners) if corners else None
    return Lifted(track.cell, sighting=sighting, seat=reach.seat if reach else None, unsure=track.departure.unsure)
