"""Photos of a few small boards, each from another side."""

from functools import cache

from referee.robale.board import Board
from simulator.art import house_art
from simulator.photos import Shot, board_photo
from simulator.room import Room
from simulator.view import View

START = "red:>E"
FOUL = "red:>E red:EW blue:<W"
WORM = "red:>E red:EW red:<W"
BLUE = "red:>E red:EW red:<W\n. blue:>E blue:<W"


@cache
def photo_of(board, roll_deg=0, *, centre=(1, 0), tile_px=80, blur_px=0.6):
    view = View((640, 480), tile_px, tilt_deg=20, roll_deg=roll_deg, centre=centre)
    return board_photo(house_art(), Board.parse(board) if board else {}, Shot(view, Room(blur_px=blur_px))).picture
