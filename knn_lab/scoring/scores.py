"""How well a model does on its own points."""

from dataclasses import dataclass, replace

import numpy as np

from knn_core import Bools, measure, rank, vote
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import Model, stretches
from knn_lab.scenes.turns import turn

ROUNDS_AT_ONCE = 100  # of leave-one-out with a scaler; each holds a copy of the points
WORKING_MEGABYTES = 12


@dataclass(frozen=True)
class Scores:
    training: float
    leave_one_out: float | None  # None where k is not below the number of points
    baseline: float  # always guessing the biggest class


@shared_cache(256)
def scores(model: Model, scale: str = "none") -> Scores:
    """An abstention counts as a miss. `scale` is refitted without each left-out point."""
    points, left_out = model.points, None
    if model.rules.k < len(points):
        with turn(WORKING_MEGABYTES):
            left_out = float(_right_when_left_out(model, scale).mean())
    training = float(np.mean(model.classify(points.X) == points.labels))
    return Scores(training, left_out, float(np.bincount(points.y).max() / len(points)))


def _right_when_left_out(model: Model, scale: str) -> Bools:
    points, rules = model.points, model.rules
    if scale == "none":
        return np.asarray(model.each_k(None, [rules.k]).labels[0] == points.labels)
    _, codes = np.unique(points.labels, return_inverse=True)
    rows, right = np.arange(len(points)), np.empty(len(points), bool)
    for start in range(0, len(points), ROUNDS_AT_ONCE):
        out, rest = rows[start : start + ROUNDS_AT_ONCE], rows[:-1, None]
        others = points.X[rest + (rest >= out)]  # (points - 1, rounds, 2)
        # A scaler treats each column on its own, so one fit serves all the rounds side by side.
        stretch = stretches(others.reshape(len(others), -1), scale).reshape(-1, 2)
        queries = points.X[out] * stretch
        gaps = np.ascontiguousarray((others * stretch - queries).T)
        ranking = rank(measure(gaps, rules.p), queries, rules)
        ranking = replace(ranking, rows=ranking.rows + (ranking.rows >= out[:, None]))
        right[out] = vote(ranking, codes, [rules.k]).winners[0] == codes[out]
    return right
