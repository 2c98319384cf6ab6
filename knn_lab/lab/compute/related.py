"""Rows that a split must not part: one subject's, neighbors in time, and copies."""

import warnings

import numpy as np
import pandas as pd

from knn_core import Floats, Ints, Rules, find_neighbors
from knn_lab.lab.compute.columns import is_numeric

# pandas remarks on each way of spelling dates that it has to guess.
warnings.filterwarnings("ignore", "Parsing dates in|Could not infer format")

_MOST_COMPARED = 1000


def subjects(column: pd.Series) -> Ints:
    """A number for each row's subject. A row with no value is a subject of its own."""
    if not is_numeric(column) and column.nunique() > 0.9 * column.count():
        # A name such as "S07_take2.wav" is its subject, and a running number that starts anew.
        parts = column.str.extract(r"^(.*\D)(\d+|(?<=[\d_-])[a-z])(?:\.[a-zA-Z]\w+)?$")
        if parts[0].count() > 0.95 * len(column) and parts[1].nunique() <= len(column) / 4:
            column = parts[0]
    codes = pd.factorize(column)[0]
    return np.asarray(np.where(codes < 0, codes.max() + 1 + np.arange(len(codes)), codes))


def times(column: pd.Series) -> Floats:
    """A number for each row that rises with its date, or NaN where there is none."""
    if is_numeric(column):
        return np.asarray(column.to_numpy(np.float64))
    codes, texts = pd.factorize(column)
    # Only the order matters, so a quarter may pass for the month of the same number.
    texts = texts.str.replace(r"(?i)^q([1-4])[ -](\d{4})$", r"\2-0\1", regex=True)
    texts = texts.str.replace(r"(?i)^(\d{4})[ -]?q([1-4])$", r"\1-0\2", regex=True)

    def read(**how: object) -> Floats:
        dates = pd.to_datetime(texts, errors="coerce", utc=True, **how)
        return np.asarray(np.where(dates.isna(), np.nan, dates.as_unit("us").asi8))

    def flaws(found: Floats) -> tuple[int, int]:
        steps = np.diff(found)
        return int(np.isnan(found).sum()), int(min((steps < 0).sum(), (steps > 0).sum()))

    # 01/02/2024 is read the way that fits more rows, and then the way that keeps them in order.
    found = min(read(format="%b-%y"), read(dayfirst=False), read(dayfirst=True), key=flaws)
    if np.isnan(found).any():
        found = min(found, *(read(dayfirst=d, format="mixed") for d in (False, True)), key=flaws)
    return np.asarray(np.append(found, np.nan)[codes])


def copies(table: pd.DataFrame, target: pd.Series) -> Ints:
    """A number for each row, which it shares with its copies.

    Where the columns allow few combinations, equal rows are separate cases and not copies.
    """
    rows = len(table)
    same = pd.factorize(pd.util.hash_pandas_object(table, index=False))[0]
    sizes = np.bincount(same)[same]
    if sizes.max() == 1 or table.empty:
        return np.arange(rows)
    expected = np.full(rows, float(rows))  # how many such rows independent columns would give
    for _, column in table.items():
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        holders = np.bincount(codes)[codes]
        seen_nowhere_else = (holders == sizes) & (codes.max() >= 12) & (table.shape[1] > 1)
        expected *= np.where(seen_nowhere_else, 0, holders / rows)
    separate = (expected >= 0.05) | (sizes > max(10, rows / 50))
    labels = pd.factorize(target, use_na_sentinel=False)[0]
    keys = np.where(separate, -1 - np.arange(rows), same * (labels.max() + 1) + labels)
    return np.asarray(pd.factorize(keys)[0])


def likeness(labels: Ints, numbers: pd.DataFrame) -> float:
    """How often a row's nearest neighbor has its label: 0 is chance, and 1 is always."""
    rows = np.flatnonzero(~numbers.duplicated())[:_MOST_COMPARED]
    X, labels = numbers.iloc[rows].to_numpy(np.float64), labels[rows]
    X = X[:, ~np.isnan(X).all(axis=0)]
    chance = ((np.unique(labels, return_counts=True)[1] / max(len(rows), 1)) ** 2).sum()
    if not X.size or chance == 1:
        return 0.0
    spread = np.nanstd(X, axis=0)
    X = np.nan_to_num((X - np.nanmean(X, axis=0)) / np.where(spread, spread, 1))
    agreeing = sum(
        (labels[found.rows[:, 0]] == labels[found.at]).sum()
        for found in find_neighbors(X, None, Rules(k=1))
    )
    return float((agreeing / len(rows) - chance) / (1 - chance))
