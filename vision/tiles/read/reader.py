"""From measured tiles to readings: each is matched with a design, and the model of the box says what that is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.robale.sightings import Answered
from referee.robale.tiles import Cell, Tile
from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.box.clues import Ask, Clue, Piece, Placement, Standing, clues_of
from vision.tiles.box.colour_names import Rgb, whitest
from vision.tiles.box.model import Box, Evidence
from vision.tiles.box.questions import typical_part
from vision.tiles.box.readings import Readings
from vision.tiles.read.by_prints import FEW_TILES, PrintMatcher, PrintPosterior
from vision.tiles.read.copies import AGREEING, disagreement, find_copies
from vision.tiles.read.features import TileFeatures, pieces_of, thumbnails_of
from vision.tiles.read.light import SAME_LIGHT, by_ground, correction
from vision.tiles.read.piece_net import Pieces
from vision.tiles.read.samples import samples_of
from vision.tiles.seen import Option, Reading, SeenTile
from vision.tiles.tileset import Design, TileSet
from vision.weights import probability_of

SETTLED = 0.99
"""The confidence from which a design is what its set says, with no need to look at the box again."""
_MATCHED = 0.9
"""The probability from which a tile counts as a copy of a taught design."""
_PLAIN_WORMS = 0.95
"""The reader's probability of worms under which the piece net is asked too."""
_UNTAUGHT = "\0"
"""Begins the name of a design that the set lacks."""
_MIRRORED = 0.65
"""A picture is mirrored if its tiles then lie at under this share of their distance from the set's."""
_DIFFERENT_PRINTS = 3
"""It takes so many to show that a box's art is new to the nets. Backs and a cloth's squares are all alike."""


class KeptTile(NamedTuple):
    """A tile to be read together with others, and what is known of it besides its picture."""

    features: TileFeatures
    cell: Cell | None = None
    standing: Standing = Standing.PLAYED_ON
    earlier: Tile | None = None
    said: Tile | None = None
    answered: Answered | None = None
    """The one thing of `said` that the person was asked about, if they did not say it all."""

    def clues(self, design: str, turn: int) -> list[Clue]:
        """What was said of it, if it is this design after so many quarter turns."""
        clues = list(clues_of(design, self.said.turned(-turn))) if self.said else []
        if self.answered is None:
            return clues
        piece, of_species = Piece(design, self.answered.side.turned(-turn)), self.answered.of_species
        return [each for each in clues if piece in each.pieces and (each.ask is Ask.SPECIES) == of_species]


class Copy(NamedTuple):
    design: str
    turn: int


