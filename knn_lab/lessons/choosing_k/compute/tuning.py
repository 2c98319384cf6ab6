"""Choosing settings on training rows alone, and scoring the choice on a test set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from datasets import wave
from knn_core import DEFAULT_RULES, Floats, Ints, Rules
from knn_lab.lessons.compute.checked import Checked, checked
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.turns import turn
from knn_lab.scoring.real_data import labeled_rows
from knn_lab.scoring.validation import (
    Fold,
    Preparation,
    Validation,
    hold_out,
    scaled_by,
    stratified_folds,
)

SPLIT = 42  # the seed that the real-data studies open on
WAVE_KS = tuple(range(1, 61))
WAVE_TEST_ROWS = 65
WAVE_POSITIVE = wave.CLASSES[1]  # the class whose precision and recall are shown
SHUFFLES = 8
IRIS_SCAN = (1, 3, 5, 9, 15, 25, 51)
IRIS_GRID_KS = tuple(range(1, 26, 2))
IRIS_GRID_RULES = tuple(Rules(p=p, weight_power=w) for p in (2.0, 1.0) for w in (0.0, 1.0))
CANCER_KS = tuple(range(1, 23))
CANCER_FEATURES = 3
# As scikit-learn numbers them, which decides its splits and who gets a tied vote.
DIAGNOSES = ("malignant", "benign")


@dataclass(frozen=True, eq=False)
class Trial:
    """Rows split once into a training set and a test set, and a model to tune on them."""

    X: Floats
    y: NDArray[Any]
    train: Ints
    test: Ints
    ks: tuple[int, ...]
    rules: Rules = DEFAULT_RULES
    prepare: Preparation | None = None
    shuffle: int | None = None  # the folds' seed; None deals the training rows in order

    @cached_property
    def folds(self) -> list[Fold]:
        dealt = stratified_folds(self.y[self.train], seed=self.shuffle)
        return [(self.train[known], self.train[asked]) for known, asked in dealt]

    @cached_property
    def validation(self) -> Checked:
        return self._score(*self.folds)

    @cached_property
    def training(self) -> Checked:
        return self._score((self.train, self.train))

    @cached_property
    def testing(self) -> Checked:
        return self._score((self.train, self.test))

    def _score(self, *folds: Fold) -> Checked:
        return checked(self.X, self.y, folds, self.ks, self.rules, self.prepare)


@shared_cache(256)
def wave_trial(seed: int, shuffle: int | None) -> Trial:
    """It trains on `wave.sample(seed)`, and its test set is a separate sample."""
    known, new = wave.sample(seed), wave.sample(seed + 2**31, WAVE_TEST_ROWS)
    X, y = np.concatenate([known.X, new.X]), np.concatenate([known.labels, new.labels])
    train, test = np.split(np.arange(len(y)), [len(known)])
    return Trial(X, y, train, test, WAVE_KS, shuffle=shuffle)


def shuffles(seed: int) -> list[Validation]:
    """Several ways to deal the same rows into folds."""
    return [wave_trial(seed, deal or None).validation for deal in range(SHUFFLES)]


def winners_of_shuffles(seed: int, measure: str = "accuracy") -> list[int]:
    return [found.best_k(measure, WAVE_POSITIVE) for found in shuffles(seed)]


@shared_cache(128)
def iris_trial(seed: int, ks: tuple[int, ...] = IRIS_SCAN, rules: Rules = DEFAULT_RULES) -> Trial:
    X, y = labeled_rows("iris")
    return Trial(X, y, *hold_out(y, seed), ks, rules)


def iris_grid(seed: int) -> list[Trial]:
    return [iris_trial(seed, IRIS_GRID_KS, rules) for rules in IRIS_GRID_RULES]


def grid_scores(columns: Sequence[Validation]) -> Floats:
    """(ks, columns): mean accuracy."""
    return np.column_stack([column.mean() for column in columns])


def their_grid_scores(columns: Sequence[Checked]) -> Floats:
    """Likewise, as scikit-learn finds them."""
    with turn(1):
        return np.array([[each.their_accuracy(k) for each in columns] for k in columns[0].ks])


@dataclass(frozen=True, eq=False)
class Screening:
    """The test result at the k that cross-validation chose."""

    k: int
    confusion: Ints  # (true, predicted), both in the order of DIAGNOSES

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def cancers(self) -> int:
        return int(self.confusion[0].sum())

    @property
    def missed(self) -> int:
        return int(self.confusion[0, 1])

    @property
    def baseline(self) -> float:
        """The accuracy of always saying benign."""
        return float(self.confusion[1].sum() / self.confusion.sum())


def cancer_result() -> Screening:
    trial = cancer_trial()
    k = trial.validation.best_k()
    return Screening(k, trial.testing.confusion[trial.ks.index(k), 0, :, :-1])


@shared_cache(4)
def cancer_trial(every_feature: bool = False) -> Trial:
    """Features are ranked and scaled afresh inside each fold."""
    X, y = cancer_rows()
    prepare = scaled_by("minmax") if every_feature else strongest_min_max
    return Trial(X, y, *hold_out(y, SPLIT), CANCER_KS, prepare=prepare)


def cancer_rows() -> tuple[Floats, Ints]:
    """Labels are positions in DIAGNOSES."""
    X, y = labeled_rows("cancer")
    return X, (y == DIAGNOSES[1]).astype(np.intp)


def correlations(X: Floats, y: NDArray[Any]) -> Floats:
    """How strongly each feature goes with a 0-or-1 label, in either direction."""
    return np.asarray(np.abs(np.corrcoef(X.T, y)[-1, :-1]))


def strongest_min_max(X: Floats, y: NDArray[Any]) -> Callable[[Floats], Floats]:
    kept = np.argsort(-correlations(X, y))[:CANCER_FEATURES]
    scale = scaled_by("minmax")(X[:, kept], y)
    return lambda rows: scale(rows[:, kept])
