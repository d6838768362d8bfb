"""What a person could do to make a picture easier to read."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.blur import is_blurred
from vision.tiles.lattice import axes
from vision.tiles.patches import Pyramid, beyond_edge
from vision.tiles.prints import inner
from vision.tiles.seen import Advice, Scan

LEAST_TILE_PX = 40
MOST_TILT_DEG = 45
NO_WORMS = Advice("no_worms", "no worms can be seen on these tiles: turn them face up, or teach them as a set")
TOO_DARK = Advice("too_dark", "the picture is dark: switch on a lamp")
BLURRED = Advice("blurred", "the picture is blurred: focus the camera, or wipe its lens")
_DARK = 60
"""Of 255, for the brightest twentieth of the tiles' print."""
_GLARE = 55
"""Of 255: how much lighter than usual the darkest ink on a tile is under a reflection."""
_THIRDS = (("top left", "top", "top right"), ("left", "middle", "right"), ("bottom left", "bottom", "bottom right"))
_SAMPLED_TILES = 40


def tilt_deg(quads: Points) -> float:
    """The camera's tilt, from how squeezed the tiles look. Good to about 5°, and worse below 20°."""
    longer, shorter = np.linalg.svd(axes(quads), compute_uv=False).T
    return float(np.degrees(np.arccos(np.median(shorter / longer))))


def advise(scan: Scan, pyramid: Pyramid, *, mirrored: bool, hidden: int) -> list[Advice]:
    """The most useful first. Empty if nothing would help."""
    quads = [tile.corners for tile in scan.board.values() or scan.loose]
    advice = (
        [] if scan.board else [Advice("no_board", "no board is in view: aim the camera at the middle of the table")]
    )
    if scan.tile_px and scan.tile_px < LEAST_TILE_PX - 0.5:
        px = round(scan.tile_px)
        advice.append(Advice("too_small", f"move the camera closer: tiles are {px} px", {"tile_px": px}))
    if any(beyond_edge(tile.corners, scan.size) > -0.03 for tile in scan.board.values()):
        advice.append(Advice("out_of_picture", "the board runs out of the picture: move the camera back"))
    if mirrored:
        advice.append(Advice("mirrored", "the picture looks mirrored: switch mirroring off in the camera's settings"))
    if scan.tilt_deg and scan.tilt_deg > MOST_TILT_DEG:
        tilt = round(scan.tilt_deg)
        advice.append(Advice("tilted", f"raise the camera: it is tilted by about {tilt}°", {"tilt_deg": tilt}))
    advice += _about_light(pyramid, quads[:: 1 + len(quads) // _SAMPLED_TILES])
    if scan.askew:
        advice.append(
            Advice("askew", "a tile lies askew or between two cells: straighten it", {"count": len(scan.askew)})
        )
    if hidden:
        text = "a gap in the board may be a tile that cannot be seen: clear it of glare, fingers and pawns"
        advice.append(Advice("hidden_tile", text, {"count": hidden}))
    if strangers := sum(tile.reading.lacking_probability > 0.5 for tile in scan.board.values()):
        text = f"{strangers} of the tiles cannot be found in the set: teach them too, or check that it is the right set"
        advice.append(Advice("unknown_tiles", text, {"count": strangers}))
    return advice


def _about_light(pyramid: Pyramid, quads: Sequence[Points]) -> Iterator[Advice]:
    if not quads:
        if np.percentile(pyramid.level(0)[::16, ::16], 95) < _DARK:
            yield TOO_DARK
        return
    cut_outs = [cv2.cvtColor(pyramid.cut_out(quad), cv2.COLOR_BGR2GRAY) for quad in quads]
    greys = np.array(list(map(inner, cut_outs)), np.float32)
    if np.median(np.percentile(greys[:, ::2, ::2], 95, axis=(1, 2))) < _DARK:
        yield TOO_DARK
    veil = _veil(greys.min(axis=(1, 2)), np.mean(quads, axis=1))
    if veil.max() > _GLARE:
        column, row = np.clip(quads[int(veil.argmax())].mean(axis=0) / pyramid.size * 3, 0, 2).astype(int)
        where = _THIRDS[row][column]
        yield Advice("glare", f"glare at the {where}: move the lamp or the camera", {"where": where.replace(" ", "_")})
    if is_blurred(cut_outs):
        yield BLURRED


def _veil(inks: Array, centres: Points) -> Array:
    """How much lighter than usual each tile's darkest ink is, if a neighbour's is too: one tile may just be pale."""
    if len(inks) < 4:
        return np.zeros(len(inks))
    raised = inks - np.median(inks)
    neighbours = np.argsort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1:4]
    return np.asarray(np.minimum(raised, 2 * np.median(raised[neighbours], axis=1) + _GLARE / 2))