class TileReader:
    """`adapt` and `fit` learn from all the tiles that there are. The other calls change nothing."""

    def __init__(self, tile_set: TileSet | None, species: Mapping[str, Rgb], *, in_game: bool) -> None:
        self.light = SAME_LIGHT
        self.species = dict(species)
        """Names that must be kept."""
        self.box: Box | None = None
        self.unfamiliar = 0.0
        """From 0 to 1: how far the nets fail to see worms on these tiles, so that seeing none means nothing."""
        self.dead_ends_allowed = False
        self._in_game = in_game
        self._samples = samples_of(tile_set) if tile_set and tile_set.designs else None
        self._matcher = PrintMatcher(self._samples) if self._samples else None
        self._untaught: dict[str, TileFeatures] = {}
        """A tile of each design of the box that the set lacks."""

    @property
    def tile_set(self) -> TileSet | None:
        """The set, unless the tiles seen are of another box."""
        return self._matcher.samples.tile_set if self._matcher and self._matcher.is_its_box else None

    @property
    def is_mirrored(self) -> bool:
        return bool(self._matcher and self.tile_set and self._matcher.samples is not self._samples)

    def recognise(self, patches: Sequence[Picture]) -> Array:
        """How like a taught print each is, from 0 to 1, by a comparison quick enough to try on every cell."""
        return self._matcher.samples.likeness(patches, self.light) if self._matcher else np.zeros(len(patches))

    def adapt(self, tiles: Sequence[TileFeatures], *, is_its_box: bool = False) -> list[TileFeatures]:
        """Fits to the light and the art of one picture, and gives its tiles in the box's light.

        With `is_its_box` they are of the set's box, even if it has none of their designs.
        """
        if not tiles:
            return []
        worms = [tiles[index].view.worms for index in {index for index, _ in find_copies(tiles)}]
        self.unfamiliar = 1 - float(np.quantile(worms, 0.7)) if len(worms) >= _DIFFERENT_PRINTS else 0.0
        # Things that only look like tiles must not bend the fit to the light.
        least = min(np.median([each.log_odds for each in tiles]), 2)
        seen = thumbnails_of([each for each in tiles if each.log_odds >= least])
        if self._matcher and self._samples:
            samples = self._samples
            self.light = correction(seen, samples.thumbnails)
            some = seen[:24] @ self.light.T
            flipped = samples.typical_distance(prints.flipped(some)) < _MIRRORED * samples.typical_distance(some)
            if flipped and len(seen) >= FEW_TILES:
                samples = samples.mirrored
                self.light = correction(seen, samples.thumbnails)
            self._matcher.samples, relit = samples, self.relit(tiles)
            self._matcher.fit(relit, self._face_up(relit))
            # Where most designs are new, a fit to the known ones would take one species' colour to another's.
            if is_its_box and samples.tile_set.has_worms and not self._matcher.knows_most_of(relit):
                self._matcher.samples, self.light = self._samples, by_ground(seen, self._samples.thumbnails)
                relit = self.relit(tiles)
                self._matcher.fit(relit, self._face_up(relit))
                self._matcher.is_its_box = True
            if self.tile_set:
                return relit
        known = thumbnails_of(list(self._untaught.values())) if self._in_game else ()
        self.light = correction(seen, np.asarray(known)) if len(known) >= FEW_TILES <= len(seen) else SAME_LIGHT
        return self.relit(tiles)

    def relit(self, tiles: Sequence[TileFeatures]) -> list[TileFeatures]:
        return [each if self.light is SAME_LIGHT else each.relit(self.light) for each in tiles]

    def posteriors(self, tiles: Sequence[TileFeatures]) -> list[PrintPosterior]:
        """Whether each is a face-up tile, and of which taught design."""
        if self._has_worms and self.unfamiliar < 0.5:
            pieces_of([each for each in tiles if each.view.worms < _PLAIN_WORMS])
        face_up = self._face_up(tiles)
        if self._matcher and self.tile_set and tiles:
            return self._matcher.predict(tiles, face_up)
        present = probability_of(np.array([each.log_odds for each in tiles])) * face_up
        return [PrintPosterior([], each, each) for each in present.tolist()]

    def fit(self, kept: Sequence[KeptTile]) -> list[SeenTile]:
        """Works the box out afresh from these tiles, which are in the order of play, and reads them."""
        tiles = [each.features for each in kept]
        if self._matcher and tiles and self._in_game:
            self._matcher.fit(tiles, self._face_up(tiles))
        posteriors, unexplained = self._looked_at(tiles)
        self.box, self._untaught = None, {}
        if not (unexplained or (self._has_worms and any(each.said for each in kept))):
            return [self._seen(*each) for each in zip(tiles, posteriors, strict=True)]
        copies, self._untaught = self._sorted(tiles, posteriors, {})
        self.box = Box(self._evidence(kept, copies))
        readings, found = Readings(self.box), []
        for number, (each, posterior, copy) in enumerate(zip(kept, posteriors, copies, strict=True)):
            seen = self._seen(each.features, posterior, readings, copy, number)
            found.append(_as_said(seen, each.said) if each.said and not each.answered else seen)
        return found

    def predict(self, tiles: Sequence[TileFeatures]) -> list[SeenTile]:
        """Reads tiles by the box as it was last worked out."""
        posteriors, unexplained = self._looked_at(tiles)
        if not unexplained and not self.box:
            return [self._seen(*each) for each in zip(tiles, posteriors, strict=True)]
        copies, untaught = self._sorted(tiles, posteriors, self._untaught)
        fresh = {name: pieces_of([tile])[0] for name, tile in untaught.items() if name not in self._untaught}
        known = Readings(self.box or Box(self._evidence([KeptTile(each) for each in tiles], copies)))
        wider = Readings(Box(_beside_examples(fresh, known))) if fresh and self.box else known
        return [
            self._seen(tile, posterior, wider if copy.design in fresh else known, copy)
            for tile, posterior, copy in zip(tiles, posteriors, copies, strict=True)
        ]

    def designs_of(self, tiles: Sequence[TileFeatures]) -> list[Copy]:
        """The design of each: one of the set's, or else a name that no set has."""
        pieces_of(tiles if self._has_worms else [])
        return self._sorted(tiles, list(map(self._vetted, tiles, self.posteriors(tiles))), {})[0]

    @property
    def _has_worms(self) -> bool:
        return self.tile_set is None or self.tile_set.has_worms

    def _face_up(self, tiles: Sequence[TileFeatures]) -> Array:
        return np.array([max(each.worms, each.hidden, self.unfamiliar) for each in tiles])

    def _looked_at(self, tiles: Sequence[TileFeatures]) -> tuple[list[PrintPosterior], list[TileFeatures]]:
        """Asks the piece net about the tiles that the set's prints leave in doubt, which it also gives."""
        posteriors = self.posteriors(tiles)
        doubtful = [tile for tile, each in zip(tiles, posteriors, strict=True) if not _is_settled(each)]
        if not self._has_worms:
            return posteriors, []
        if any(each.pieces is None for each in doubtful):
            pieces_of(doubtful)
            posteriors = self.posteriors(tiles)
        posteriors = [
            each if _agreeing(each) >= _MATCHED * each.tile else self._vetted(tile, each)
            for tile, each in zip(tiles, posteriors, strict=True)
        ]
        return posteriors, [tile for tile, each in zip(tiles, posteriors, strict=True) if not _is_settled(each)]

    def _sorted(
        self, tiles: Sequence[TileFeatures], posteriors: Sequence[PrintPosterior], untaught: Mapping[str, TileFeatures]
    ) -> tuple[list[Copy], dict[str, TileFeatures]]:
        """Each tile's design, and a tile of each design that the set lacks, with those that were known."""
        copies = {
            index: Copy(each.matches[0].design.name, each.matches[0].turn)
            for index, each in enumerate(posteriors)
            if each.matches and _agreeing(each) >= _MATCHED * each.tile
        }
        rest = [index for index in range(len(tiles)) if index not in copies]
        every = [*untaught.values(), *(tiles[index] for index in rest)]
        pieces_of(every if self._has_worms else [])
        found = find_copies(every, len(untaught))[len(untaught) :]
        names = [*untaught, *(f"{_UNTAUGHT}{len(untaught)}-{index}" for index in rest)]
        copies |= {index: Copy(names[leader], turn) for index, (leader, turn) in zip(rest, found, strict=True)}
        leaders = {names[leader]: every[leader] for leader, _ in found}
        return [copies[index] for index in range(len(tiles))], dict(untaught) | leaders

    def _vetted(self, tile: TileFeatures, posterior: PrintPosterior) -> PrintPosterior:
        """Without the matches that the piece net tells from it: two species' prints may differ by little."""
        if not (self._matcher and tile.pieces and posterior.matches) or tile.washed > 0.5:
            return posterior
        taught = self._matcher.samples.pieces
        kept = [
            each
            for each in posterior.matches
            if each.design.name not in taught
            or disagreement(tile.pieces, taught[each.design.name].turned(each.turn)) > AGREEING
        ]
        return PrintPosterior(kept, max(posterior.tile - sum(each.probability for each in kept), 0), posterior.tile)

    def _evidence(self, kept: Sequence[KeptTile], copies: Sequence[Copy]) -> Evidence:
        taught = evidence_of(self.tile_set or TileSet(()))
        pictures, clues = {name: [pieces] for name, pieces in taught.designs.items()}, list(taught.clues)
        earlier, placements = dict(taught.earlier), []
        for number, (each, (design, turn)) in enumerate(zip(kept, copies, strict=True)):
            if each.features.pieces:
                pictures.setdefault(design, []).append(each.features.pieces.turned(-turn))
            clues += each.clues(design, turn)
            if each.earlier:
                earlier[design] = each.earlier.turned(-turn)
            if each.cell is not None and design in pictures:
                placements.append(Placement(design, turn, each.cell, each.standing, number))
        designs = {name: Pieces.pooled(each) for name, each in pictures.items()}
        # Near colours are told apart best in one light, which is the one in which a person was asked about them.
        designs |= {name: designs[name].in_coats_of(pieces) for name, pieces in taught.designs.items()}
        species, white = {**self.species, **taught.species}, whitest([each.features.sample for each in kept])
        return Evidence(designs, clues, placements, self.dead_ends_allowed, species, earlier, white, self._in_game)

    def _seen(
        self,
        tile: TileFeatures,
        posterior: PrintPosterior,
        readings: Readings | None = None,
        copy: Copy | None = None,
        placement: int | None = None,
    ) -> SeenTile:
        """Each design that it may be of, as the box reads that; and its own design, as far as the set lacks it."""
        options = []
        for design, turn, probability in posterior.matches:
            read: Sequence[tuple[Tile | None, float]] = [(design.tile, design.confidence)]
            if readings and design.name in readings.box.numbers and probability > 1 - SETTLED:
                read = readings.of(design.name, placement if copy == (design.name, turn) else None)
            options += [Option(each, design.name, 0, probability * share).turned(turn) for each, share in read]
        if readings and copy and copy.design in readings.box.numbers:
            own, pieces = readings.of(copy.design, placement), readings.box.evidence.designs[copy.design]
            share = posterior.lacking * _legibility(tile, posterior)
            if not copy.design.startswith(_UNTAUGHT):
                share *= float(np.exp(disagreement(tile.pieces, pieces.turned(copy.turn)))) if tile.pieces else 0
            options += [Option(each, None, None, share * probability).turned(copy.turn) for each, probability in own]
        if self._in_game and placement is not None:
            # That it is a tile of the board has been decided, from more than this one picture.
            options = [each._replace(probability=each.probability / max(posterior.tile, 0.5)) for each in options]
        return SeenTile.of(tile, Reading.of(options, posterior.tile, posterior.lacking if self._samples else 0))


