"""Choosing features before cross-validating finds a pattern in pure noise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.feature_selection import r_regression

from datasets.noise import normal_noise
from knn_core import Floats, Ints
from knn_lab.scenes.caching import shared_cache
from knn_lab.scoring.validation import cross_validate, stratified_folds

ROWS, KEPT, K = 100, 20, 5
TABLES = 10  # one table's score is good only to about 5 points, so several are averaged
LABELS = np.arange(ROWS) % 2


@dataclass(frozen=True, eq=False)
class Attempt:
    accuracy: float  # cross-validated, and averaged over TABLES
    picture: Floats  # (rows, 2): the first table, with each half of the kept features averaged


def noise(features: int, seed: int = 0) -> Floats:
    """(rows, features). More features leave the first ones as they were."""
    return normal_noise(seed, features * ROWS).reshape(features, ROWS).T


def keep_best(X: Floats, y: Ints) -> Callable[[Floats], Floats]:
    """Keep the features that best match the labels, each turned to rise with the label.

    Turning a feature around changes no distance.
    """
    match = r_regression(X, y)
    best = np.argsort(-np.abs(match))[:KEPT]
    return lambda rows: rows[:, best] * np.sign(match[best])


@shared_cache(16)
def attempts(features: int) -> tuple[Attempt, Attempt]:
    """With the features chosen on all rows, and with them chosen inside each fold."""
    folds, scores = stratified_folds(LABELS), []
    for seed in range(TABLES):
        X = noise(features, seed)
        leaky = cross_validate(keep_best(X, LABELS)(X), LABELS, folds, [K])
        honest = cross_validate(X, LABELS, folds, [K], prepare=keep_best)
        scores.append((leaky.mean().item(), honest.mean().item()))

    X, unseen = noise(features), np.empty((ROWS, KEPT))
    for known, asked in folds:
        unseen[asked] = keep_best(X[known], LABELS[known])(X[asked])
    first, second = (
        Attempt(float(score), kept.reshape(ROWS, -1, 2).mean(axis=1))
        for score, kept in zip(
            np.mean(scores, axis=0), (keep_best(X, LABELS)(X), unseen), strict=True
        )
    )
    return first, second
