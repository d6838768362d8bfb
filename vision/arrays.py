"""Names for the arrays that pass through vision."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's own annotations do not keep element types, so these say what is meant rather than enforce it.
Picture = NDArray[Any]
"""Height × width × 3, blue-green-red, 8 bits."""
Points = NDArray[Any]
"""n × 2 as x, y in pixels of the full-size picture. A tile's corners are 4 × 2: NW, NE, SE, SW."""
Array = NDArray[Any]
