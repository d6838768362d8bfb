"""What a listener has not heard yet."""

from contextlib import suppress
from typing import NamedTuple

from api.session.calls.caller import Caller
from api.session.storage.journal import Journal
from api.wire.calls import CallJson
from referee.refusal import Refusal


class Heard(NamedTuple):
    """The last call that a listener has had."""

    game: str | None
    """None for whichever game is being played."""
    n: int


def unheard(heard: Heard, caller: Caller | None, journal: Journal) -> list[CallJson]:
    """If another game has come on the table: the rest of the old one's calls, and then what is new in this one."""
    calls = list(caller.made) if caller else []
    if heard.game is None or (caller and caller.game == heard.game):
        return [call for call in calls if call.n > heard.n]
    old: list[CallJson] = []
    # A demo was never in the journal, and a game may have been deleted.
    with suppress(Refusal):
        earlier = Caller(journal.read(heard.game))
        old = [call for call in earlier.made if call.n not in earlier.off_air]
    # A game that is opened again brings calls that were made long ago.
    new = [call for call in calls if (caller and call.n > caller.inherited) or (old and call.at > old[-1].at)]
    new = [call for call in new if caller and call.n not in caller.off_air]
    return [*(call for call in old if call.n > heard.n), *new]
