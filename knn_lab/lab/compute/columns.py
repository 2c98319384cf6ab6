"""What a column is, judged by itself: a measurement, a category, or no feature at all."""

import re

import numpy as np
import pandas as pd

from knn_core import Floats

ONE_VALUE = "has one value in every row"
COUNTER = "only numbers the rows"
ID = "is an ID"
DATES = "holds dates"

_WHO = "subject|patient|participant|speaker|person|user|customer|client|student|employee|animal"
_ID = re.compile(
    rf"(.* )?(id|ids|uuid|guid|identifier)|id .*|({_WHO}|cust|passenger|sample|order|row|item)id"
)
_SUBJECT = re.compile(rf"({_WHO}|writer|volunteer|donor)( (no|nr|number|name|code|#))?")
_MAYBE_ID = re.compile(r"(.* )?(no|nr|num|number|nummer|code|key|serial|phone|ticket|#)|index")
_POSTAL = re.compile(r"(.* )?(zip|zip ?code|post ?code|postal( ?code)?|plz)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?\.?[ -]{_MONTH}\.?,?[ -]\d{{2,4}}|{_MONTH}\.? \d\d?,? \d{{4}})(?:,?[ t]\d\d?:.*)?"
    rf"|(?:19|20)\d\d(?:[-/]\d\d|-?q[1-4])|{_MONTH}[ -]\d{{4}}",
    re.I,
)
_STAND_INS = (0, -1, -9, -99, -999, -9999, 99, 999, 9999, 99999)


def is_numeric(column: pd.Series) -> bool:
    return bool(column.dtype.kind in "iuf")


def is_whole(column: pd.Series) -> bool:
    return is_numeric(column) and not (numbers_in(column) % 1).any()


def numbers_in(column: pd.Series) -> Floats:
    values = column.to_numpy(np.float64)
    return np.asarray(values[~np.isnan(values)])


def as_words(name: object) -> str:
    """Both "PassengerId" and "passenger_id" become "passenger id"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()
    return " ".join(re.findall(r"[^\W_]+|#", parted))


def is_postal(name: str) -> bool:
    return _POSTAL.fullmatch(as_words(name)) is not None


def names_subjects(name: str) -> bool:
    return _SUBJECT.fullmatch(as_words(name)) is not None


def why_no_feature(column: pd.Series, *, first: bool) -> str | None:
    """The reason, as it follows the column's name, or None for a usable column."""
    words, values = as_words(column.name), column.dropna()
    distinct = values.nunique()
    if distinct < 2 and (is_numeric(column) or len(values) in (0, len(column))):
        return ONE_VALUE
    if _is_date(values, words):
        return DATES
    if is_numeric(column) and not is_whole(column):
        return None
    mostly_distinct = distinct >= max(10, 0.85 * len(values))
    if is_numeric(column) and "age" not in words.split() and counts([numbers_in(column)]):
        return COUNTER
    if is_postal(words) and not mostly_distinct:
        return None
    if _ID.fullmatch(words) or (
        mostly_distinct and (_MAYBE_ID.fullmatch(words) or is_postal(words))
    ):
        return ID
    if is_numeric(column):
        unnamed = first and re.fullmatch(r"column 1|unnamed.*", words) is not None
        return ID if mostly_distinct and _is_serial(values, unnamed) else None
    if distinct > max(10, len(values) / 2) or distinct == len(column) >= 4:
        return "is free text or an ID"
    if distinct > 20 and values.head(500).str.count(" ").mean() > 5:
        return "is free text"
    return None


def counts(runs: list[Floats]) -> bool:
    """Whether whole numbers count the rows of each run, perhaps shuffled or with gaps.

    Measurements repeat by chance where they are crowded. A counter never does.
    """
    runs = [run for run in runs if len(run) > 1]
    if runs and all(len(run) >= 4 and (np.diff(run) == 1).all() for run in runs):
        return True
    by_chance = repeats = 0.0
    for run in runs:
        places = np.ptp(run) + 1
        by_chance += len(run) + places * np.expm1(len(run) * np.log1p(-1 / max(places, 1.001)))
        repeats += len(run) - len(np.unique(run))
    return bool(repeats <= (by_chance - 7) / 5)


def stand_in(column: pd.Series) -> float | None:
    """A value such as 0 or −999 that lies apart from all the real ones."""
    values, rows = np.unique(numbers_in(column), return_counts=True)
    if len(values) <= 12:
        return None
    for end, beside, rest in ((0, 1, values[1:]), (-1, -2, values[:-1])):
        gap, common = abs(values[end] - values[beside]), rows[end] >= max(3, rows.sum() / 20)
        apart = gap > 4 * np.median(np.diff(rest)) and (common or gap > rest.std())
        if values[end] in _STAND_INS and apart:
            return float(values[end])
    return None


def _is_date(values: pd.Series, words: str) -> bool:
    if not is_numeric(values):
        return bool(
            np.mean([_DATE.fullmatch(text) is not None for text in values.head(200)]) >= 0.8
        )
    low, high = float(values.min()), float(values.max())
    # A spreadsheet's day number, 20240517, or seconds since 1970.
    if {"date", "datetime", "timestamp"} & set(words.split()) and low > 20_000:
        return True
    in_order = values.is_monotonic_increasing or values.is_monotonic_decreasing
    return bool(
        in_order and 30_000 < low < high < 50_000 and high - low < 4000 and is_whole(values)
    )


def _is_serial(values: pd.Series, unnamed_first: bool) -> bool:
    low, high = float(values.min()), float(values.max())
    if unnamed_first:
        never_falls = values.is_monotonic_increasing and values.is_unique
        return bool(values.median() >= 1e5 or never_falls)
    # Amounts this large vary by far more than a tenth.
    return low >= 1e6 and high < 1.1 * low
