"""The commands' answers in words, for when JSON is not asked for."""

from api.session.calls.languages import Words
from api.session.score_sheet import Sheet
from api.wire.attackboll import CountJson
from api.wire.events import EventJson
from api.wire.robale import ReplayJson
from api.wire.scan import ScanJson
from api.wire.tiles import CellJson, TileJson, tile_of
from referee.attackboll.rules import Basket, Tally


def describe_scan(scan: ScanJson) -> str:
    unsure = sum(tile.unsure for tile in scan.tiles)
    lines = [f"{_count(len(scan.tiles), 'tile')} on the board" + (f", {unsure} unsure (?)" if unsure else "")]
    if scan.tiles:
        lines += ["", *_grid(scan.tiles), ""]
    if any(tile.fragments is not None for tile in scan.tiles):
        lines.append(f"{_count(len(scan.worms), 'complete worm')}, {_count(len(scan.violations), 'fault')}")
    lines += [f"  Worm: {worm.species}, {worm.length} points, head at {_place(worm.cells[0])}" for worm in scan.worms]
    for heading, violations in (("Fault", scan.violations), ("Please check", scan.questions)):
        lines += [f"  {heading} at {_place(each.cells[0])}: {each.reason}" for each in violations]
    lines += [f"  Advice: {advice.text}" for advice in scan.advice] or ["  The picture is good."]
    return "\n".join(lines)


def describe_count(answer: CountJson) -> str:
    lines = [f"{basket:<7} {Tally(answer.counts[basket], *answer.ranges[basket])}" for basket in Basket]
    lines += [f"{answer.points} points", *(doubt.text for doubt in answer.doubts)]
    if answer.unsure:
        lines.append("Where it is unsure, take the balls out one at a time and count them.")
    return "\n".join(f"  {line}" for line in lines)


def describe_game(game: ReplayJson) -> str:
    reported = game.reported.event if game.reported else None
    own = next((event for event in game.events if event.id == reported), None)
    lines = [_line(event) + "  <- reported" * (event is own) for event in game.events] or ["No tile was seen."]
    lines += [f"Open question: {question.text}" for question in game.questions]
    lines += [f"Advice: {advice.text}" for advice in game.advice]
    return "\n".join([*lines, "", Sheet.by_player(game.scores, game.robale.sheet).text(game.winners, Words())])


def _line(event: EventJson) -> str:
    words = [f"{event.t // 60:3.0f}:{event.t % 60:04.1f}", f"{event.type.replace('_', ' '):<10}", event.player or ""]
    if event.tile and event.tile.cell:
        words.append(f"{tile_of(event.tile.fragments or [])} at {event.tile.cell[0]},{event.tile.cell[1]}")
    if event.violations or event.breach:
        reason = event.violations[0].reason if event.violations else str(event.breach).replace("_", " ")
        words.append(f"{'FOUL' if event.verdict == 'foul' else event.verdict}: {reason}")
    words += [f"{line.points:+} for {line.player}" for line in event.scores]
    return "  ".join(filter(None, words)).rstrip()


def _grid(tiles: list[TileJson]) -> list[str]:
    words = {tile.cell: _word(tile) for tile in tiles if tile.cell}
    rows, columns = (range(max(axis) + 1) for axis in zip(*words, strict=True))
    table = [["", *map(str, columns)], *([str(row), *(words.get((row, c), ".") for c in columns)] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in table]


def _word(tile: TileJson) -> str:
    word = tile.design or "tile" if tile.fragments is None else str(tile_of(tile.fragments))
    return "".join(filter(str.isprintable, word)) + "?" * tile.unsure


def _place(cell: CellJson) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def _count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"
