"""Predictions for many queries: at one k, or at many from a single ranking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import (
    Bools,
    Floats,
    Ints,
    as_classes,
    as_ks,
    as_numbers,
    as_tables,
    check_one_per_point,
)
from knn_core.rank import Ranking
from knn_core.repeats import distinct
from knn_core.rules import DEFAULT_RULES, Rules
from knn_core.search import rankings
from knn_core.ties import ABSTAIN
from knn_core.vote import average, vote
from knn_core.voters import voters


@dataclass(frozen=True)
class Verdicts:
    classes: NDArray[Any]  # the labels, sorted
    winners: NDArray[np.int32]  # (ks, queries): a position in `classes`; -1 abstains
    vote_tie: Bools  # (ks, queries)
    distance_tie: Bools  # (ks, queries): only a tie that could change the verdict

    @property
    def labels(self) -> NDArray[Any]:
        """(ks, queries): the winners in y's own values, None where the rule abstains."""
        names = self.classes
        if (self.winners == ABSTAIN).any():
            names = np.array([*names.tolist(), None], dtype=object)
        return np.asarray(names[self.winners])


def classify(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike, rules: Rules = DEFAULT_RULES
) -> NDArray[Any]:
    """A label for each of the (queries, features), or None where the rule abstains."""
    return np.asarray(_verdicts(X, y, queries, rules, [rules.k], every_tie=False).labels[0])


def regress(X: ArrayLike, y: ArrayLike, queries: ArrayLike, rules: Rules = DEFAULT_RULES) -> Floats:
    """The neighbors' weighted mean of y for each of the (queries, features)."""
    return np.asarray(regress_each_k(X, y, queries, rules, [rules.k])[0])


def classify_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Verdicts:
    """`classify` for each of the rising `ks`, in place of `rules.k`.

    With None for queries, each training point is classified by the others (leave-one-out).
    """
    return _verdicts(X, y, queries, rules, ks, every_tie=True)


def regress_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Floats:
    """(ks, queries): `regress` for each of the rising `ks`. None for queries is leave-one-out."""
    task, values, ks = _Task(X, queries), as_numbers(y, "y"), as_ks(ks)
    check_one_per_point(values, len(task.points))
    means = np.empty((len(ks), len(task.asked)))
    for at, ranking in task.ranked(rules, ks, len(ks), every_tie=False):
        means[:, at] = average(ranking, values, rules, ks)
    return means[:, task.answer_at]


def _verdicts(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike | None,
    rules: Rules,
    ks: ArrayLike,
    every_tie: bool,
) -> Verdicts:
    """Without `every_tie`, the result's `distance_tie` misses some."""
    task = _Task(X, queries)
    classes, codes = as_classes(y, len(task.points))
    ks = as_ks(ks)
    shape = len(ks), len(task.asked)
    winners, ties = np.empty(shape, np.int32), np.empty((2, *shape), bool)
    for at, ranking in task.ranked(rules, ks, len(ks) * len(classes), every_tie):
        outcome = vote(ranking, codes, len(classes), rules, ks)
        winners[:, at], ties[:, :, at] = outcome.winners, (outcome.vote_tie, outcome.distance_tie)
    return Verdicts(classes, winners[:, task.answer_at], *ties[:, :, task.answer_at])


class _Task:
    """The checked points and queries. A query that is repeated is asked once."""

    def __init__(self, X: ArrayLike, queries: ArrayLike | None) -> None:
        self.leave_out = queries is None
        self.points, asked = as_tables(X, X if queries is None else queries)
        self.asked, self.answer_at = (asked, slice(None)) if self.leave_out else distinct(asked)

    def ranked(
        self, rules: Rules, ks: Ints, outputs: int, every_tie: bool
    ) -> Iterator[tuple[Ints, Ranking]]:
        search = self.points, self.asked, replace(rules, k=int(ks[-1]))
        if every_tie or self.leave_out:
            return rankings(*search, leave_out=self.leave_out, outputs=outputs, only_to_vote=True)
        return voters(*search, outputs)
