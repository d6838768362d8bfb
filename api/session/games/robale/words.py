"""Robale's calls and questions in English. Pages translate them by their codes."""

from referee.robale.questions import Doubt, Reply
from referee.robale.turns import Breach

BREACHES = {
    Breach.THIRD_TILE: "this is a third tile in one turn",
    Breach.OUT_OF_TURN: "this tile was laid out of turn",
    Breach.AFTER_END: "this tile was laid after the end of the game",
    Breach.REMOVED: "a tile that was already played has been taken away",
    Breach.MOVED: "a tile that was already played has been moved",
    Breach.TURNED: "a tile that was already played has been turned",
    Breach.SWAPPED: "a tile that was already played has been swapped for another",
    Breach.REFUSED: "this tile was not allowed",
}

DOUBTS = {
    Doubt.IS_FOUL: "I cannot see this well, but it looks as if {reason}. Is it a foul?",
    Doubt.IS_WORM: "I cannot see this well. Did this tile complete {points} points of worm?",
    Doubt.WHOSE: "Who laid this tile? It is worth {points} points.",
    Doubt.THIRD_TILE: "That looks like {player}'s third tile in a row. Who laid it?",
    Doubt.OUT_OF_TURN: "It looks as if {player} played out of turn. Who laid this tile?",
    Doubt.PLAY_ON: "By my count the game is over. Are you playing on?",
}

REPLIES = {
    Reply.FINE: "It is fine",
    Reply.FOUL: "It is a foul",
    Reply.PLAYER: "{player}",
    Reply.TILE: "The tile is {tile}",
    Reply.PLAY_ON: "Play on",
}
