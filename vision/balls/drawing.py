"""Draws a count on its picture: the baskets, a number on each ball, and what each basket holds."""

from collections.abc import Mapping

import cv2
import numpy as np

from referee.attackboll.rules import Basket, Tally
from vision.arrays import Picture, Points
from vision.balls.counter import Heap
from vision.balls.field import Field
from vision.balls.finder import View
from vision.balls.window import moved

GREEN, AMBER, WHITE, BLACK = (90, 220, 70), (30, 180, 255), (255, 255, 255), (0, 0, 0)


def draw_count(view: View, field: Field, heaps: Mapping[Basket, Heap], tallies: Mapping[Basket, Tally]) -> Picture:
    picture = view.picture.copy()
    size = max(field.basket_width / 6, 13)
    for basket, tally in tallies.items():
        outline, colour = moved(view.pose, field.outlines[basket]), AMBER if tally.unsure else GREEN
        cv2.polylines(picture, [np.round(outline).astype(np.int32)], True, colour, round(size / 10), cv2.LINE_AA)
        text = f"{tally.count}? {tally.fewest}-{tally.most}" if tally.unsure else str(tally.count)
        write(picture, text, np.array([outline[:, 0].mean(), outline[:, 1].min() - size]), size, colour)
        for number, ball in enumerate(heaps[basket].balls, start=1):
            write(picture, str(number), moved(view.pose, ball.shown_at), max(ball.width * 0.4, 8), WHITE)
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
