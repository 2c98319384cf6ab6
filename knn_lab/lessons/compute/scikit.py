"""scikit-learn's own models, for the figures that it settles differently at a distance tie."""

from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_core import Floats, Rules


def scikit_model(rules: Rules, *, regression: bool = False) -> Any:
    """Unfitted, with the search that a student gets by default."""

    def steep(distances: Floats) -> Floats:
        nearest = distances.min(axis=1, keepdims=True)
        falling = (nearest / np.maximum(distances, 1e-300)) ** rules.weight_power
        return np.where(nearest == 0, distances == 0, falling)

    weights = {0.0: "uniform", 1.0: "distance"}.get(rules.weight_power, steep)
    kind = KNeighborsRegressor if regression else KNeighborsClassifier
    metric = {"metric": "chebyshev"} if rules.p > 100 else {"p": rules.p}
    return kind(rules.k, weights=weights, **metric)
