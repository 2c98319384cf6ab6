"""Tell a column that gives the target away from one that merely predicts it well."""

from itertools import pairwise

import numpy as np
import pandas as pd

from knn_core import Floats
from knn_lab.lab.compute.columns import is_numeric

_MOST_TERMS = 300
_FEW_ROWS = 100  # below this, a real difference often leaves only a narrow gap


def coded(column: pd.Series) -> Floats:
    """A column's numbers, or a number for each of its labels. NaN is missing."""
    if is_numeric(column):
        return np.asarray(column.to_numpy(np.float64))
    codes = pd.factorize(column)[0]
    return np.asarray(np.where(codes < 0, np.nan, codes))


def how_it_leaks(column: pd.Series, target: Floats, regression: bool) -> str | None:
    """The reason, as it follows the column's name. A feature that errs even once stays in."""
    values, numeric = coded(column), is_numeric(column)
    known = ~np.isnan(values + target)
    if known.sum() < max(8, len(values) / 2):
        return None
    values, target = values[known], target[known]
    if regression:
        if numeric and _same_amount(values, target):
            return "gives away the target, since it is the same amount in other units"
        if len(np.unique(values)) <= min(12, len(values) / 10) and is_cut(target, values):
            return "gives away the target, since it is the target cut into bands"
    elif names_the_class(values, target, finer=not numeric):
        return "gives away the target, since each of its values belongs to one class"
    elif numeric and is_cut(values, target):
        return "gives away the target, since the classes are this column cut into bands"
    return None


def separates(amounts: Floats, target: Floats) -> bool:
    """Whether no two classes overlap on these amounts."""
    return bool(_bands(amounts, target))


def names_the_class(values: Floats, target: Floats, *, finer: bool = False) -> bool:
    """A code for each class, or a `finer` name for it, as "braeburn" is for "apple"."""
    if not finer and len(np.unique(values)) > len(np.unique(target)) + 1:
        return False
    classes = pd.factorize(target)[0] + 1
    # One mistyped label must not hide a leak.
    repeated = (np.bincount(classes)[classes] > 1) & (classes > 0)
    codes, names = pd.factorize(values[repeated])
    classes, labels = pd.factorize(classes[repeated])
    if len(labels) < 2 or len(pd.unique(codes * len(labels) + classes)) > len(names):
        return False
    return len(names) == len(labels) or (finer and 3 * len(names) <= len(codes))


def parts_of(target: pd.Series, numbers: pd.DataFrame) -> dict[str, str]:
    """The columns from which the target is worked out, each with "sum" or "product".

    Differences and averages count as sums, and ratios as products.
    """
    if numbers.shape[1] > _MOST_TERMS:
        return {}
    if terms := _terms(target, numbers):
        return dict.fromkeys(terms, "sum")
    target, numbers = (np.log(each.where(each > 0).astype(float)) for each in (target, numbers))
    return dict.fromkeys(_terms(target, numbers), "product")


def _terms(target: pd.Series, numbers: pd.DataFrame) -> list[str]:
    numbers = numbers.loc[:, numbers.notna().mean() > 0.8]
    rows = np.flatnonzero(numbers.notna().all(axis=1) & target.notna())
    rows = rows[:: len(rows) // 2000 + 1]
    X, y = numbers.iloc[rows].to_numpy(np.float64), target.iloc[rows].to_numpy(np.float64)
    if not 2 <= X.shape[1] <= len(y) / 2 - 3:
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
    if not spread:
        return []
    step = np.diff(np.unique(y)).min()
    if miss >= np.clip(step, 0.004 * spread, 0.01 * spread):  # more than rounding explains
        return []
    return list(numbers.columns[np.abs(weights[:-1]) > max(5 * miss, 1e-6 * spread)])


def _same_amount(values: Floats, target: Floats) -> bool:
    """The target in other units, or its logarithm."""
    if not np.ptp(values) or not np.ptp(target):
        return False
    ranks, target_ranks = (np.unique(each, return_inverse=True)[1] for each in (values, target))
    in_step = (ranks == target_ranks).all() or (ranks.max() - ranks == target_ranks).all()
    return bool((len(values) >= 30 and in_step) or abs(np.corrcoef(values, target)[0, 1]) > 0.99999)


def _bands(values: Floats, labels: Floats) -> list[Floats]:
    """Each label's amounts, lowest label first, or nothing if they overlap.

    Rounding may leave a few rows of two labels on the very same amount.
    """
    codes = pd.factorize(labels)[0]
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


def is_cut(amounts: Floats, labels: Floats) -> bool:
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
    if np.mean(crowding) < 0.15:
        return False
    if len(amounts) >= _FEW_ROWS:
        return True
    return bool(np.mean([_thickness(low, high, step) for low, high in pairwise(bands)]) > 0.75)


def _thickness(low: Floats, high: Floats, step: float) -> float:
    """How densely rows lie where two bands meet, relative to the thinner band."""
    width = np.quantile(high, 0.15) - np.quantile(low, 0.85)
    between = 0.15 * (len(low) + len(high)) / max(width - step / 2, step / 2)
    # Evenly spread rows span √12 standard deviations.
    within = min(len(band) / max(band.std() * 12**0.5, step) for band in (low, high))
    return float(between / within)
