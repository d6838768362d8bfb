"""Robale at the table: its referee, its camera, and its state."""

from api.session.games.robale.referee import RobaleReferee
from api.session.plugin import GamePlugin

PLUGIN = GamePlugin(RobaleReferee, routes="api.http.routes.robale", order=1)

__all__ = ["PLUGIN", "RobaleReferee"]
