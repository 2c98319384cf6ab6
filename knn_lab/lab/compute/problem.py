"""What is to be predicted, from which rows, and which columns may help."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from datasets.reading.spelling import quoted
from knn_core import Ints
from knn_lab.lab.compute.columns import is_numeric, is_whole
from knn_lab.lab.compute.dataset import MAX_CLASSES, Dataset
from knn_lab.lab.compute.leaks import restates, separates


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    target: str
    rows: Ints  # the rows of the table that have a target
    y: NDArray[Any]  # per table row: a number (or NaN), or a position in `classes` (or -1)
    classes: tuple[Any, ...]  # sorted; empty for regression
    left_out: dict[str, str]  # column: reason
    twins: Ints  # per table row: a number that it shares with its duplicates
    notes: tuple[str, ...]

    @property
    def regression(self) -> bool:
        return not self.classes

    @property
    def candidates(self) -> tuple[str, ...]:
        return tuple(name for name in self.data.table if name != self.target)

    @property
    def features(self) -> tuple[str, ...]:
        """Those used unless the user says otherwise."""
        return tuple(name for name in self.candidates if name not in self.left_out)

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(map(str, self.classes))

    def as_target(self, y: NDArray[Any]) -> NDArray[Any]:
        """Values of `y` as the table spells them."""
        return y if self.regression else np.array(self.classes, dtype=object)[y]


def pose(data: Dataset, target: str, regression: bool) -> Problem:
    table, column = data.table, data.table[target]
    _check(column, quoted(target), regression)
    rows = np.flatnonzero(column.notna())
    notes = []
    if gaps := len(table) - len(rows):
        notes.append(
            f"{counted(gaps, 'row')} without a value for {quoted(target)} can be neither learned "
            f"from nor scored. The first is row {column.isna().argmax() + 1:,} of the table."
        )

    classes: tuple[Any, ...] = ()
    if regression:
        y = column.to_numpy(dtype=np.float64)
    else:
        y, labels = pd.factorize(column, sort=True)
        classes = tuple(map(int, labels) if is_whole(column) else labels.tolist())

    left_out, measured = {}, []
    for name in table.columns.drop(target):
        if name in data.unusable:
            left_out[name] = data.unusable[name]
        elif restates(table[name], column, regression):
            left_out[name] = "gives away the target"
        else:
            measured.append(name)
            if not regression and is_numeric(table[name]) and separates(table[name], column):
                notes.append(
                    f"{quoted(name)} separates the classes all by itself. "
                    "If the target was worked out from it, leave it out."
                )
    # Rows are twins by their measurements: a fresh ID does not make a copy a new case.
    compared = table[measured] if measured else table.drop(columns=target)
    twins, _ = pd.factorize(pd.util.hash_pandas_object(compared, index=False))
    return Problem(data, target, rows, y, classes, left_out, twins, tuple(notes))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _check(column: pd.Series, name: str, regression: bool) -> None:
    distinct = column.nunique()
    if distinct < 2:
        raise ValueError(
            f"{name} has the same value in every row, so there is nothing to predict. "
            "Choose another target."
        )
    if regression and not is_numeric(column):
        raise ValueError(f"{name} holds text, which has no average. Choose classification.")
    if not regression and (distinct > MAX_CLASSES or distinct == column.count()):
        raise ValueError(
            f"{name} has {distinct:,} different values in {column.count():,} rows. Classes must "
            f"repeat, and there can be {MAX_CLASSES} at most. Choose "
            f"{'regression' if is_numeric(column) else 'another target'}."
        )
