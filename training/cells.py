"""Fits the hidden Markov model of a cell on simulated play: `python -m training.cells`.

It needs no torch. The followers look by the present weights, and each look is labelled with what truly lay there. The
cues' probabilities are then counted, and the transitions fitted by multinomial logistic regression.
"""

import argparse
import math
import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.art import WormArt, random_art, wild_art
from simulator.deck import deck, legal_board
from simulator.film.camera import Camera
from simulator.film.script import Script
from simulator.film.setting import Mug, Piece, Setting
from simulator.film.stage import VIEW, Stage
from simulator.laying import Pose
from simulator.paint import Rng, any_colour, chance, pick
from simulator.photos import Shot, board_photo
from simulator.room import Room
from simulator.turns import hand_held_view
from training.tiles.fitting import Cases, fit, store
from vision.arrays import Points
from vision.board.belief import Cues, Look, State
from vision.board.board_map import beside
from vision.board.photos import PhotoFollower, TurnedDown
from vision.board.tracks import TileTracks
from vision.board.video import VideoFollower
from vision.tiles.scanner import Scanner

FIRST_SEED = 300
"""Clear of the tests' seeds, and of the benchmarks' from 1000 up."""
TABLES = ("wood", "wood", "plain", "cloth", "checks", "floral")
MOVES = {"lay": 7, "apart": 2, "lift": 3, "swap": 2, "unseen": 2, "jump": 2, "own": 2, "mug": 2.5, "pawn": 1}
MOVES |= {"sleeve": 2, "fidget": 0.7, "light": 1.5}
"""How often each happens in a film. What is rare at a table is common here, or there would be too little to count."""
PHOTOGRAPHED = {"unseen": 5, "jump": 5, "left": 2, "drawn": 1}
"""The same for every sixth film, which is like a folder of photos: no arm ever shows."""

RARER: dict[tuple[str, str], dict[str, float]] = {
    ("video, free", "new"): {"no_arm": 10, "always": 20, "touching": 1 / 20},
    ("video, free", "loose"): {"always": 10},
    ("photo, occupied", "covered"): {"always": 3},
    **{("video, occupied", state): {"no_arm": 200} for state in ("new", "empty", "veiled")},
}
"""How many times rarer at a table than here: a tile laid unseen or apart, a loose one, a finger in a photo, and a tile
that goes with no arm about. Simulation cannot say, so these are set by hand, as a logistic model's prior correction."""
STRAY = Cell(0, -4)
"""In every third film a tile lies here from the start, and the board grows towards it."""

Labelled = tuple[Look, State]


def filmed(seed: int) -> Iterator[Labelled]:
    rng = np.random.default_rng(seed)
    stage = Stage(_art(seed), seed=seed, table=pick(rng, TABLES))
    stage.script = script = Script(VIEW, Room.random(rng), seed=seed, pause_s=0.8, slop=rng.uniform(1, 5))
    stage.seat([Seat.LEFT, Seat.RIGHT])
    stage.camera = Camera(fps=6)
    script.set_board(
        {Cell(*at): pick(rng, deck(stage.art.species)) for at in ((0, 0), (0, 1), (0, 2), (1, 0), (0, -1))}
    )
    script.set_out({f"own {n}": Piece(pick(rng, deck(stage.art.species)), Pose(4.2, 1.06 * n, 0)) for n in (-1, 1)})
    if has_stray := seed % 3 == 0:
        script.set_out({"stray": Piece(pick(rng, deck(stage.art.species)), Pose(script.place_of(STRAY).real, 0, 0))})
    script.wait(0.5)
    moves = PHOTOGRAPHED if seed % 6 == 1 else MOVES
    for move in rng.choice(list(moves), 14, p=np.divide(list(moves.values()), sum(moves.values()))):
        # Across a jump nothing could tell the stray from a tile that was played.
        _act(stage, "unseen" if has_stray and move == "jump" else move, rng)
    follower = VideoFollower(TileTracks(Scanner(in_game=True)))
    tracked: dict[int, Tile | None] = {}
    for frame in stage.film().frames():
        follower.cells.looks, setting = [], [each for began, each in script.settings if began <= frame.t][-1]
        follower.see(frame, may_begin_anew=False)
        for look in follower.cells.looks:
            yield look, _hidden(script, setting, frame.t, look) or _shown(setting, look, tracked)
        for cell, tile in follower.board.tiles.items():
            if tile.track not in tracked:
                tracked[tile.track] = _piece_at(setting, follower.board.corners(cell))[0]
        if follower.tracks.has_news:
            follower.tracks.read()


