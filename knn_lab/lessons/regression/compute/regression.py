"""Regression along one feature. A model's points hold that feature, then the number to predict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core import Bools, Floats, Ints, find_neighbors, regress_each_k, vote
from knn_lab.lessons.compute.scikit import scikit_model
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import Model
from knn_lab.scenes.turns import turn
from knn_lab.scoring.validation import best_k


def predictions(model: Model, xs: ArrayLike | None, ks: Sequence[int]) -> Floats:
    """(ks, xs). None for xs predicts each training point from the others."""
    X, queries = model.points.X, None if xs is None else np.reshape(xs, (-1, 1))
    return regress_each_k(X[:, :1], X[:, 1], queries, model.rules, ks)


def prediction(model: Model, x: float) -> float:
    return float(predictions(model, [x], [model.rules.k]).item())


@dataclass(frozen=True, eq=False)
class Neighbors:
    rows: Ints  # (xs, points): nearest first
    weights: Floats  # (xs, points): as a part of the nearest's
    voters: Ints  # (xs, ks): how many of `rows` are averaged
    lead: Floats  # (xs, ks): the nearest's share of the weight
    tied: Bools  # (xs, ks): whether more points tie for k-th place than fit


def neighbors(model: Model, xs: ArrayLike, ks: Sequence[int]) -> Neighbors:
    queries, wanted, count = np.reshape(xs, (-1, 1)), np.array(ks), len(model.points)
    wide, narrow = (len(queries), count), (len(queries), len(ks))
    found = Neighbors(
        np.empty(wide, np.intp),
        np.empty(wide),
        np.empty(narrow, np.intp),
        np.empty(narrow),
        np.empty(narrow, bool),
    )
    rules = replace(model.rules, k=count)
    alike = np.zeros(count, np.intp)  # with one class, a tally is the sum of the weights
    for block in find_neighbors(model.points.X[:, :1], queries, rules):
        at, equal = block.at, block.with_rules(weight_power=0)
        found.rows[at], found.weights[at] = block.rows, block.weights
        found.voters[at] = vote(equal, alike, wanted).tally[:, 0].T
        found.lead[at] = 1 / vote(block, alike, wanted).tally[:, 0].T
        found.tied[at] = block.splits_a_tie(wanted).T
    return found


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """Root mean squared errors. The arrays hold one for each k, from 1 to all the points."""

    training: Floats
    left_out: Floats  # each point predicted by the others; at k = all, by all the others
    baseline: float  # always predicting the others' average

    @property
    def best_k(self) -> int:
        return best_k(np.arange(len(self.left_out)) + 1, -self.left_out)


def errors(model: Model) -> ErrorCurves:
    return _errors(model.with_rules(k=1))


@shared_cache(16)
def _errors(model: Model) -> ErrorCurves:
    x, y = model.points.X.T

    def error(guesses: Floats) -> Floats:
        return np.asarray(np.sqrt(np.mean((guesses - y) ** 2, axis=-1)))

    with turn(len(y) ** 2 / 10_000):
        left_out = error(predictions(model, None, range(1, len(y))))
        training = error(predictions(model, x, range(1, len(y) + 1)))
    return ErrorCurves(
        training=training,
        left_out=np.append(left_out, left_out[-1]),
        baseline=float(error((y.sum() - y) / (len(y) - 1))),
    )


def _fitted(model: Model, k: int) -> Any:
    rules, X = replace(model.rules, k=k), model.points.X
    return scikit_model(rules, regression=True).fit(X[:, :1], X[:, 1])


def scikit_predictions(model: Model, xs: ArrayLike, ks: Sequence[int], where: Bools) -> Floats:
    """(xs, ks), worked out only `where` it is asked for."""
    queries, found = np.reshape(xs, (-1, 1)), np.zeros(where.shape)
    for i in np.flatnonzero(where.any(axis=0)).tolist():
        found[where[:, i], i] = _fitted(model, ks[i]).predict(queries[where[:, i]])
    return found


def scikit_errors(model: Model, ks: tuple[int, ...]) -> Floats:
    """(ks, 2): scikit-learn's left-out error and its training error."""
    return _scikit_errors(model.with_rules(k=1), ks)


@shared_cache(16)
def _scikit_errors(model: Model, ks: tuple[int, ...]) -> Floats:
    x, y = model.points.X[:, :1], model.points.X[:, 1]
    with turn(len(y) ** 2 / 10_000):
        guesses = [
            (_fitted(model, min(k, len(y) - 1)).predict(None), _fitted(model, k).predict(x))
            for k in ks
        ]
    return np.asarray(np.sqrt(np.mean((np.array(guesses) - y) ** 2, axis=-1)))
