"""The camera's side of a game of Robale: frames to observations to facts."""

from api.session.referee import Desk
from referee.robale.game import Game
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Outline
from vision.sources.frame import Frame
from vision.tiles.seen import Advice


class Eyes:
    def __init__(self, game: Game, desk: Desk) -> None:
        self._game = game
        self._desk = desk
        self.advice: list[Advice] = []
        self.askew: tuple[Outline, ...] = ()
        self.species: dict[str, tuple[int, int, int]] = {}

    def see(self, frame: Frame) -> None: ...

    def refit(self, *, new_camera: bool) -> None: ...

    def tile_entered(self) -> None: ...

    def outline(self, cell: Cell) -> Outline | None:
        return None

    def evidence(self, cell: Cell) -> bytes | None:
        return None

    def remember(self, entry_id: int, cell: Cell, tile: Tile) -> None: ...
