"""A Gladiatorerna match at the table."""

from api.session.games.gladiatorerna.referee import MatchReferee
from api.session.games.gladiatorerna.sheet import match_sheet
from api.session.plugin import GamePlugin

PLUGIN = GamePlugin(MatchReferee, routes="api.http.routes.gladiatorerna", sheet=match_sheet, order=3)

__all__ = ["PLUGIN", "MatchReferee"]
