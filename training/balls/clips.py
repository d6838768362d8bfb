"""Random films for the motion net and the tip net, and what the motion net should say of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, random_style
from simulator.attackboll.choreography import TICKS_A_SECOND, Doing
from simulator.attackboll.film import Actor, RoundFilm
from simulator.attackboll.play import Lift, Play, random_play
from simulator.attackboll.prints import random_colour
from training.balls.camera import GRAINS
from vision.arrays import Array, Picture, Points
from vision.balls.motion import MOTION_BALL_PX, MOTION_STRIDE, SIGMA, Motion

SIDE = 80
"""Of a clip, in the net's pixels."""
SHOWING = 0.25
"""A ball or a spade that shows less of itself than this is not to be found."""
_DISC = np.array([(0, 0), *((0.36 * np.cos(turn), 0.36 * np.sin(turn)) for turn in np.arange(7) * 2 * np.pi / 7)])


def random_film(seed: int, ball_px: float, fps: float, *, throws: int | None = None) -> RoundFilm:
    """Wider in every way than the benchmark's. With `throws`, it has only so many of its round's first."""
    rng = np.random.default_rng([seed, 30])
    style = random_style(seed, holes=rng.random() < 0.55)
    across, spacing = rng.uniform(2.1, 4.6), rng.uniform(1.25, 2.1)
    size = (across * (2 * spacing + 1) + 7, across * style.oblong + 9)
    style = replace(
        style,
        size=(round(size[0] * ball_px / 4) * 4, round(size[1] * ball_px / 4) * 4),
        ball_px=ball_px,
        basket_balls=across,
        spacing=spacing,
        oblong=style.oblong * rng.uniform(0.8, 1.05),
        brightness=style.brightness**0.7,
        ambient=rng.uniform(0.12, 0.75),
        glare=rng.uniform(1, 3),
        glow=rng.uniform(0, 1.2),
    )
    arena, play = Arena(seed, style), random_play(seed)
    if rng.random() < 0.15:
        arena.blue = random_colour(rng)
    if throws:
        kept = play.throws[:throws]
        guards = tuple(guard for guard in play.guards if guard.t < kept[-1].t + 0.5)
        play = replace(play, throws=kept, guards=guards, length_s=kept[-1].t + 1)
    return RoundFilm(arena, _varied(rng, replace(play, nudges=())), fps=fps, seed=seed)


def _varied(rng: np.random.Generator, play: Play) -> Play:
    """Some are calm, as when the baskets are tried: few balls, no gladiator, and a hand that reaches in for nothing."""
    play = replace(play, rough=rng.random() < 0.92, by_hand=rng.random() < 0.08)
    if rng.random() < 0.8:
        # The challenger may hesitate or run out of balls while the gladiator goes on, and then nothing is tipped.
        last, skipped = rng.integers(7, 15), rng.choice([0, 0.2])
        throws = tuple(throw for throw in play.throws[1:last] if rng.random() >= skipped)
        return replace(play, throws=play.throws[:1] + throws)
    throws = tuple(throw for throw in play.throws if rng.random() < 0.5) or play.throws[:1]
    idle = (throw.t for throw in play.throws if all(abs(throw.t - other.t) > 2 for other in throws))
    lifts = tuple(Lift(t, list(Basket)[rng.integers(3)], 0) for t in idle)
    if rng.random() < 0.5:
        return replace(play, throws=throws, lifts=lifts)
    throws = tuple(throw for throw in throws if throw.outcome != "blocked") or play.throws[:1]
    return replace(play, throws=throws, guards=(), lifts=lifts, by_hand=rng.random() < 0.5)


def true_planes(film: RoundFilm, times: Array, cells: Points) -> Array:
    """Times × the planes of `Motion` but the last × cells."""
    ticks, unit, cells = (
        np.round(times * TICKS_A_SECOND).astype(int),
        film.arena.style.ball_px,
        cells.astype(np.float32),
    )
    planes = np.zeros((len(times), Motion.SIZE, len(cells)), np.float32)

    def covered(actors: Sequence[Actor], when: Array, places: Points) -> Array:
        return np.asarray(np.max([sprite.opacity(poses[ticks[when]], places) for sprite, poses in actors], axis=0))

    def mark(plane: int, when: Array, at: Points, under: Sequence[Actor], shows: Array | float = 1.0) -> None:
        if len(when):
            at = np.broadcast_to(at, (len(when), 2))
            found = ((1 - covered(under, when, at[:, None] + unit * _DISC)) * shows).mean(axis=1) >= SHOWING
            x, y = at[found].T[..., None].astype(np.float32)
            apart = (cells[:, 0] - x) ** 2 + (cells[:, 1] - y) ** 2
            planes[when[found], plane] += np.exp(np.maximum(apart / float(-2 * (SIGMA * unit) ** 2), -12))

    always, everything = np.arange(len(times)), [*film.hands, *film.spades]
    for way in film.ways:
        live = np.flatnonzero((ticks >= way.first) & (ticks < way.end))
        for doing in (Doing.CARRIED, Doing.LOOSE, Doing.SINKING):
            when = live[way.doing[ticks[live] - way.first] == doing]
            at, depths = way.poses[ticks[when] - way.first, :2], way.depths[ticks[when] - way.first, None]
            if doing is Doing.SINKING and len(when):
                x, y = (at[:, None] + unit * _DISC).transpose(2, 0, 1)
                within = np.min([hollow.beyond(x, y) for hollow in film.arena.hollows.values()], axis=0) < 0
                mark(doing, when, at, everything, within | (depths < 0.3))
            else:
                low = times[when] > way.tipped + 0.3
                mark(doing, when[low], at[low], everything)
                mark(doing, when[~low], at[~low], film.hands)
    for each in (each for each in film.lying if each.astray):
        when = np.flatnonzero((times >= each.since) & (times < each.until))
        mark(Motion.LYING, when, film.arena.shown_at(each.ball), everything)
    if not film.play.by_hand:
        mark(Motion.SPADE, always, film.moves.small[ticks, :2], film.hands)
    above, guard = (
        covered(film.hands + film.spades[1:], always, cells[None]),
        covered([film.large], always, cells[None]),
    )
    planes[:, Motion.GUARD], planes[:, Motion.COVER] = guard * (1 - above), np.maximum(above, guard)
    return np.minimum(planes, 1)


