"""A game of Robale as it stands, drawn on the camera's picture."""

import numpy as np

from api.pictures.tiles import FAULT, draw_label
from api.wire.state import Report
from api.wire.tiles import SIDE_NAMES
from simulator.paint import BLACK, WHITE, Pen
from vision.arrays import Picture
from vision.tiles.patches import side_px


def draw_rulings(picture: Picture, report: Report) -> Picture:
    """The tiles' outlines, each complete worm's length at its head, the edge at fault, the scores and the call."""
    pen = Pen(picture.copy())
    at = {tile.cell: np.array(tile.corners) for tile in report.tiles if tile.corners}
    tile_px = float(side_px(next(iter(at.values())))) if at else 0
    for corners in at.values():
        pen.line(corners, tile_px * 0.02, WHITE, closed=True)
    for worm in report.worms:
        if worm.cells[0] in at:
            draw_label(pen, str(worm.length), at[worm.cells[0]].mean(axis=0), tile_px * 0.2, BLACK)
    for foul in report.violations:
        if foul.cell in at:
            edge = np.roll(at[foul.cell], -SIDE_NAMES.index(foul.edge.side), axis=0)[:2] if foul.edge else at[foul.cell]
            pen.line(edge, tile_px * 0.1, FAULT, closed=True)

    height, width = picture.shape[:2]
    scores = "   ".join(f"{'> ' * (name == report.turn)}{name} {points}" for name, points in report.scores.items())
    draw_label(pen, scores, np.array([width / 2, height / 20]), height / 28, BLACK)
    if report.violations:
        draw_label(pen, report.violations[-1].reason, np.array([width / 2, height * 0.95]), height / 28, FAULT)
    elif report.winners:
        draw_label(
            pen, f"Winner: {' and '.join(report.winners)}", np.array([width / 2, height * 0.95]), height / 28, BLACK
        )
    return pen.picture