def _legibility(tile: TileFeatures, posterior: PrintPosterior) -> float:
    """How far the box's word on a design holds for this tile, which may be hidden in part, or no worm tile."""
    view = tile.view
    doubts = 1 - posterior.tile, 1 - tile.worms, view.two_lanes, view.branching, tile.washed, 4 * tile.cut_off
    return 1 - min(max(doubts), 1) ** 2 / 2


def _as_said(seen: SeenTile, said: Tile) -> SeenTile:
    assert seen.features
    same = next((each for each in seen.reading.options if each.tile == said), Option(said, None, None, 1))
    return SeenTile.of(seen.features, Reading((same._replace(probability=1),)))


def evidence_of(tile_set: TileSet) -> Evidence:
    """All that a set says of its box."""
    designs = [design for design in tile_set.designs if design.tile is not None]
    clues = [*tile_set.clues, *(clue for design in designs for clue in _confirmed(design))]
    earlier = {design.name: design.tile for design in designs if design.tile}
    pieces = samples_of(tile_set).pieces if designs else {}
    return Evidence(pieces, clues, species=tile_set.species, earlier=earlier)


def _confirmed(design: Design) -> list[Clue]:
    return list(clues_of(design.name, design.tile)) if design.tile and design.confidence == 1 else []


def _agreeing(posterior: PrintPosterior) -> float:
    """The probability of the likeliest match, with the others that are the same tile."""
    tiles = [(each.design.tile.turned(each.turn) if each.design.tile else each.design) for each in posterior.matches]
    return sum(each.probability for each, tile in zip(posterior.matches, tiles, strict=True) if tile == tiles[0])


def _is_settled(posterior: PrintPosterior) -> bool:
    is_sure = bool(posterior.matches) and posterior.matches[0].design.confidence >= SETTLED
    return is_sure and _agreeing(posterior) >= SETTLED * posterior.tile


def _beside_examples(fresh: Mapping[str, Pieces], known: Readings) -> Evidence:
    """New designs with a few of the box's, taken as known, so that the cost does not grow with the box."""
    box = known.box
    ends = {(box.name_of(end), box.kind_of(end)): box.leaders[end] for ends, _ in box.ends for end in ends}
    parts = [*ends.values(), *(typical_part(box, name) for name in box.species)]
    tiles = {name: known.of(name)[0][0] for name in sorted({box.parts[part].design for part in parts})}
    clues = [clue for name, tile in tiles.items() for clue in clues_of(name, tile)]
    designs = {name: box.evidence.designs[name] for name in tiles} | dict(fresh)
    return replace(box.evidence, designs=designs, clues=clues, placements=(), earlier=tiles)
