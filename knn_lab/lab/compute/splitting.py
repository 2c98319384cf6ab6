"""Set the test rows aside and cut the rest into folds, without parting rows that belong together.

A subject's rows, or a set of copies, are drawn as one. With neither, the result is exactly that of
scikit-learn's `train_test_split` and shuffled `StratifiedKFold` or `KFold` with the same seed.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, TimeSeriesSplit

from datasets.reading.spelling import quoted
from knn_core import Ints
from knn_lab.lab.compute.plan import FOLDS, SPLITTING_ROLES, Plan
from knn_lab.lab.compute.problem import Problem
from knn_lab.lab.compute.words import counted, listed
from knn_lab.scoring.validation import Fold, hold_out, stratified_folds

FEWEST = 5  # different rows, subjects or dates
MOST_STRATIFIED_GROUPS = 1000  # it is slow with more, and they even out by themselves


@dataclass(frozen=True, eq=False)
class Split:
    train: Ints  # rows of the table, those that validate included
    test: Ints
    folds: list[Fold]  # positions in `train`; a validation set is the only fold
    share: float  # of the rows, subjects or dates that the test set was meant to get
    units: Ints  # of each training row: its subject, or the rank of its time
    dealer: Any  # the scikit-learn splitter that made folds of subjects or times
    notes: tuple[str, ...]

    @property
    def fewest_voters(self) -> int:
        return min(len(known) for known, _ in self.folds)


def split(problem: Problem, plan: Plan, most_rows: int) -> Split:
    """With more than `most_rows`, a random sample of them is split."""
    own = problem.rows < len(problem.data.table)
    rows, given, notes = problem.rows[own], problem.rows[~own], list[str]()
    if len(rows) > most_rows:
        notes.append(
            f"With this many columns, the lab works on a random sample of {most_rows:,} of the "
            f"{len(rows):,} rows. Use fewer features to include more."
        )
        rows = np.sort(np.random.RandomState(plan.seed).choice(rows, most_rows, replace=False))
    if problem.has_test_file and not 0 < len(given) <= most_rows:
        raise ValueError(f"The test file needs from 1 to {most_rows:,} rows that have a target.")
    keys = problem.units[rows] if problem.split != "random" or plan.copies_together else rows
    _, first, unit_of_row = np.unique(keys, return_index=True, return_inverse=True)
    if len(first) < FEWEST:
        what = {"random": "different row", "groups": "subject", "time": "date"}[problem.split]
        raise ValueError(
            f"The table has only {counted(len(first), what)} with a target. To set some aside "
            f"and validate on the rest, the lab needs {FEWEST} or more."
        )
    notes += _about(problem, rows, given, len(first))
    labels = None if problem.regression else problem.y[rows[first]]

    def cut(units: Ints, share: float, notes: list[str]) -> tuple[Ints, Ints]:
        if problem.split == "time":
            size = min(math.ceil(share * len(units)), len(units) - 2)
            return units[:-size], units[-size:]
        kept, drawn = _draw(
            None if labels is None else labels[units], len(units), share, plan, notes
        )
        return units[kept], units[drawn]

    def members(units: Ints, among: Ints) -> Ints:
        """Positions in `among`, in the order in which the units were drawn."""
        turn = np.full(len(first), -1)
        turn[units] = np.arange(len(units))
        order = np.argsort(turn[among], kind="stable")
        return np.asarray(order[turn[among][order] >= 0])

    # A fifth of a few subjects is too few to judge by.
    meant = plan.test_share or (0.3 if problem.split == "groups" and len(first) < 50 else 0.2)
    training, test, share = np.arange(len(first)), given, meant
    if not problem.has_test_file:
        training, testing = cut(training, share, notes)
        test, share = rows[members(testing, unit_of_row)], min(share / (1 - share), 0.5)
    train = members(training, unit_of_row)
    units, count, dealer = unit_of_row[train], min(FOLDS, len(training)), None
    strata = np.zeros(len(first), np.intp) if labels is None or not plan.stratified else labels

    if not plan.folds and len(training) > 2:
        parts = [cut(training, share, [])]
    elif problem.split == "time":
        dealer = TimeSeriesSplit(max(2, count - (len(training) <= FOLDS)))
        if len(training) < 3:
            raise ValueError("Too few dates are left to validate on. Make the test set smaller.")
        parts = list(dealer.split(training))
    elif problem.split == "groups":
        y = problem.y[rows[train]]
        even = strata.any() and len(training) <= MOST_STRATIFIED_GROUPS
        kind = StratifiedGroupKFold if even and np.bincount(y)[y].min() >= count else GroupKFold
        dealer = kind(count, shuffle=True, random_state=plan.seed)
        parts = [
            (units[a], units[b]) for a, b in dealer.split(units, y, units) if len(a) and len(b)
        ]
    else:
        # Classes too small to appear in every fold are dealt out together with the largest.
        sizes = np.bincount(dealt := strata[training])
        dealt = np.where(sizes[dealt] < count, sizes.argmax(), dealt)
        plain = KFold(count, shuffle=True, random_state=plan.seed).split(dealt)
        dealing = stratified_folds(dealt, plan.seed, count) if np.ptp(dealt) else plain
        parts = [(training[a], training[b]) for a, b in dealing]
    places: NDArray[Any] = np.arange(len(units), dtype=np.int32)  # a study is kept a while
    folds = [(places[np.isin(units, a)], places[np.isin(units, b)]) for a, b in parts]
    return Split(rows[train], test, folds, meant, units, dealer, tuple(notes))


def _draw(
    labels: NDArray[Any] | None, count: int, share: float, plan: Plan, notes: list[str]
) -> Fold:
    """A class with a single row or subject stays in training."""
    units, alone = np.arange(count), np.arange(0)
    if labels is not None and count - (lone := np.bincount(labels)[labels] == 1).sum() >= 4:
        units, alone = units[~lone], units[lone]
    size = min(math.ceil(share * len(units)), len(units) - 2)
    stratified = labels is not None and plan.stratified
    y = units if labels is None else labels[units]
    if stratified:
        sizes = np.unique(y, return_counts=True)[1]
        if not (stratified := sizes.min() > 1 and min(size, len(units) - size) >= len(sizes)):
            notes.append("There are too few rows for a stratified split, so it is a plain one.")
    kept, drawn = hold_out(y, plan.seed, size, stratified=bool(stratified))
    return np.concatenate([units[kept], alone]), units[drawn]


def _about(problem: Problem, rows: Ints, given: Ints, units: int) -> list[str]:
    notes, names = [], [quoted(name) for name in problem.named(*SPLITTING_ROLES)]
    if problem.split == "groups":
        notes.append(
            f"By {names[0]}, the rows come from {units:,} subjects. Each subject stays on one side "
            "of every split, so the score is for subjects that the model has never met."
        )
    elif problem.split == "time":
        latest = "" if len(given) else "the latest rows are the test set, and "
        notes.append(
            f"The rows are ordered by {names[0]}: {latest}validation runs forward in time, so the "
            "past is never predicted from the future."
        )
    elif repeats := len(rows) - units:
        notes.append(
            f"Found {counted(repeats, 'row')} with the same values as another. In case they are "
            "copies, they stay together in every split, so that no row is predicted from itself."
        )
    if problem.split != "time" and (
        seen := np.isin(problem.units[given], problem.units[rows]).sum()
    ):
        what = "subject" if problem.split == "groups" else "values"
        notes.append(
            f"The test file has {counted(int(seen), 'row')} with the same {what} as a training "
            "row, which may flatter the test score."
        )
    if not problem.regression:
        sizes = np.bincount(problem.y[rows])
        if single := [problem.class_names[at] for at in np.flatnonzero(sizes == 1)]:
            notes.append(
                f"Only one row is labeled {listed(single)}. One row cannot be both learned from "
                "and tested, so its class gets no fair score. Is the label a typo?"
            )
    return notes
