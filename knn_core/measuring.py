"""Step 1: how far is each training point from the test point?"""

import math

import numpy as np

from knn_core.arrays import Floats

# Two distances that agree to this many parts are the same distance.
RELATIVE_ROUNDING = 1e-12


def measure(gaps: Floats, p: float) -> Floats:
    """Minkowski distances from `gaps`, the differences (features, ...) between points."""
    if p == 2:  # Euclidean: the straight line
        return np.asarray(np.sqrt(np.einsum("i...,i...->...", gaps, gaps)))
    gaps = np.abs(gaps)
    if p == 1:  # Manhattan: along the streets
        return np.asarray(gaps.sum(axis=0))
    largest = np.asarray(gaps.max(axis=0))
    if p == math.inf:  # Chebyshev: the largest step
        return largest
    # Any other power. Dividing by the largest gap first keeps gap ** p from overflowing.
    gaps /= np.where(largest > 0, largest, 1)
    return np.asarray(largest * (gaps**p).sum(axis=0) ** (1 / p))


def rounding(queries: Floats, p: float) -> Floats:
    """(queries,): how far a distance can be off because coordinates are stored in binary.

    0.3 - 0.2 is not 0.2 - 0.1 to a computer, and the error grows with the coordinates.
    """
    return 4 * math.ulp(1.0) * measure(queries.T, max(p, 1))
