"""The rulebook's score sheet: a column for each player, and the sums."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from api.session.calls.languages import Words
from api.wire.events import EventJson
from api.wire.state import ExportJson


@dataclass(frozen=True)
class Sheet:
    head: Sequence[str]
    lines: Sequence[Sequence[str]]
    sums: Sequence[str]
    footnotes: Sequence[str] = ()

    def text(self, winners: Sequence[str], words: Words) -> str:
        widths = [max(4, *map(len, column)) for column in zip(self.head, *self.lines, self.sums, strict=True)]
        rule = ["-" * width for width in widths]
        rows = [
            "  ".join(map(str.rjust, row, widths)).rstrip() for row in (self.head, rule, *self.lines, rule, self.sums)
        ]
        won = [words.t("sheet.winner", names=words.listed(winners))] if winners else []
        return "\n".join([*rows, *self.footnotes, *won])


def columns(scores: dict[str, int], events: Sequence[EventJson], footnotes: Sequence[str] = ()) -> Sheet:
    """A line for each time that a player scored, unless it was taken back."""
    lines = [line for event in events for line in event.scores]
    taken_back = [(line.id, line.worm) for line in lines if line.worm and line.points < 0]
    standing = [line for line in lines if (line.id, line.worm) not in taken_back]
    each = [[str(line.points) for line in standing if line.player == name] for name in scores]
    return Sheet(list(scores), list(zip_longest(*each, fillvalue="")), list(map(str, scores.values())), footnotes)


def plain_sheet(game: ExportJson, words: Words) -> Sheet:
    return columns(game.scores, game.events, spade_fouls(game.events, words))


def spade_fouls(events: Sequence[EventJson], words: Words) -> list[str]:
    """Counted by the challenger in whose round the spades touched."""
    fouls: Counter[str | None] = Counter()
    challenger = None
    for event in events:
        challenger = event.player if event.type == "round" else challenger
        if event.type == "spades_touched":
            fouls[event.player or challenger] += 1
    return [
        words.t("sheet.spades_of", name=name, times=times) if name else words.t("sheet.spades", times=times)
        for name, times in fouls.items()
    ]