def _act(stage: Stage, move: str, rng: Rng) -> None:
    script, actor, tile = stage.script, pick(rng, stage.actors), pick(rng, deck(stage.art.species))
    board = {cell: piece.tile for cell, piece in script.setting.pieces.items() if isinstance(cell, Cell) and piece.tile}
    near, far = (
        [cell for cell in sorted(cells - board.keys()) if abs(cell.row) < 4 and STRAY.column < cell.column < 3]
        for cells in (beside(board), beside(beside(board)) - beside(board))
    )
    old, free = pick(rng, sorted(board)), pick(rng, near)
    free = min(near, key=lambda cell: math.dist(cell, STRAY)) if chance(rng, 0.5) else free
    if script.setting.mugs and move not in PHOTOGRAPHED:
        script.move_mugs(actor)
    if move in ("lay", "apart") or len(board) < 4:
        script.lay(actor, {pick(rng, far) if move == "apart" else free: tile})
    elif move in ("lift", "swap"):
        script.lay(actor, {old: None if move == "lift" else pick(rng, (tile, board[old].turned(1)))})
    elif move == "unseen":
        script.set_out({old: None}) if chance(rng, 0.1) else script.set_board({free: tile})
        script.wait(2)
    elif move == "jump":
        # As from one photo of a folder to the next, or across a cut.
        script.plug(plugged_in=False)
        script.set_out({old: None}) if chance(rng, 0.15) else script.set_board({free: tile})
        script.relight(replace(Room.random(rng), grain=script.setting.room.grain))
        script.plug(plugged_in=True, view=replace(VIEW, centre=tuple(rng.normal(VIEW.centre, 0.3))))
        script.wait(1.5)
    elif move == "fidget":
        script.rest_hand(replace(actor, shoulder=script.place_of(old) + 12j), script.place_of(old) + 2j, 5, fidget=0.08)
        script.lay(actor, {old: None})
    elif move == "own":
        script.set_out({"drawn": None})
        script.wait(1.5)
        script.put(actor, "drawn", Piece(tile, Pose(4.2, 0, 0)))
    elif move == "drawn":
        for piece in (None, Piece(tile, Pose(4.2, 0, 0))):
            script.set_out({"drawn": piece})
            script.wait(1.5)
    elif move == "left":
        script.leave_mugs(Mug(script.place_of(free), rng.uniform(0.55, 1), any_colour(rng)))
        script.wait(2)
        script.leave_mugs()
        script.wait(1.5)
    elif move in ("mug", "pawn"):
        radius, spread = (rng.uniform(0.7, 1.2), 0.7) if move == "mug" else (rng.uniform(0.15, 0.25), 0.15)
        script.move_mugs(actor, Mug(script.place_of(old) + complex(*rng.normal(0, spread, 2)), radius, any_colour(rng)))
    elif move == "sleeve":
        beyond = Cell(old.row, old.column + (4 if actor is stage.actors[0] else -4))
        script.try_out(replace(actor, sleeve=stage.table_colour(), cuff=3.4), beyond, None, hold_s=4)
    else:
        room = script.setting.room
        script.relight(replace(room, blur_px=3, shadow=0.4), replace(Room.random(rng), grain=room.grain), each_s=0.8)


def _hidden(script: Script, setting: Setting, t: float, look: Look) -> State | None:
    at = _place(setting, look.corners)
    for gesture in script.gestures:
        if pose := gesture.at(t):
            along = (at - pose.tip) / (gesture.actor.shoulder - pose.tip) * abs(gesture.actor.shoulder - pose.tip)
            if along.real > 0 and abs(along.imag) < 1.1:
                return State.COVERED if look.track is None or along.real < gesture.actor.cuff else State.VEILED
    for mug in setting.mugs:
        if mug.radius > 0.5 and (rim := abs(at - mug.at) - mug.radius) < 0.35:
            return State.COVERED if look.track is None or rim < 0 else State.CLIPPED
    return None


def _shown(setting: Setting, look: Look, tracked: Mapping[int, Tile | None]) -> State:
    tile, is_played = _piece_at(setting, look.corners)
    return _state(tile, look, tracked) if is_played or look.track is not None or tile is None else State.LOOSE


def _piece_at(setting: Setting, corners: Points) -> tuple[Tile | None, bool]:
    """And whether it is of the board."""
    at, pieces = _place(setting, corners), setting.pieces
    near = (name for name, piece in pieces.items() if abs(complex(piece.pose.x, piece.pose.y) - at) < 0.45)
    return next(((pieces[name].tile, isinstance(name, Cell)) for name in near), (None, False))


def _place(setting: Setting, corners: Points) -> complex:
    return complex(*setting.view.to_table(corners.mean(axis=0)))


