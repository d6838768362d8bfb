"""The answer to a scan of one picture."""

from typing import Self

from api.wire.base import Message, Shape
from api.wire.tiles import TileJson, ViolationJson, WormJson, fragments_of, rounded
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from vision.tiles.seen import Advice, Scan, SeenTile


def seen_json(seen: SeenTile, cell: Cell | None = None) -> TileJson:
    return TileJson(
        cell=cell,
        corners=rounded(seen.corners),
        fragments=None if seen.tile is None else fragments_of(seen.tile),
        design=seen.design,
        turn=seen.turn,
        unsure=bool(seen.unsure),
        confidence=round(float(seen.confidence), 3),
    )


def advice_json(advice: Advice) -> Message:
    return Message(code=advice.code, text=advice.text, values=dict(advice.values))


class ScanJson(Shape):
    size: tuple[int, int]
    tiles: list[TileJson]
    """The board only."""
    worms: list[WormJson]
    violations: list[ViolationJson]
    questions: list[ViolationJson]
    """Would be violations, but rest on an unsure tile."""
    loose: list[TileJson]
    """Face-up tiles away from the board."""
    askew: list[TileJson]
    """Tiles at the board that lie between two cells or at an angle."""
    advice: list[Message]
    tile_px: float | None
    tilt_deg: float | None

    @classmethod
    def of(cls, scan: Scan, *, dead_ends_allowed: bool = False) -> Self:
        is_robale = any(seen.tile is not None for seen in scan.board.values())
        tiles = {cell: seen.tile or Tile() for cell, seen in scan.board.items() if is_robale}
        board = Board(tiles, dead_ends_allowed=dead_ends_allowed)
        violations = board.violations()
        sure = [each for each in violations if all(scan.board[cell].is_sure_of(each, cell) for cell in each.cells)]
        return cls(
            size=scan.size,
            tiles=[seen_json(seen, cell) for cell, seen in sorted(scan.board.items())],
            worms=[WormJson.of(worm) for worm in board.worms()],
            violations=[ViolationJson.of(each) for each in sure],
            questions=[ViolationJson.of(each) for each in violations if each not in sure],
            loose=[seen_json(seen) for seen in scan.loose],
            askew=[seen_json(seen) for seen in scan.askew],
            advice=[advice_json(advice) for advice in scan.advice],
            tile_px=scan.tile_px and round(scan.tile_px, 1),
            tilt_deg=scan.tilt_deg and round(scan.tilt_deg, 1),
        )
