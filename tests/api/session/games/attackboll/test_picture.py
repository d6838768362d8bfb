import cv2
import numpy as np

from api.session.games.attackboll.picture import draw_count
from referee.attackboll.rules import Basket, Tally
from simulator.attackboll.arena import Arena, Style
from vision.balls.counter import Counter
from vision.balls.field import Field


def test_a_close_up_has_large_numbers_however_small_the_field_is_in_the_picture():
    arena = Arena(1, Style(size=(1280, 720), ball_px=16, printed=False))
    field = Field(arena.outlines, ball_px=16)
    view = Counter(field).locate(arena.still({Basket.MIDDLE: 3}).picture)
    heaps = Counter(field).count(view)
    one, other = (draw_count(view, field, heaps, dict.fromkeys(Basket, Tally.exactly(n)), 960) for n in (3, 8))
    _, _, _, height = cv2.boundingRect((one != other).any(axis=2).astype(np.uint8))
    assert 900 < one.shape[1] < 1000
    assert height > one.shape[1] / 32
