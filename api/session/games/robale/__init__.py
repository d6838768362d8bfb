"""Robale at the table: its referee, its eyes, and its report."""

from api.session.games.robale.referee import RobaleReferee

__all__ = ["RobaleReferee"]
