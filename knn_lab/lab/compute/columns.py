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
_SUBJECT = re.compile(rf"({_WHO}|writer|volunteer|donor)( (no|nr|nbr|num|number|name|code|#))?")
_MAYBE_ID = re.compile(r"(.* )?(no|nr|num|number|nummer|code|key|serial|phone|ticket|#)|index")
_POSTAL = re.compile(r"(.* )?(zip|zip ?code|post ?code|postal( ?code)?|plz)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?\.?[ -]{_MONTH}\.?,?[ -]\d{{2,4}}|{_MONTH}\.? \d\d?,? \d{{4}})(?:,?[ t]\d\d?:.*)?"
    rf"|{_YEAR}(?:[-/]\d\d|[ -]?q[1-4]|\d{{4}}t\d{{4,6}}z?)|(?:q[1-4][ -]|\d\d?/){_YEAR}"
    rf"|{_MONTH}(?:[ -]\d{{4}}|-\d\d)",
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
    words, numeric = as_words(column.name), is_numeric(column)
    values = numbers_in(column) if numeric else column.dropna()
    distinct = len(pd.unique(values))
    if distinct < 2 and (numeric or len(values) in (0, len(column))):
        return ONE_VALUE
    if _counts_days(values, words) if numeric else _spells_dates(values):
        return DATES
    if numeric and (values % 1).any():
        return None
    mostly_distinct = distinct >= max(10, 0.85 * len(values))
    if numeric and "age" not in words.split() and counts([values]):
        return COUNTER
    if is_postal(words) and not mostly_distinct:
        return None
    if _ID.fullmatch(words) or (
        mostly_distinct and (_MAYBE_ID.fullmatch(words) or is_postal(words))
    ):
        return ID
    if numeric:
        unnamed = first and re.fullmatch(r"column 1|unnamed.*", words) is not None
        return ID if mostly_distinct and _is_serial(values, unnamed) else None
    if distinct > max(10, len(values) / 2) or distinct == len(column) >= 4:
        return "is free text or an ID"
    if distinct > 20 and column.dropna().head(500).str.count(" ").mean() > 5:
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
        # Any negative value counts if it repeats and lies very far out, as −200 may.
        absurd = values[end] < 0 and rows[end] >= 3 and gap > 3 * np.ptp(rest)
        # Where most rows hold 0, as for a mortgage, it is a real amount.
        usual = values[end] == 0 and rows[end] > 0.6 * rows.sum()
        if apart and not usual and (values[end] in _STAND_INS or absurd):
            return float(values[end])
    return None


def _spells_dates(texts: pd.Series) -> bool:
    return bool(np.mean([_DATE.fullmatch(text) is not None for text in texts.head(200)]) >= 0.8)


def _counts_days(values: Floats, words: str) -> bool:
    low, high = float(values.min()), float(values.max())
    # A spreadsheet's day number, 20240517, or seconds since 1970.
    if {"date", "datetime", "timestamp"} & set(words.split()) and low > 20_000:
        return True
    if "time" in words.split() and low > 1e8:
        return True
    steps = np.diff(values)
    if (values % 1).any() or not ((steps >= 0).all() or (steps <= 0).all()):
        return False
    if 19_000_000 < low < high < 21_000_000:
        return bool((values % 100 <= 31).all() and (values % 10_000 <= 1231).all())
    return 30_000 < low < high < 50_000 and high - low < 4000


def _is_serial(values: Floats, unnamed_first: bool) -> bool:
    low, high = float(values.min()), float(values.max())
    if unnamed_first:
        return bool(np.median(values) >= 1e5 or (np.diff(values) > 0).all())
    # Amounts this large vary by far more than a tenth.
    return low >= 1e6 and high < 1.1 * low
