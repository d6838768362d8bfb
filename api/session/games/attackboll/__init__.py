"""Attackboll at the table."""

from api.session.games.attackboll.referee import AttackbollReferee

__all__ = ["AttackbollReferee"]
