"""A match's score sheet."""

from collections.abc import Sequence

from api.session.calls.languages import Words
from api.session.score_sheet import Sheet
from referee.gladiatorerna.match import Match


def match_sheet(match: Match, footnotes: Sequence[str], words: Words) -> Sheet:
    """A line for each event that has been played. The final gives no points, only the winner."""
    names = match.setup.names
    lines = [
        [title, *(str(sum(heat.points_of(n) for heat in match.heats if heat.event.title == title)) for n in names)]
        for title in dict.fromkeys(heat.event.title for heat in match.heats if heat.steps)
    ]
    return Sheet(["", *names], lines, [words.t("sheet.sum"), *map(str, match.scores.values())], footnotes)
