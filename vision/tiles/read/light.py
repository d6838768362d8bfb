"""The one colour correction: from the light of a picture to that in which a box's tiles are known."""

import numpy as np

from vision.arrays import Array
from vision.tiles import prints

SAME_LIGHT = np.eye(3, dtype=np.float32)
_CAST_COST = 0.08
"""Distance that a fit must save for each unit of variance in its log gains: a plain light is likelier."""
_FULL_FIT_TILES = 10
"""With fewer tiles, only the light's colour is corrected: a freer fit could turn one species into another."""
_FIT_TILES = 50
"""More tell no more about a picture's light."""
_CORNERS = [0, prints.COARSE_PX - 1, -prints.COARSE_PX, -1]


def correction(seen: Array, known: Array) -> Array:
    """The 3 × 3 that best takes the colours of these thumbnails to those of the `known` ones that they are like."""
    seen, known = seen[:: 1 + len(seen) // _FIT_TILES], prints.in_four_turns(known)
    descriptors = prints.descriptors(known)

    def nearest(light: Array) -> tuple[Array, Array]:
        apart = prints.distances(prints.descriptors(seen @ light.T.astype(np.float32)), descriptors)
        return apart.argmin(axis=1), apart.min(axis=1)

    def pairs(light: Array) -> tuple[Array, Array]:
        best, apart = nearest(light)
        # Most of the tiles may be of designs that are not known.
        good = apart <= 3 * max(np.quantile(apart, 0.15), 0) + 0.05
        return seen[good], known[best[good]]

    def misfit(light: Array) -> float:
        cast = float(np.log(light.diagonal()).var())
        apart = np.sort(nearest(light)[1])[: 1 + 3 * len(seen) // 4]
        return float(apart.mean()) + cast * _CAST_COST * (1 + _FULL_FIT_TILES / len(seen))

    # Before anything is known of the light, only brightness can say which design a tile is like.
    grey = prints.descriptors(np.repeat(seen.mean(axis=2, keepdims=True), 3, axis=2))
    guess = _mean_gains(seen, known[(grey @ descriptors.T).argmax(axis=1)])
    # A wrong cast can confirm itself by turning white tiles into blue ones, so several fits compete.
    starts = [np.eye(3) * guess.mean(), np.diag(guess)]
    refits = [np.diag(gains(*each)) for each in map(pairs, starts) for gains in (_mean_gains, _contrast_gains)]
    light = min(starts + refits, key=misfit)
    ours, theirs = pairs(light)
    if len(ours) >= _FULL_FIT_TILES:
        light = _mixing(ours @ light.T, theirs) @ light
    return np.asarray(light, np.float32)


def by_ground(seen: Array, known: Array) -> Array:
    """The same for tiles of one box that have no design in common. Worms keep out of a tile's corners."""
    ours, theirs = (np.median(each[:, _CORNERS], axis=(0, 1), keepdims=True) for each in (seen, known))
    return np.diag(_mean_gains(ours, theirs)).astype(np.float32)


def _mean_gains(seen: Array, known: Array) -> Array:
    """What to multiply blue, green and red by to make these thumbnails as bright as those."""
    return np.asarray(np.exp(np.median(np.log((known.mean(axis=1) + 2) / (seen.mean(axis=1) + 2)), axis=0)))


def _contrast_gains(seen: Array, known: Array) -> Array:
    """The same, but taking the light's colour from contrast, which a camera's black level leaves alone."""
    seen_spread, known_spread = seen.std(axis=1) + 1, known.std(axis=1) + 1
    seen_share, known_share = (each / each.sum(axis=1, keepdims=True) for each in (seen_spread, known_spread))
    gains = known_share.mean(axis=0) / seen_share.mean(axis=0)
    return np.asarray(gains * np.median((known.mean(axis=(1, 2)) + 2) / ((seen * gains).mean(axis=(1, 2)) + 2)))


def _mixing(seen: Array, known: Array) -> Array:
    """How one camera's colours mix into another's, held towards no mixing where the tiles say little."""
    to_colours = np.linalg.inv(prints.OPPONENT)
    source, target = (prints.descriptors(thumbs).reshape(-1, 3) for thumbs in (seen, known))
    gram = source.T @ source
    hold = np.eye(3) * 0.02 * np.trace(gram)
    mixing = np.linalg.solve(gram + hold, source.T @ target + hold).T
    return np.asarray(to_colours @ (mixing / np.cbrt(max(np.linalg.det(mixing), 1e-3))) @ prints.OPPONENT)
