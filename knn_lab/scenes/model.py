"""Points, rules and a scaling: a two-feature KNN model that takes queries in raw units."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from sklearn import preprocessing

from datasets.points import Points
from knn_core import Explanation, Floats, Rules, Verdicts, classify, classify_each_k, explain

# Link value: title, and class in sklearn.preprocessing.
SCALERS = {
    "none": ("None", None),
    "zscore": ("Z-score", "StandardScaler"),
    "minmax": ("Min-max", "MinMaxScaler"),
    "robust": ("Robust", "RobustScaler"),
}


def make_scaler(scale: str) -> Any:
    """An unfitted scikit-learn scaler; for "none", a step that changes nothing."""
    return getattr(preprocessing, SCALERS[scale][1] or "FunctionTransformer")()


def stretches(X: Floats, scale: str) -> Floats:
    """What a scaler fitted on X multiplies each column by. Shifts change no distance."""
    if scale == "none" or not len(X):
        return np.ones(X.shape[1])
    if scale == "robust":  # RobustScaler takes the columns one by one, and there may be hundreds
        spread = np.subtract(*np.percentile(X, (75, 25), axis=0))
        return np.asarray(1 / np.where(spread < 10 * np.finfo(float).eps, 1, spread))
    learned = make_scaler(scale).fit(X).scale_
    return np.asarray(learned if scale == "minmax" else 1 / learned)


@lru_cache(maxsize=64)
def stretch_of(points: Points, scale: str) -> tuple[float, float]:
    x, y = stretches(points.X, scale).tolist()
    return x, y


@dataclass(frozen=True)
class Model:
    points: Points
    rules: Rules
    stretch: tuple[float, float] = (1.0, 1.0)  # multiplies each feature before measuring

    @cached_property
    def X(self) -> Floats:
        return self.scaled(self.points.X)

    def scaled(self, queries: ArrayLike) -> Floats:
        return np.asarray(np.asarray(queries) * self.stretch, dtype=float)

    def with_rules(self, **changes: Any) -> Self:
        return replace(self, rules=replace(self.rules, **changes))

    def explain(self, query: ArrayLike) -> Explanation:
        return explain(self.X, self.points.labels, self.scaled(query), self.rules)

    def classify(self, queries: ArrayLike) -> NDArray[Any]:
        return classify(self.X, self.points.labels, self.scaled(queries), self.rules)

    def each_k(self, queries: ArrayLike | None, ks: Sequence[int]) -> Verdicts:
        """None for queries is leave-one-out."""
        asked = None if queries is None else self.scaled(queries)
        return classify_each_k(self.X, self.points.labels, asked, self.rules, ks)
