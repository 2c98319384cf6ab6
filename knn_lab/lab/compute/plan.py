"""Every choice that a user can make about a problem."""

from dataclasses import dataclass

from knn_core import Rules

MAX_K = 50
FOLDS = 5
WEIGHT_POWERS = (0, 1)  # equal votes, and 1/d
POWERS = (2, 1)  # Euclidean, and Manhattan


@dataclass(frozen=True)
class Plan:
    features: tuple[str, ...]
    as_categories: tuple[str, ...] = ()  # numeric columns whose numbers are only codes
    keep_best: int | None = None  # how many columns to keep, chosen inside each fold
    scaler: str = "zscore"  # a key of `scenes.model.SCALERS`
    held_out: float = 0.2
    seed: int = 42
    stratified: bool = True
    twins_together: bool = True
    rules: Rules | None = None  # None leaves k, weighting and metric to the search