def random_clips(seed: int) -> Iterator[tuple[Array, Array, Array]]:
    """Of one film. Each is three frames, the newest first, with the empty field; the baskets' mask; and the truth."""
    rng = np.random.default_rng([seed, 31])
    size, fps = float(np.clip(rng.normal(0, 0.17), -0.35, 0.45)), rng.choice([10, 15, 15, 15, 20, 30, 30])
    film = random_film(seed, MOTION_BALL_PX * np.exp(size), fps, throws=int(rng.integers(2, 7)))
    arena, (width, height) = film.arena, film.arena.style.size
    outlines = [each[::2] + rng.normal(0, 1.2, (8, 2)) + rng.normal(0, 0.7, 2) for each in arena.outlines.values()]
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [each.round().astype(np.int32) for each in outlines], (1,))
    grid = np.indices((SIDE // MOTION_STRIDE,) * 2)[::-1].reshape(2, -1).T * MOTION_STRIDE + (MOTION_STRIDE - 1) / 2
    for way in film.ways[-2:]:
        for after in (rng.uniform(-0.8, -0.15), rng.uniform(-0.2, 0.03), rng.uniform(0, 0.12), rng.uniform(0.05, 0.6)):
            t = way.tipped + after
            pictures = [film.scene(max(t - back / fps, 0)) for back in (2, 1, 0)][::-1]
            ball = way.poses[np.clip(round(t * TICKS_A_SECOND) - way.first, 0, len(way.poses) - 1), :2]
            hand = film.moves.hands[rng.integers(len(film.moves.hands))][round(max(t, 0) * TICKS_A_SECOND), :2]
            for middle in (ball + rng.uniform(-22, 22, 2), rng.uniform(0.15, 0.85, 2) * (width, height), hand):
                corner = np.clip(middle - SIDE / 2, 0, (width - SIDE, height - SIDE)).astype(int)
                about = np.s_[corner[1] : corner[1] + SIDE, corner[0] : corner[0] + SIDE]
                truth = np.vstack([true_planes(film, np.array([t]), grid + corner)[0], np.full(len(grid), size)])
                # Of the places with no ball in play, half are enough.
                if truth[: Motion.LYING].max() > 0.5 or rng.random() < 0.5:
                    frames = _filmed(rng, [picture[about] for picture in (*pictures, arena.empty)])
                    yield frames, mask[about], truth.reshape(len(Motion), SIDE // MOTION_STRIDE, -1).astype(np.float16)


def _filmed(rng: np.random.Generator, pictures: Sequence[Picture]) -> Array:
    """Through one camera. The last picture is older: a little shifted, and in other light."""
    blur, noise, grain = 0.25 + 0.8 * rng.random() ** 2, 0.5 + 5 * rng.random() ** 2, GRAINS[rng.integers(len(GRAINS))]
    shakes = [0, *[rng.choice([0, 0, 0.15, 0.8])] * 2, rng.choice([0.2, 0.5, 1.2])]
    frames, quality = [], int(rng.integers(45, 130))
    for picture, shake, drift in zip(pictures, shakes, (0, 0.01, 0.015, rng.choice([0.02, 0.1])), strict=True):
        moved = cv2.getRectSubPix(picture, (SIDE, SIDE), ((SIDE - 1) / 2 + rng.normal(0, shake, 2)).tolist())
        gains = np.exp(rng.normal(0, drift) + rng.normal(0, drift / 3, 3)).astype(np.float32)
        row, column = rng.integers(0, len(grain) - SIDE, 2)
        seen = cv2.GaussianBlur(moved, (5, 5), blur) * gains + noise * grain[row : row + SIDE, column : column + SIDE]
        frame = np.clip(seen, 0, 255).astype(np.uint8)
        if quality < 95:
            frame = np.asarray(cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1))
        frames.append(frame)
    return np.stack(frames)
