"""Predictions for many queries: at one k, or at many from a single ranking."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import (
    Bools,
    Floats,
    as_classes,
    as_ks,
    as_numbers,
    as_tables,
    check_one_per_point,
)
from knn_core.rules import DEFAULT_RULES, Rules
from knn_core.search import rankings
from knn_core.ties import ABSTAIN
from knn_core.vote import average, vote


@dataclass(frozen=True)
class Verdicts:
    classes: NDArray[Any]  # the labels, sorted
    winners: NDArray[np.int32]  # (ks, queries): a position in `classes`; -1 abstains
    vote_tie: Bools  # (ks, queries)
    distance_tie: Bools  # (ks, queries): only a tie that could change the verdict

    @property
    def labels(self) -> NDArray[Any]:
        """(ks, queries): the winners in y's own values, None where the rule abstains."""
        if (self.winners == ABSTAIN).any():
            return np.array([*self.classes.tolist(), None], dtype=object)[self.winners]
        return self.classes[self.winners]


def classify(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike, rules: Rules = DEFAULT_RULES
) -> NDArray[Any]:
    """A label for each of the (queries, features), or None where the rule abstains."""
    return np.asarray(classify_each_k(X, y, queries, rules, [rules.k]).labels[0])


def regress(X: ArrayLike, y: ArrayLike, queries: ArrayLike, rules: Rules = DEFAULT_RULES) -> Floats:
    """The neighbors' weighted mean of y for each of the (queries, features)."""
    return np.asarray(regress_each_k(X, y, queries, rules, [rules.k])[0])


def classify_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Verdicts:
    """`classify` for each of the rising `ks`, in place of `rules.k`.

    With None for queries, each training point is classified by the others (leave-one-out).
    """
    points, asked = as_tables(X, X if queries is None else queries)
    classes, codes = as_classes(y, len(points))
    ks = as_ks(ks)
    shape = len(ks), len(asked)
    found = Verdicts(
        classes, np.empty(shape, np.int32), np.empty(shape, bool), np.empty(shape, bool)
    )
    deepest, outputs = replace(rules, k=int(ks[-1])), len(ks) * len(classes)
    for at, ranking in rankings(
        points, asked, deepest, leave_out=queries is None, outputs=outputs, only_to_vote=True
    ):
        outcome = vote(ranking, codes, len(classes), rules, ks)
        found.winners[:, at] = outcome.winners
        found.vote_tie[:, at] = outcome.vote_tie
        found.distance_tie[:, at] = outcome.distance_tie
    return found


def regress_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Floats:
    """(ks, queries): `regress` for each of the rising `ks`. None for queries is leave-one-out."""
    points, asked = as_tables(X, X if queries is None else queries)
    values, ks = as_numbers(y, "y"), as_ks(ks)
    check_one_per_point(values, len(points))
    means = np.empty((len(ks), len(asked)))
    deepest = replace(rules, k=int(ks[-1]))
    for at, ranking in rankings(
        points, asked, deepest, leave_out=queries is None, only_to_vote=True
    ):
        means[:, at] = average(ranking, values, rules, ks)
    return means
