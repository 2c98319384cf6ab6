"""Splits, cross-validation and the best k. Each fold is ranked once, then votes at every k."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.model_selection import StratifiedKFold, train_test_split

from knn_core import DEFAULT_RULES, Floats, Ints, Rules, classify_each_k
from knn_lab.scenes.model import make_scaler

MEASURES = {
    "accuracy": "Accuracy",
    "error": "Error rate",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}

# The rows that vote, and the rows that are predicted.
type Fold = tuple[Ints, Ints]
# Learns from the voting rows and their labels, and returns how to turn any rows into coordinates.
type Preparation = Callable[[Any, NDArray[Any]], Callable[[Any], Floats]]


def hold_out(y: ArrayLike, seed: int = 42, size: float = 0.3, *, stratified: bool = True) -> Fold:
    """Training rows and test rows. `size` is the test set's share, or its number of rows."""
    rows = np.arange(np.size(y))
    train, test = train_test_split(
        rows, test_size=size, stratify=y if stratified else None, random_state=seed
    )
    return train, test


def stratified_folds(y: ArrayLike, seed: int | None = None, count: int = 5) -> list[Fold]:
    """With no seed the rows are dealt in order, as by scikit-learn's `cv=5`."""
    dealer = StratifiedKFold(count, shuffle=seed is not None, random_state=seed)
    return list(dealer.split(np.zeros(np.size(y)), y))


def each_fold(
    X: Any, y: NDArray[Any], folds: Iterable[Fold], prepare: Preparation | None = None
) -> Iterator[tuple[Fold, Floats, Floats]]:
    """Each fold, with the coordinates of its voting rows and of its predicted rows.

    `X` is an array or a table. `prepare` sees only the voting rows, so nothing leaks.
    """
    for known, asked in folds:
        points, queries = X.take(known, axis=0), X.take(asked, axis=0)
        if prepare:
            transform = prepare(points, y[known])
            points, queries = transform(points), transform(queries)
        yield (known, asked), points, queries


def best_ks(ks: ArrayLike, merit: ArrayLike) -> list[int]:
    """Every k that shares the highest merit, smallest first. For an error, pass its negative."""
    scores = np.asarray(merit, dtype=float)
    level = np.isclose(scores, scores.max(), rtol=1e-12, atol=0)
    return [int(k) for k in np.asarray(ks)[level]]


def best_k(ks: ArrayLike, merit: ArrayLike) -> int:
    """Among equal scores the largest k wins, since it is the steadiest."""
    return best_ks(ks, merit)[-1]


def scaled_by(scale: str) -> Preparation:
    return lambda rows, _: make_scaler(scale).fit(rows).transform


def standard_error(scores: Floats) -> Floats:
    """Of each k's mean, from (ks, folds)."""
    return np.asarray(scores.std(axis=1, ddof=1) / np.sqrt(scores.shape[1]))


@dataclass(frozen=True, eq=False)
class Validation:
    ks: Ints
    classes: tuple[Any, ...]  # the labels, sorted
    confusion: Ints  # (ks, folds, true class, predicted class); an extra last column abstains
    distance_tie: NDArray[np.bool_]  # (ks, folds): a tie for k-th place could change a verdict
    mistakes: NDArray[np.bool_]  # (ks, rows): the row was misjudged when its fold was predicted

    def scores(self, measure: str = "accuracy", positive: Any = None) -> Floats:
        """(ks, folds). Precision, recall and F1 are those of the class `positive`.

        A share of nothing, such as the precision of a class that is never predicted, is 0.
        """
        counts = self.confusion
        if measure in ("accuracy", "error"):
            right, rows = counts.trace(axis1=2, axis2=3), counts.sum(axis=(2, 3))
            return np.asarray((right if measure == "accuracy" else rows - right) / rows)
        c = self.classes.index(positive)
        actual, flagged = counts[:, :, c].sum(axis=2), counts[:, :, :, c].sum(axis=2)
        whole = {"precision": flagged, "recall": actual, "f1": (flagged + actual) / 2}[measure]
        return np.asarray(counts[:, :, c, c] / np.where(whole > 0, whole, 1))

    def mean(self, measure: str = "accuracy", positive: Any = None) -> Floats:
        return np.asarray(self.scores(measure, positive).mean(axis=1))

    def standard_error(self, measure: str = "accuracy", positive: Any = None) -> Floats:
        return standard_error(self.scores(measure, positive))

    def best_ks(self, measure: str = "accuracy", positive: Any = None) -> list[int]:
        """Every k that shares the best mean score, smallest first."""
        return best_ks(self.ks, self._merit(measure, positive))

    def best_k(self, measure: str = "accuracy", positive: Any = None) -> int:
        return best_k(self.ks, self._merit(measure, positive))

    def _merit(self, measure: str, positive: Any) -> Floats:
        return self.mean(measure, positive) * (-1 if measure == "error" else 1)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    folds: Sequence[Fold],
    ks: ArrayLike,
    rules: Rules = DEFAULT_RULES,
    prepare: Preparation | None = None,
) -> Validation:
    """Score each of the rising `ks`. `prepare` is fitted inside each fold, so nothing leaks.

    Any pair of row sets is a fold: `[hold_out(y)]` gives test scores, and `[(rows, rows)]`
    training scores.
    """
    table, labels, wanted = np.asarray(X, dtype=float), np.asarray(y), np.asarray(ks)
    classes, codes = np.unique(labels, return_inverse=True)
    shape = len(wanted), len(classes), len(classes) + 1
    confusion, tied = [], []
    mistakes = np.zeros((len(wanted), len(labels)), dtype=bool)
    for (known, asked), points, queries in each_fold(table, labels, folds, prepare):
        verdicts = classify_each_k(points, codes[known], queries, rules, wanted)
        # A fold may lack a class, so its winners are renumbered. -1, abstaining, comes last.
        guesses = np.append(verdicts.classes, len(classes))[verdicts.winners]
        boxes = (np.arange(len(wanted))[:, None] * shape[1] + codes[asked]) * shape[2] + guesses
        confusion.append(np.bincount(boxes.ravel(), minlength=np.prod(shape)).reshape(shape))
        tied.append(verdicts.distance_tie.any(axis=1))
        mistakes[:, asked] = guesses != codes[asked]
    names = tuple(classes.tolist())
    return Validation(wanted, names, np.stack(confusion, axis=1), np.stack(tied, axis=1), mistakes)
