"""Where Rekylen's cushions are laid to be counted. It needs no baskets, so it has a file of its own."""

from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from calibration.baskets.field import Outline
from calibration.jsonfile import load_json
from calibration.saving import write_json
from vision.arrays import Points


class _File(BaseModel):
    format: Literal[1] = 1
    area: Outline
    """As shares of the picture's width and height, so that it outlasts a change of resolution."""


def load_area(path: Path) -> Points | None:
    return np.array(load_json(path, _File, "cushions file").area) if path.exists() else None


def save_area(path: Path, area: Points) -> None:
    write_json(path, _File(area=np.round(area, 4).tolist()).model_dump(mode="json"))