def photographed(seed: int) -> Iterator[Labelled]:
    """The tiles that are flagged mostly go or change, and the others hardly ever."""
    rng, art = np.random.default_rng(seed), _art(seed)
    tiles, table = deck(art.species), pick(rng, TABLES)
    board, tracks = dict(legal_board(tiles, 5, rng)), TileTracks(Scanner(in_game=True))
    follower, homes, tracked = PhotoFollower(tracks), dict[Cell, Cell](), dict[int, Tile | None]()
    for number in range(10):
        flagged = [pick(rng, sorted(homes))] if homes else []
        for cell in (cell for cell in homes if homes[cell] in board and chance(rng, 0.7 if cell in flagged else 0.03)):
            old = board.pop(homes[cell])
            recoloured = old.renamed(dict(zip(art.species, np.roll(art.species, 1).tolist(), strict=True)))
            board |= {homes[cell]: pick(rng, (old.turned(1), recoloured, pick(rng, tiles)))} if chance(rng, 0.6) else {}
        board[new := pick(rng, sorted(beside(board) - board.keys()))] = pick(rng, tiles)
        view = hand_held_view(board, [new, *(homes[cell] for cell in flagged)], rng, (880, 660))
        picture = board_photo(
            art, board, Shot(view, Room.random(rng, hard=chance(rng, 0.4)), table, seed, slop=0.02)
        ).picture
        finger = (
            np.array(pick(rng, sorted(board))[::-1]) + rng.normal(0, 0.3, 2) if chance(rng, 0.12) else np.full(2, 99)
        )
        cv2.circle(picture, view.to_pixels(finger).astype(int).tolist(), int(0.6 * view.tile_px), (120, 150, 215), -1)
        if number == 6:
            follower = PhotoFollower(tracks)  # as after a restart, with no faces to go by
        with suppress(TurnedDown):
            changes = follower.compare(picture, flagged)
            for look in follower.looks:
                at = view.to_table(look.corners.mean(axis=0))
                is_covered = look.track is not None and np.linalg.norm(at - finger) < 0.8
                yield look, State.COVERED if is_covered else _state(board.get(_cell_at(at)), look, tracked)
            follower.accept(changes)
            tracks.read()
            for cell, seen in changes.new.items():
                homes[cell] = _cell_at(view.to_table(seen.centre))
                tracked[tracks.lying[cell].number] = board.get(homes[cell])
            homes = {cell: homes[cell] for cell in tracks.lying}


def _cell_at(at: Points) -> Cell:
    return Cell(*np.rint(at[::-1] / (1 + Shot.gap)).astype(int).tolist())


def _state(tile: Tile | None, look: Look, tracked: Mapping[int, Tile | None]) -> State:
    if tile is None:
        return State.EMPTY
    return State.KEPT if look.track is not None and tracked.get(look.track, tile) == tile else State.NEW


def _art(seed: int) -> WormArt:
    return wild_art(seed) if seed % 2 else random_art(seed)


def fitted(labelled: list[Labelled]) -> tuple[dict[str, dict[str, float]], str]:
    """One chain. Each count begins at one yes and one no, which is Laplace's rule."""
    states = sorted({state for _, state in labelled})
    right = np.array([[state is each for each in states] for _, state in labelled])
    cues, given = np.array([look.cues for look, _ in labelled]), [look.given.terms for look, _ in labelled]
    emissions = (right.T @ cues + 1) / (right.sum(axis=0)[:, None] + 2)
    names = [name for name in given[0] if any(each[name] for each in given)]
    terms = {
        f"{state.name} {name}": np.outer([each[name] for each in given], np.equal(states, state))
        for state in states
        for name in names
    }
    weights, summary = fit([Cases(terms, right, np.zeros(right.shape))])
    for state in states:
        for name, times in RARER.get((labelled[0][0].chain, state.name.lower()), {}).items():
            weights[f"{state.name} {name}"] = round(weights[f"{state.name} {name}"] - math.log(times), 3)
    chain = {}
    for state, emission in zip(states, emissions.round(4).tolist(), strict=True):
        question = f"{labelled[0][0].chain}: {state.name.lower()}"
        chain[question] = {name: weights[f"{state.name} {name}"] for name in names}
        chain[f"{question}, cues"] = Cues(*emission)._asdict()
    return chain, summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=48, help="how many films of 14 moves")
    parser.add_argument("--albums", type=int, default=24, help="how many games of 10 photos")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="keeps the looks: empty it for new nets"
    )
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    chains = defaultdict(list)
    for make, count in ((filmed, args.films), (photographed, args.albums)):
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            kept = args.work / f"cells-{make.__name__}-{seed}.pickle"
            if not kept.exists():
                kept.write_bytes(pickle.dumps(list(make(seed))))
            for look, state in pickle.loads(kept.read_bytes()):
                chains[look.chain].append((look, state))
    model: dict[str, dict[str, float]] = {}
    for name, labelled in sorted(chains.items()):
        chain, summary = fitted(labelled)
        model |= chain
        print(f"{name}, by the circumstances alone: {summary}")
    store("cell", model)


if __name__ == "__main__":
    main()
