"""A Gladiatorerna match at the table."""

from api.session.games.gladiatorerna.referee import MatchReferee

PLUGIN = MatchReferee

__all__ = ["PLUGIN", "MatchReferee"]
