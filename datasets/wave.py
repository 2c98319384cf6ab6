"""A population whose best possible boundary is known exactly.

Points fall evenly on the board. Those under a wave are Orange and the rest Blue, and then each
label is flipped by chance. Nothing can foresee a flip, so the wave is the Bayes boundary and the
chance of a flip is the Bayes error.
"""

from functools import lru_cache

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from knn_core import Floats, Ints

CLASSES = ("Blue", "Orange")
FLIPPED = 0.12
ROWS = 150


def height(x: Floats) -> Floats:
    return 1.85 + 1.7 * np.sin(1.25 * x - 1.1)


def side(X: Floats) -> Ints:
    """The class that a label has unless it is flipped."""
    return (X[:, 1] < height(X[:, 0])).astype(np.intp)


@lru_cache(maxsize=64)
def sample(seed: int, rows: int = ROWS) -> Points:
    """Links store only the seed, so this recipe must never change."""
    rng, window = RandomState(seed), Window()
    X = rng.uniform(window[::2], window[1::2], (rows, 2)).round(4)
    return Points(X, side(X) ^ (rng.random_sample(rows) < FLIPPED), CLASSES, ("x", "y"), window)
