"""A game to look back on."""

from api.wire.state import GameJson, GameState, History


class GameViewJson(GameState, History):
    game: GameJson
