"""Tell a column that restates the target from one that merely predicts it well."""

import numpy as np
import pandas as pd

from knn_lab.lab.compute.columns import is_numeric


def restates(column: pd.Series, target: pd.Series, regression: bool) -> bool:
    """Only an exact recoding counts: a feature that errs even once stays in."""
    known = column.notna() & target.notna()
    if known.sum() < max(8, len(column) / 2):
        return False
    column, target = column[known], target[known]
    if not regression:
        return _names_the_class(column, target)
    if is_numeric(column) and _same_amount(column, target):
        return True
    return _bins(column, target)


def separates(column: pd.Series, target: pd.Series) -> bool:
    """Whether no two classes overlap on this numeric column."""
    spans = column.groupby(target).agg(["min", "max"]).dropna().sort_values("min").to_numpy()
    return len(spans) > 1 and bool((spans[1:, 0] > spans[:-1, 1]).all())


def _names_the_class(column: pd.Series, target: pd.Series) -> bool:
    """A code for each class, or a finer name for it, as "braeburn" is for "apple"."""
    repeated = target.duplicated(keep=False)  # one mistyped label must not hide a leak
    values, names = pd.factorize(column[repeated])
    classes, labels = pd.factorize(target[repeated])
    if len(labels) < 2 or len(pd.unique(values * len(labels) + classes)) > len(names):
        return False
    return len(names) == len(labels) or (not is_numeric(column) and 3 * len(names) <= len(values))


def _same_amount(column: pd.Series, target: pd.Series) -> bool:
    """The target in other units, or its logarithm."""
    if column.nunique() < 2 or target.nunique() < 2:
        return False
    in_step = abs(column.rank().corr(target.rank())) > 1 - 1e-9 and len(column) >= 30
    return bool(in_step or abs(column.corr(target)) > 0.99999)


def _bins(column: pd.Series, target: pd.Series) -> bool:
    """The target cut into bands, such as cheap and dear."""
    bands = column.nunique()
    if not 2 <= bands <= min(12, len(column) / 10) or not separates(target, column):
        return False
    # A cut falls between ordinary neighbors. A wide gap is a real, strong effect.
    order = np.argsort(target.to_numpy())
    steps = np.diff(target.to_numpy(dtype=np.float64)[order])
    cuts = np.diff(pd.factorize(column)[0][order]) != 0
    return bool(steps[cuts].max() <= steps[~cuts].max())
