from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from calibration.tiles.builtin import house_set
from referee.robale.tiles import Kind
from simulator.deck import deck
from simulator.laying import Pose
from simulator.printing import COLUMNS, PAPER_MM, ROWS, TILE_MM, Paper, deck_pdf
from simulator.room import Room
from simulator.view import View
from tests.stills import HOUSE, photo_of
from vision.pictures import load_picture
from vision.tiles.scanner import Scanner

PX_A_MM = 3
PRINTED_AND_FILMED = Room(exposure=0.75, cast=(0.8, 1, 1.1), saturation=0.75, blur_px=0.9, grain=4, jpeg=75)


def test_the_deck_is_fair_to_every_species():
    tiles = deck(HOUSE.species)
    counts = Counter((each.species, each.kind) for tile in tiles for each in tile.fragments)
    assert len(tiles) == 96
    assert len({counts[name, kind] for name in HOUSE.species for kind in (Kind.HEAD, Kind.TAIL)}) == 1
    assert len({(coat.body, coat.marking) for coat in HOUSE.coats.values()}) == 4


@pytest.mark.slow
@pytest.mark.parametrize("paper", Paper)
def test_the_printed_deck_cut_up_and_filmed_is_read_with_the_built_in_set(paper):
    read, side = Counter(), TILE_MM * PX_A_MM
    for page in pypdfium2.PdfDocument(deck_pdf(paper)):
        assert np.allclose(np.array(page.get_size()) / 72 * 25.4, PAPER_MM[paper], atol=0.2)
        sheet = page.render(scale=PX_A_MM * 25.4 / 72).to_numpy()[..., :3]
        # Scissors follow the marks in the margins.
        left = int(np.argmax((sheet[: 13 * PX_A_MM + (paper is Paper.A4) * 24].min(axis=(0, 2))) < 235))
        top = int(np.argmax((sheet[:, : 20 * PX_A_MM].min(axis=(1, 2))) < 235))
        cut = [
            (sheet[top + y * side :, left + x * side :][:side, :side].copy(), Pose(1.02 * y - 2.5, 1.02 * x - 1.5))
            for y, x in np.ndindex(ROWS, COLUMNS)
        ]
        picture = photo_of({}, view=View((800, 600), 64, 25, 10), extras=cut, room=PRINTED_AND_FILMED).picture
        read.update(
            tile.tile.upright() for tile in Scanner(house_set()).scan(picture).board.values() if not tile.unsure
        )
    assert read == Counter(tile.upright() for tile in deck(HOUSE.species))


def test_a_deck_printed_with_the_first_release_is_still_the_built_in_one():
    sheet = load_picture(Path(__file__).parents[1] / "samples" / "printed-deck-1.jpg")
    printed = [face for row in np.split(sheet, 6) for face in np.split(row, 7, axis=1)]
    for then, now in zip(printed, house_set().designs, strict=True):
        then, now = (cv2.resize(face, (12, 12), interpolation=cv2.INTER_AREA) for face in (then, now.face()))
        assert cv2.absdiff(then, now).mean() < 4
