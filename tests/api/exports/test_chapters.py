"""Chapters of a game that was refereed from a recording."""

from types import SimpleNamespace

import pytest

from api.exports.chapters import LONGEST_TITLE, chapters
from api.session.calls.languages import Words
from api.session.camera.footage import note_footage
from api.session.game import GameSession
from api.session.table_config import TableConfig
from referee.players import Player
from referee.robale.facts import Adjusted, GameEnded, Laid
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile


class Recorded:
    def __init__(self, duration_s, names=("Ala", "Bo"), *, began=0):
        self.game_session, self.began = (
            GameSession.begin("robale", Setup(tuple(map(Player, names))), TableConfig()),
            began,
        )
        self.game_session.now = began
        note_footage(self.game_session, SimpleNamespace(name="a game.mp4", duration_s=duration_s), SimpleNamespace(t=0))

    def at(self, second, fact):
        self.game_session.now = self.began + second
        entry = self.game_session.write(fact)
        self.game_session.announce()
        return entry

    def lay(self, second, row, column, tile, **more):
        return self.at(second, Laid(Cell(row, column), Tile.parse(tile), **more))

    def lines(self):
        return chapters(self.game_session, Words()).splitlines()


@pytest.mark.parametrize("began", [0, 50])
def test_they_go_by_the_videos_time_and_none_lies_beyond_it(began):
    game = Recorded(135, began=began)
    game.lay(5, 0, 0, "red:>E"), game.lay(66, 0, 1, "red:<W"), game.at(186, GameEnded())
    assert game.lines() == ["0:00 The game begins", "1:00 Ala: red worm of 2", "2:05 Ala wins!"]


def test_a_later_adjustment_does_not_move_the_winners_and_a_missed_tile_takes_its_place():
    game = Recorded(600)
    game.lay(5, 0, 0, "red:>E")
    later = game.lay(66, 1, 0, "-")
    game.at(126, GameEnded()), game.at(400, Adjusted(1, 9, "a good sport"))
    game.lay(700, 0, 1, "red:<W", before=later)
    assert game.lines() == ["0:00 The game begins", "1:00 Ala: red worm of 2", "2:00 Bo wins!"]


@pytest.mark.parametrize(
    ("duration_s", "times"), [(90, ["0:00", "0:30", "1:00"]), (25, ["0:00", "0:12"]), (9, ["0:00"])]
)
def test_there_are_three_if_the_video_has_room_for_them(duration_s, times):
    game = Recorded(duration_s)
    game.lay(5, 0, 0, "red:>E")
    assert [line.split()[0] for line in game.lines()] == times


@pytest.mark.parametrize("worms", [2, 7])
def test_a_title_that_is_cut_keeps_its_worms(worms):
    game = Recorded(600, ("A" * 40, "B" * 40))
    game.lay(5, 0, 0, "red:>E"), game.lay(60, -1, 0, "blue:NS")
    for row in range(worms):
        if row:
            game.lay(61, row, 0, "red:>E")
        game.lay(61, row, 1, "red:<W")
    game.at(100, GameEnded())
    (title,) = (line.partition(" ")[2] for line in game.lines() if line.startswith("0:54"))
    assert (title.count("red worm of 2") or title.count("red 2"), len(title) <= LONGEST_TITLE) == (worms, True)
