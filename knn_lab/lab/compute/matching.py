"""Fit a second file, or typed values, to the columns and labels of the first."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from datasets.reading.numerals import read_numerals
from datasets.reading.spelling import label_key, quoted
from knn_lab.lab.compute.columns import as_words, is_numeric
from knn_lab.lab.compute.words import listed


def matched(
    other: pd.DataFrame, first: pd.DataFrame, needed: Sequence[str], target: str, what: str
) -> pd.DataFrame:
    """The columns of `other` that `first` has too, under its names. `what` opens a refusal."""
    if all(name.startswith("column ") for name in other):  # no header, so the order decides
        orders = (list(first), list(first.columns.drop(target)), list(needed))
        if order := next((names for names in orders if len(names) == other.shape[1]), None):
            other = other.set_axis(order, axis=1)
    loosely = {as_words(name): name for name in other}
    sources = {name: name if name in other else loosely.get(as_words(name)) for name in first}
    if lacking := [name for name in needed if sources[name] is None]:
        raise ValueError(f"{what} has no values for {listed(lacking)}, which the model needs.")
    columns = {}
    for name, source in sources.items():
        if source is None:
            continue
        column = other[source]
        if not is_numeric(first[name]):
            spellings = {label_key(label): label for label in first[name].dropna().unique()}
            labels = as_text(column)
            known = {
                each: spellings.get(label_key(each), each) for each in labels.dropna().unique()
            }
            columns[name] = labels.map(known).astype("str")
        elif is_numeric(column):
            columns[name] = column
        elif name in needed:
            odd = column[pd.to_numeric(column, errors="coerce").isna() & column.notna()]
            raise ValueError(
                f"{what} has text such as {quoted(odd.iloc[0])} in {quoted(name)}, "
                "where the model needs numbers."
            )
    return pd.DataFrame(columns)


def as_text(column: pd.Series) -> pd.Series:
    """Numbers as labels, so that 3 and 3.0 are the same one. Gaps stay gaps."""
    if is_numeric(column):
        column = column.map("{:.15g}".format, na_action="ignore")
    return column.astype("str")


def typed_number(text: str, name: str) -> float:
    """With a decimal point or a decimal comma. An empty box is a missing value."""
    read = read_numerals(pa.array([text.strip()], pa.string()))
    if read.ambiguous[0] and "," in text:
        raise ValueError(
            f"{quoted(text)} in {quoted(name)} could be {read.with_point[0]:g} or "
            f"{read.with_comma[0]:g}. Type it without the comma."
        )
    value = read.with_comma[0] if np.isnan(read.with_point[0]) else read.with_point[0]
    if read.present[0] and (np.isnan(value) or read.unit):
        raise ValueError(f"{quoted(text)} in {quoted(name)} is not a number.")
    return float(value)
