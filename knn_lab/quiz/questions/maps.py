"""The decision regions that a question shows side by side."""

from typing import Any

import numpy as np

from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model


def maps(grid: Lattice, model: Model, *ks: int) -> dict[str, Any]:
    """Only who wins where: the vote counts would give k away."""
    rising = sorted(ks)
    winners = model.each_k(grid.positions, rising).winners.astype(np.uint8)
    return {f"map{i}": winners[rising.index(k)] for i, k in enumerate(ks)}
