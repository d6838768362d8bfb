"""A game to look back on."""

from api.wire.state import GameJson, History, Report


class GameViewJson(Report, History):
    game: GameJson
