import pytest

from referee.players import Player, Seat, check_players
from referee.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "name", "seat"),
    [
        ("Ala@bottom", "Ala", Seat.BOTTOM),
        (" Zażółć  🐛 @ TOP ", "Zażółć 🐛", Seat.TOP),
        ("bo@home@left", "bo@home", Seat.LEFT),
        ("bo@home", "bo@home", None),
        ("@top", "@top", None),
        ("A\u030asa", "Åsa", None),
        ("👨‍👩‍👧", "👨‍👩‍👧", None),
    ],
)
def test_names_as_people_type_them(typed, name, seat):
    player = Player.parse(typed)
    assert (player.name, player.seat) == (name, seat)


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[2J", "\ud800", "x" * 41])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(Refusal):
        Player(name)


def test_two_players_with_one_name_are_told_what_to_do():
    with pytest.raises(Refusal, match="two players are called Ala: add an initial"):
        check_players([Player("Ala"), Player("ala")])
