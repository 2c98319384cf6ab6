"""What the board's addons look up, where it is worth the worker's while."""

from typing import Any

import numpy as np

from experiments.comparing import disputed
from scenes.lattice import Lattice
from scenes.model import Model


def dispute(grid: Lattice, one: Model, other: Model) -> dict[str, Any]:
    cells = disputed(one, other, grid)
    return {"cells": cells, "share": f"{cells.mean():.1%} of the board"}


def maps(grid: Lattice, model: Model, *ks: int) -> dict[str, Any]:
    """Only who wins where: the vote counts would give k away."""
    rising = sorted(ks)
    winners = model.each_k(grid.positions, rising).winners.astype(np.uint8)
    return {f"map{i}": winners[rising.index(k)] for i, k in enumerate(ks)}
