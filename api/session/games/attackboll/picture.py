"""Draws a count on its picture: the baskets, a number on each ball, and what each basket holds."""

from collections.abc import Mapping
from functools import partial

import cv2
import numpy as np

from referee.attackboll.rules import Basket, Tally
from vision.arrays import Picture, Points
from vision.balls.counter import Heap
from vision.balls.field import Field
from vision.balls.finder import View
from vision.balls.window import Window, moved

GREEN, AMBER, WHITE, BLACK = (90, 220, 70), (30, 180, 255), (255, 255, 255), (0, 0, 0)


def draw_count(
    view: View, field: Field, heaps: Mapping[Basket, Heap], tallies: Mapping[Basket, Tally], close_up_px: int = 0
) -> Picture:
    """A close-up shows only the baskets, about so many pixels across."""
    picture, place, scale = view.picture.copy(), partial(moved, view.pose), 1.0
    if close_up_px:
        scale = close_up_px / (np.ptp(field.corners, axis=0).max() + 1.2 * field.basket_width)
        window = Window.around(field.corners, margin=0.6 * field.basket_width, scale=scale)
        picture, place = window.cut(view.picture, view.pose), partial(window.local)
    size = max(field.basket_width * scale / 4.5, 13)
    for basket, tally in tallies.items():
        outline, colour = place(field.outlines[basket]), AMBER if tally.unsure else GREEN
        cv2.polylines(picture, [np.round(outline).astype(np.int32)], True, colour, round(size / 12), cv2.LINE_AA)
        text = f"{tally.count}? {tally.fewest}-{tally.most}" if tally.unsure else str(tally.count)
        write(picture, text, np.array([outline[:, 0].mean(), outline[:, 1].min() - size]), size, colour)
        for number, ball in enumerate(heaps[basket].balls, start=1):
            write(picture, str(number), place(ball.shown_at), max(ball.width * scale / 2, 8), WHITE)
    return picture


def write(picture: Picture, text: str, middle: Points, height: float, colour: tuple[int, int, int]) -> None:
    """Outlined in black so that it reads on anything, and moved as little as keeps it in the picture."""
    font, edge = cv2.FONT_HERSHEY_SIMPLEX, max(1, round(height / 14))
    scale = cv2.getFontScaleFromHeight(font, round(height), edge)
    (width, tall), _ = cv2.getTextSize(text, font, scale, edge)
    x = int(np.clip(middle[0] - width / 2, 0, max(picture.shape[1] - width, 0)))
    y = int(np.clip(middle[1] + tall / 2, tall, max(picture.shape[0], tall)))
    for across, down in ((-edge, -edge), (edge, -edge), (-edge, edge), (edge, edge)):
        cv2.putText(picture, text, (x + across, y + down), font, scale, BLACK, edge, cv2.LINE_AA)
    cv2.putText(picture, text, (x, y), font, scale, colour, edge, cv2.LINE_AA)
