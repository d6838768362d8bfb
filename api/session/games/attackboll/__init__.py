"""Attackboll at the table."""

from api.session.games.attackboll.referee import AttackbollReferee

PLUGIN = AttackbollReferee

__all__ = ["PLUGIN", "AttackbollReferee"]
