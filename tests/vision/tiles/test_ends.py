import numpy as np
import pytest

from vision.tiles.ends import lean_of, straightened
from vision.tiles.shapes import BLANK, CODES, HEAD, TAIL


def tiles_with_one_end(head_odds):
    codes = np.full((len(head_odds), 4, CODES), -20.0)
    codes[:, 1:, BLANK] = 0
    codes[:, 0, HEAD], codes[:, 0, TAIL] = -np.logaddexp(0, np.negative(head_odds)), -np.logaddexp(0, head_odds)
    return codes


def heads(head_odds):
    codes = tiles_with_one_end(head_odds)
    straight = straightened(codes, lean_of(codes))
    assert np.exp(straight).sum(axis=2) == pytest.approx(1)
    return (straight[:, 0].argmax(axis=1) == HEAD).tolist()


@pytest.mark.parametrize("sign", [1, -1])
def test_doubtful_ends_go_to_the_kind_that_the_table_lacks(sign):
    assert heads([7 * sign] * 10 + [0.8 * sign] * 10) == [sign > 0] * 10 + [sign < 0] * 10


@pytest.mark.parametrize("head_odds", [[], [0.8], [6] * 30, [6] * 12 + [-6] * 3])
def test_clear_ends_and_small_tables_are_left_as_they_are(head_odds):
    assert heads(head_odds) == [odds > 0 for odds in head_odds]
