"""What a column is, judged by itself: a measurement, a category, or no feature at all."""

import re

import numpy as np
import pandas as pd

_ID_WORDS = {"id", "ids", "uuid", "guid", "identifier"}
_MAYBE_ID = re.compile(r"(id|no|nr|num|number|nummer|code|key|index|serial|phone|ticket|#)$")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?\.?[ -]{_MONTH}\.?,?[ -]\d{{2,4}}|{_MONTH}\.? \d\d?,? \d{{4}})(?:,?[ t]\d\d?:.*)?",
    re.I,
)


def is_numeric(column: pd.Series) -> bool:
    return bool(column.dtype.kind in "iuf")


def is_whole(column: pd.Series) -> bool:
    return is_numeric(column) and bool((column.dropna() % 1 == 0).all())


def words_of(name: str) -> list[str]:
    """The words of "PassengerId" or "passenger_id", in lower case."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def why_not_a_feature(table: pd.DataFrame, name: str) -> str | None:
    """The reason, as it follows the column's name, or None for a usable column."""
    column, words = table[name], words_of(name)
    values = column.dropna()
    distinct = values.nunique()
    if distinct < 2 and (is_numeric(column) or len(values) in (0, len(column))):
        return "has one value in every row"
    if is_numeric(column) and not is_whole(column):
        return None
    if is_numeric(column) and _counts_rows(values):
        return "only numbers the rows"
    if _ID_WORDS & {words[0], words[-1]}:
        return "is an ID"
    if _is_date(values, words):
        return "holds dates"
    mostly_distinct = distinct >= max(10, 0.85 * len(values))
    if mostly_distinct and _MAYBE_ID.search(words[-1]):
        return "is an ID"
    if is_numeric(column):
        unnamed_first = name == "column 1" == table.columns[0]
        return "looks like an ID" if mostly_distinct and _is_serial(values, unnamed_first) else None
    if distinct > max(10, len(values) / 2) or distinct == len(column) >= 4:
        return "is free text or an ID"
    if distinct > 20 and values.head(500).str.count(" ").mean() > 5:
        return "is free text"
    return None


def _counts_rows(values: pd.Series) -> bool:
    numbers = values.to_numpy(dtype=np.float64)
    if len(numbers) >= 4 and (np.diff(numbers) == 1).all():
        return True
    # Shuffled, or with a few rows deleted or copied.
    distinct = len(np.unique(numbers))
    return bool(distinct >= max(20, 0.9 * len(numbers)) and np.ptp(numbers) < 1.25 * distinct)


def _is_date(values: pd.Series, words: list[str]) -> bool:
    if is_numeric(values):  # a spreadsheet's day number, 20240517, or seconds since 1970
        return bool({"date", "datetime", "timestamp"} & set(words) and values.min() > 20_000)
    return bool(np.mean([_DATE.fullmatch(value) is not None for value in values.head(200)]) >= 0.8)


def _is_serial(values: pd.Series, unnamed_first: bool) -> bool:
    low, high = float(values.min()), float(values.max())
    if unnamed_first:
        return bool(values.median() >= 1e5 or values.is_monotonic_increasing)
    # Amounts this large vary by far more than a tenth.
    return low >= 1e6 and high < 1.1 * low
