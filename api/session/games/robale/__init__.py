"""Robale at the table: its referee, its camera, and its state."""

from api.session.games.robale.referee import RobaleReferee

PLUGIN = RobaleReferee

__all__ = ["PLUGIN", "RobaleReferee"]
