"""Attackboll at the table."""

from api.session.games.attackboll.referee import AttackbollReferee
from api.session.plugin import GamePlugin

PLUGIN = GamePlugin(AttackbollReferee, routes="api.http.routes.attackboll", order=2)

__all__ = ["PLUGIN", "AttackbollReferee"]
