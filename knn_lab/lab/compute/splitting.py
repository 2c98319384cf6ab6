"""Hold rows out and cut the rest into folds, with duplicates always on one side.

Each set of duplicates is drawn as one row. Without duplicates, the result is exactly that of
scikit-learn's `train_test_split` and shuffled `StratifiedKFold` or `KFold` with the same seed.
"""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split

from datasets.reading.spelling import quoted
from knn_core import Ints
from knn_lab.lab.compute.plan import FOLDS, Plan
from knn_lab.lab.compute.problem import Problem, counted

FEWEST_ROWS = 5


@dataclass(frozen=True, eq=False)
class Split:
    train: Ints  # rows of the table
    held_out: Ints
    fold: Ints  # of each training row
    notes: tuple[str, ...]

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def smallest_training_fold(self) -> int:
        return len(self.train) - int(np.bincount(self.fold).max())


def split(problem: Problem, plan: Plan, most_rows: int) -> Split:
    """With more than `most_rows`, a random sample of them is split."""
    rows, notes = problem.rows, []
    if len(rows) > most_rows:
        notes.append(
            f"With this many columns, the lab works on a random sample of {most_rows:,} of the "
            f"{len(rows):,} rows. Use fewer features to include more."
        )
        rows = np.sort(np.random.default_rng(plan.seed).choice(rows, most_rows, replace=False))
    twins = problem.twins[rows] if plan.twins_together else rows
    _, first, case_of_row = np.unique(twins, return_index=True, return_inverse=True)
    if len(first) < FEWEST_ROWS:
        raise ValueError(
            f"The table has only {counted(len(first), 'different row')} with a target. To hold "
            f"some out and cross-validate on the rest, the lab needs {FEWEST_ROWS} or more."
        )
    if copies := len(rows) - len(first):
        notes.append(
            f"Found {counted(copies, 'duplicate row')}. Copies stay together in every split, so "
            "no row is predicted from itself."
        )

    labels = None if problem.regression else problem.y[rows[first]]
    train, held_out = _hold_out(problem, plan, labels, len(first), notes)
    fold_of_case = np.empty(len(first), dtype=np.intp)
    stratify = labels[train] if labels is not None and plan.stratified else None
    fold_of_case[train] = _folds(len(train), stratify, plan.seed)

    def members(cases: Ints) -> Ints:
        """Positions in `rows`, in the order in which the cases were drawn."""
        turn = np.full(len(first), -1)
        turn[cases] = np.arange(len(cases))
        order = np.argsort(turn[case_of_row], kind="stable")
        return np.asarray(order[turn[case_of_row][order] >= 0])

    learning = members(train)
    fold = fold_of_case[case_of_row[learning]]
    return Split(rows[learning], rows[members(held_out)], fold, tuple(notes))


def _hold_out(
    problem: Problem, plan: Plan, labels: Ints | None, count: int, notes: list[str]
) -> tuple[Ints, Ints]:
    cases, stratify = np.arange(count), None
    alone = cases[:0]
    if labels is not None:
        lone = np.bincount(labels)[labels] == 1
        if count - lone.sum() >= 4:
            cases, alone = cases[~lone], cases[lone]
        sizes = np.bincount(problem.y[problem.rows])
        if single := [quoted(problem.class_names[c]) for c in np.flatnonzero(sizes == 1)]:
            listed = ", ".join(single[:5]) + (" and more" if len(single) > 5 else "")
            notes.append(
                f"Only one row is labeled {listed}. One row cannot be both learned from and held "
                f"out, so {'it stays in training and ' if len(alone) else ''}its class gets no "
                "fair score. Is the label a typo?"
            )
    size = min(math.ceil(plan.held_out * len(cases)), len(cases) - 2)
    if labels is not None and plan.stratified:
        counts = np.unique(labels[cases], return_counts=True)[1]
        if counts.min() > 1 and min(size, len(cases) - size) >= len(counts):
            stratify = labels[cases]
        else:
            notes.append("There are too few rows for a stratified split, so it is a plain one.")
    train, held_out = train_test_split(
        cases, test_size=size, random_state=plan.seed, stratify=stratify
    )
    return np.concatenate([train, alone]), held_out


def _folds(count: int, labels: Ints | None, seed: int) -> Ints:
    folds = min(FOLDS, count)
    if labels is not None:
        # Classes too small to appear in every fold are dealt out together with the largest.
        sizes = np.bincount(labels)
        labels = np.where(sizes[labels] < folds, sizes.argmax(), labels)
    splitter = (KFold if labels is None else StratifiedKFold)(
        folds, shuffle=True, random_state=seed
    )
    fold = np.empty(count, dtype=np.intp)
    for number, (_, scored) in enumerate(splitter.split(fold, labels)):
        fold[scored] = number
    return fold
