"""A match's score sheet."""

from api.exports.score_sheet import Sheet, spade_fouls
from api.session.calls.languages import Words
from api.wire.state import ExportJson
from referee.gladiatorerna.events import EVENTS


def match_sheet(game: ExportJson, words: Words) -> Sheet:
    """A line for each event that has been played. The final gives no points, only the winner."""
    lines = []
    for played in EVENTS:
        if steps := [event for event in game.events if event.type == played.name]:
            gained = [line for step in steps for line in step.scores]
            points = [sum(line.points for line in gained if line.player == name) for name in game.scores]
            lines.append([played.title, *map(str, points)])
    head_starts = [
        words.t("tally.head_start", name=event.player or "", count=int(event.values["markers"]))
        for event in game.events
        if event.type == "head_start"
    ]
    sums = [words.t("sheet.sum"), *map(str, game.scores.values())]
    return Sheet(["", *game.scores], lines, sums, [*spade_fouls(game.events, words), *head_starts])
