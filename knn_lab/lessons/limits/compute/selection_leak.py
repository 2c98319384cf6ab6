"""Choosing features before cross-validating finds a pattern in pure noise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.feature_selection import r_regression

from datasets.noise import normal_noise
from knn_core import Floats, Ints, Rules, find_neighbors, vote
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.turns import turn
from knn_lab.scoring.validation import Preparation, each_fold, stratified_folds

ROWS, KEPT, K = 100, 20, 5
TABLES = 10  # one table's score is good only to about 5 points, so several are averaged
LABELS = np.arange(ROWS) % 2  # heads and tails


@dataclass(frozen=True, eq=False)
class Attempt:
    counts: Ints  # (label, votes for tails): how many rows of all the tables were predicted so

    @property
    def accuracy(self) -> float:
        heads, tails = self.counts
        majority = K // 2 + 1
        return float((heads[:majority].sum() + tails[majority:].sum()) / self.counts.sum())


def noise(features: int, seed: int = 0) -> Floats:
    """(rows, features). More features leave the first ones as they were."""
    return normal_noise(seed, features * ROWS).reshape(features, ROWS).T


def keep_best(X: Floats, y: Ints) -> Callable[[Floats], Floats]:
    """Keep the features that correlate most with the labels, either way."""
    best = np.argsort(-np.abs(r_regression(X, y)))[:KEPT]
    return lambda rows: rows[:, best]


@shared_cache(16)
def attempts(features: int) -> tuple[Attempt, Attempt]:
    """With the features chosen on all rows, and with them chosen inside each fold."""
    leaky, honest = np.zeros((2, 2, K + 1), np.intp)
    with turn(20):
        for seed in range(TABLES):
            X = noise(features, seed)
            leaky += _counts(keep_best(X, LABELS)(X))
            honest += _counts(X, keep_best)
    return Attempt(leaky), Attempt(honest)


def _counts(X: Floats, prepare: Preparation | None = None) -> Ints:
    counts = np.zeros((2, K + 1), np.intp)
    for (known, asked), points, queries in each_fold(X, LABELS, stratified_folds(LABELS), prepare):
        for found in find_neighbors(points, queries, Rules(K)):
            for_tails = vote(found, LABELS[known], [K]).tally[0, 1].astype(np.intp)
            np.add.at(counts, (LABELS[asked][found.at], for_tails), 1)
    return counts
