"""Tell a column that gives the target away from one that merely predicts it well."""

from itertools import pairwise

import numpy as np
import pandas as pd

from knn_core import Floats
from knn_lab.lab.compute.columns import is_numeric


def how_it_leaks(column: pd.Series, target: pd.Series, regression: bool) -> str | None:
    """The reason, as it follows the column's name. A feature that errs even once stays in."""
    known = column.notna() & target.notna()
    if known.sum() < max(8, len(column) / 2):
        return None
    column, target = column[known], target[known]
    if regression:
        if is_numeric(column) and _same_amount(column, target):
            return "gives away the target, since it is the same amount in other units"
        if column.nunique() <= min(12, len(column) / 10) and _is_cut(target, column):
            return "gives away the target, since it is the target cut into bands"
    elif names_the_class(column, target):
        return "gives away the target, since each of its values belongs to one class"
    elif is_numeric(column) and _is_cut(column, target):
        return "gives away the target, since the classes are this column cut into bands"
    return None


def separates(column: pd.Series, target: pd.Series) -> bool:
    """Whether no two classes overlap on this numeric column."""
    return bool(_bands(column, target))


def names_the_class(column: pd.Series, target: pd.Series) -> bool:
    """A code for each class, or a finer name for it, as "braeburn" is for "apple"."""
    repeated = target.duplicated(keep=False)  # one mistyped label must not hide a leak
    values, names = pd.factorize(column[repeated])
    classes, labels = pd.factorize(target[repeated])
    if len(labels) < 2 or len(pd.unique(values * len(labels) + classes)) > len(names):
        return False
    return len(names) == len(labels) or (not is_numeric(column) and 3 * len(names) <= len(values))


def parts_of(target: pd.Series, numbers: pd.DataFrame) -> list[str]:
    """The columns from which the target is worked out as a sum, a difference or an average."""
    numbers = numbers.loc[:, numbers.notna().mean() > 0.8]
    rows = np.flatnonzero(numbers.notna().all(axis=1) & target.notna())
    rows = rows[:: len(rows) // 2000 + 1]
    X, y = numbers.iloc[rows].to_numpy(np.float64), target.iloc[rows].to_numpy(np.float64)
    if not 2 <= X.shape[1] <= min(300, len(y) / 2 - 3):
        return []
    X = np.column_stack(
        [(X - X.mean(axis=0)) / np.where(X.std(axis=0), X.std(axis=0), 1), y * 0 + 1]
    )
    kept = np.arange(len(y))
    for _ in range(4):  # fit again without the worst rows, since a few sums may be mistyped
        weights = np.linalg.lstsq(X[kept], y[kept])[0]
        misses = np.abs(X @ weights - y)
        kept = np.argsort(misses)[: len(y) - len(y) // 20]
    miss, spread = np.sqrt(np.mean(misses[kept] ** 2)), y[kept].std()
    if miss >= 0.004 * spread:  # more than rounding explains
        return []
    return list(numbers.columns[np.abs(weights[:-1]) > max(5 * miss, 1e-6 * spread)])


def _same_amount(column: pd.Series, target: pd.Series) -> bool:
    """The target in other units, or its logarithm."""
    if column.nunique() < 2 or target.nunique() < 2:
        return False
    in_step = len(column) >= 30 and abs(column.rank().corr(target.rank())) > 1 - 1e-9
    return bool(in_step or abs(column.corr(target)) > 0.99999)


def _bands(amounts: pd.Series, labels: pd.Series) -> list[Floats]:
    """Each label's amounts, lowest label first, or nothing if they overlap.

    Rounding may leave a few rows of two labels on the very same amount.
    """
    values, codes = amounts.to_numpy(np.float64), pd.factorize(labels)[0]
    usable = (codes >= 0) & ~np.isnan(values)
    values, codes = values[usable], codes[usable]
    sizes = np.bincount(codes)
    bands = [values[codes == code] for code in np.flatnonzero(sizes > 1)]
    bands.sort(key=np.mean)
    for low, high in pairwise(bands):
        shared = low.max() == high.min() and np.mean(values == high.min()) > 0.05
        if low.max() > high.min() or shared:
            return []
    return bands if len(bands) > 1 else []


def _is_cut(amounts: pd.Series, labels: pd.Series) -> bool:
    """A cut runs through the thick of the rows. A real difference, like a gap, leaves few near."""
    if len(amounts) < 20 or not (bands := _bands(amounts, labels)):
        return False
    step = np.diff(np.unique(np.concatenate(bands))).min() * (1 + 1e-6)
    crowding = [
        max(
            np.mean(high.min() - low <= max(low.std(), step)),
            np.mean(high - low.max() <= max(high.std(), step)),
        )
        for low, high in pairwise(bands)
    ]
    return bool(np.mean(crowding) >= 0.15)
