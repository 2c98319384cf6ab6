"""The part of the board on which two models disagree."""

from typing import Any

from knn_lab.lessons.compute.comparing import disputed
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model


def dispute(grid: Lattice, one: Model, other: Model) -> dict[str, Any]:
    cells = disputed(one, other, grid)
    return {"cells": cells, "share": f"{cells.mean():.1%} of the board"}
