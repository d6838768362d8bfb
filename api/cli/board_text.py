"""A scan in words."""

from api.wire.scan import ScanJson
from api.wire.tiles import CellJson, TileJson, tile_of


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
