"""How far apart two worms' colours are, and what people would call them."""

from collections.abc import Collection, Mapping

import numpy as np

from vision.arrays import Array

_NAMED = {
    "red": (205, 50, 50), "orange": (235, 135, 40), "yellow": (235, 205, 55), "green": (80, 170, 65),
    "turquoise": (55, 190, 185), "blue": (55, 110, 205), "purple": (135, 70, 185), "pink": (230, 105, 175),
    "white": (230, 226, 215), "black": (42, 42, 45), "brown": (115, 75, 45),
}  # fmt: skip
_BRIGHTNESS_WEIGHT = 0.28
"""Shadow changes a worm's brightness far more than its hue."""
SAME_SPECIES = 0.45
"""How far a change of light may move a species' tint."""
_SAME_NAME = 0.1
"""Two species count as this much nearer if they are called the same."""


def tints(colours: Array) -> Array:
    """Blue, green, red to a space in which hue counts most. Red and orange lie about 0.3 apart."""
    blue, green, red = np.moveaxis(np.maximum(colours, 0), -1, 0)
    value = np.maximum(np.maximum(blue, green), red) + 12
    chroma = np.stack([red - (green + blue) / 2, (green - blue) * 0.866], axis=-1) / value[..., None]
    # Sheen and pale markings wash a colour out without changing its hue.
    chroma /= np.sqrt(np.linalg.norm(chroma, axis=-1, keepdims=True) + 0.15)
    return np.concatenate([chroma, _BRIGHTNESS_WEIGHT * np.log(value / 200)[..., None]], axis=-1)


def name_colours(colours: Array, taken: Collection[str] = ()) -> list[str]:
    """A different everyday name for each colour, none of them in `taken`."""
    names = [name for name in _NAMED if name not in taken]
    apart = np.linalg.norm(tints(colours)[:, None] - tints(np.array([_NAMED[name][::-1] for name in names])), axis=2)
    given = [""] * len(colours)
    for _ in colours:
        colour, name = np.unravel_index(apart.argmin(), apart.shape)
        given[colour] = names[name]
        apart[colour], apart[:, name] = np.inf, np.inf
    return given


def matched_names(colours: Mapping[str, Array], known: Mapping[str, Array]) -> dict[str, str]:
    """For each of these species, the name of the known one that it is. The rest keep theirs if it is free."""
    pairs = sorted(
        (float(np.linalg.norm(tints(colour) - tints(other))) - _SAME_NAME * (name == known_name), name, known_name)
        for name, colour in colours.items()
        for known_name, other in known.items()
    )
    names: dict[str, str] = {}
    for apart, name, known_name in pairs:
        if apart < SAME_SPECIES and name not in names and known_name not in names.values():
            names[name] = known_name
    vacated = [name for name in names if name not in names.values()]
    return names | {name: vacated.pop() if name in names.values() else name for name in colours if name not in names}
