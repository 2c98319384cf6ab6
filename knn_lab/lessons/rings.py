"""Circles drawn on the board."""

import numpy as np
from numpy.typing import ArrayLike

from knn_lab.board import Mark


def rings(centers: ArrayLike, radius: float, width: float = 1.5, color: str = "") -> Mark:
    """One around each center. The radius is in the data's units."""
    corners = 97 if radius > 0.2 else 21
    turn = np.append(np.linspace(0, 2 * np.pi, corners), np.nan)
    ring = radius * np.column_stack([np.sin(turn), np.cos(turn)])
    path = (np.reshape(centers, (-1, 1, 2)) + ring).reshape(-1, 2)
    return Mark(path.tolist(), color=color, width=width)
