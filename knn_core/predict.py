"""Predictions for many queries: at one k, or at many from a single ranking."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import Bools, Floats, as_classes, as_ks, as_tables, as_values, blocks
from knn_core.rules import DEFAULT_RULES, Rules
from knn_core.search import find_neighbors
from knn_core.voting import ABSTAIN, average, vote


@dataclass(frozen=True)
class Verdicts:
    classes: NDArray[Any]  # the labels, sorted
    winners: NDArray[np.int32]  # (ks, queries): a position in `classes`, or ABSTAIN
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
    return np.asarray(classify_each_k(X, y, queries, rules, [rules.k]).labels[0])


def regress(X: ArrayLike, y: ArrayLike, queries: ArrayLike, rules: Rules = DEFAULT_RULES) -> Floats:
    """The neighbors' weighted mean of y for each of the (queries, features)."""
    return np.asarray(regress_each_k(X, y, queries, rules, [rules.k])[0])


def classify_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Verdicts:
    """`classify` for each of the rising `ks`. None for queries is leave-one-out."""
    points, asked = as_tables(X, queries)
    (classes, codes), ks = as_classes(y, points), as_ks(ks)
    shape = len(ks), len(asked)
    winners, ties = np.empty(shape, np.int32), np.empty((2, *shape), bool)
    rules = replace(rules, k=int(ks[-1]))
    for found in find_neighbors(points, None if queries is None else asked, rules):
        for part in blocks(len(found.at), len(ks) * len(classes) // 8 + 1):
            votes, at = vote(found.only(part), codes, ks), found.at[part]
            winners[:, at], ties[:, :, at] = votes.winners, (votes.vote_tie, votes.distance_tie)
    return Verdicts(classes, winners, *ties)


def regress_each_k(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, rules: Rules, ks: ArrayLike
) -> Floats:
    """(ks, queries): `regress` for each of the rising `ks`. None for queries is leave-one-out."""
    points, asked = as_tables(X, queries)
    values, ks = as_values(y, points), as_ks(ks)
    means, rules = np.empty((len(ks), len(asked))), replace(rules, k=int(ks[-1]))
    for found in find_neighbors(points, None if queries is None else asked, rules):
        means[:, found.at] = average(found, values, ks)
    return means
