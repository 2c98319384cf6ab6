"""A scaler as one factor per column."""

import numpy as np

from knn_core.arrays import Floats
from scenes.model import make_scaler


def stretches(X: Floats, scale: str) -> Floats:
    """What a scaler fitted on X multiplies each column by. Shifts change no distance."""
    if scale == "none" or not len(X):
        return np.ones(X.shape[1])
    learned = make_scaler(scale).fit(X).scale_
    return np.asarray(learned if scale == "minmax" else 1 / learned)
