"""A game to look back on."""

from api.wire.state import GameJson, Report


class GameViewJson(Report):
    game: GameJson
