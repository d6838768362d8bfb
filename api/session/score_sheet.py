"""The rulebook's score sheet: a column for each player, and the sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from api.session.calls.languages import Words
from api.wire.events import ScoreJson


@dataclass(frozen=True)
class Sheet:
    head: Sequence[str]
    lines: Sequence[Sequence[str]]
    sums: Sequence[str]
    footnotes: Sequence[str] = ()

    @classmethod
    def by_player(cls, scores: dict[str, int], lines: Sequence[ScoreJson]) -> Self:
        """Each time that a player scored stands under the last, in that player's column."""
        columns = [[str(line.points) for line in lines if line.player == name] for name in scores]
        return cls(list(scores), list(zip_longest(*columns, fillvalue="")), list(map(str, scores.values())))

    def text(self, winners: Sequence[str], words: Words) -> str:
        widths = [max(4, *map(len, column)) for column in zip(self.head, *self.lines, self.sums, strict=True)]
        rule = ["-" * width for width in widths]
        rows = [
            "  ".join(map(str.rjust, row, widths)).rstrip() for row in (self.head, rule, *self.lines, rule, self.sums)
        ]
        won = [words.t("sheet.winner", names=words.listed(winners))] if winners else []
        return "\n".join([*rows, *self.footnotes, *won])
