"""A small table and a test point, as people paste and type them."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from datasets.points import MAX_CLASSES
from datasets.reading import delimited, read_file
from datasets.reading.numerals import read_numerals
from datasets.reading.spelling import is_amount, quoted
from knn_core import Floats

MOST_ROWS = 30

_RULE = re.compile(r"[-:=+|\s]*")  # the line under a Markdown header
_POINT = re.compile(r"\(([-−+\d. ]+(?:[,;][-−+\d. ]+)+)\)")  # (1, 2), as in a textbook
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?!,?\w)")
_ROW_NAMES = re.compile(r"(obs|observation|id|no|nr|row|index|point|sample|name|#)\.?", re.I)
_LABELS = re.compile(r"label|class|target|species|category", re.I)


@dataclass(frozen=True, eq=False)
class Pasted:
    features: tuple[str, ...]
    X: Floats
    label: str  # the name of its column
    labels: NDArray[Any]
    names: tuple[str, ...]  # of the rows
    point: Floats
    point_in_table: bool  # it is the row whose label is "?"
    notes: tuple[str, ...]


def read_pasted(text: str, typed_point: str) -> Pasted:
    """Raises a ValueError that is worded for the user. It and the notes quote the user's text."""
    table, notes = _read(text)
    if len(table) > MOST_ROWS + 1:
        raise ValueError(_too_many(len(table)))
    names, label = _roles(table, typed_point)
    features = [column for column in table if column not in (names, label)]
    for column in features:
        _check_feature(table[column])
    asked = table[label].isna().to_numpy()
    if asked.sum() > 1 or asked.all():
        raise ValueError(
            f"Every row needs a label in {quoted(label)}. Just one more row may have “?” there, "
            "to be the test point."
        )
    known = table[~asked]
    if len(known) > MOST_ROWS:
        raise ValueError(_too_many(len(known)))
    labels = known[label].convert_dtypes().to_numpy()
    if len(set(labels)) > MAX_CLASSES:
        raise ValueError(
            f"The labels were read from {quoted(label)}, which has over {MAX_CLASSES} different "
            "values. Put a column of classes last."
        )
    X = table[features].to_numpy(float)
    numbered = known[names].convert_dtypes() if names else np.flatnonzero(~asked) + 1
    return Pasted(
        features=tuple(features),
        X=X[~asked],
        label=label,
        labels=np.array(labels.tolist()),
        names=tuple("" if pd.isna(name) else str(name) for name in numbered),
        point=X[asked][0] if asked.any() else _point(typed_point, features),
        point_in_table=bool(asked.any()),
        notes=notes,
    )


def _too_many(rows: int) -> str:
    return (
        f"This table has {rows} rows, and there is room here for {MOST_ROWS}. "
        "The lab takes larger ones."
    )


def _read(text: str) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """By the file reader, with help where a few rows give it too little to go on."""
    if not text.strip():
        raise ValueError("Paste a table: a row for each example, with its label last.")
    lines = _without_thousands(text).splitlines()
    text = "\n".join("" if _RULE.fullmatch(line) else _as_fields(line) for line in lines)
    reading = read_file(text.encode(errors="replace"), "", header=0 if _headless(text) else None)
    return reading.table, reading.notes


def _headless(text: str) -> bool:
    """Whether the first row is all numbers, but for a label and perhaps a name."""
    rows = [[cell for cell in row if cell.strip()] for _, row in delimited.split(text)[1]]
    rows = [row for row in rows if row]
    whole = bool(rows) and len(rows[0]) >= len(rows[-1])
    return whole and sum(map(is_amount, rows[0])) >= max(1, len(rows[0]) - 2)


def _without_thousands(text: str) -> str:
    """A number such as 40,000 settles that commas within numbers mark thousands."""
    bare = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    round_number = any(number.endswith(",000") for number in _THOUSANDS.findall(text))
    return bare if round_number and not re.search(r",\S", bare) else text


def _as_fields(line: str) -> str:
    """From “A (1, 2) Red” to fields with tabs between them."""
    if len(parts := _POINT.split(line)) != 3:
        return line
    before, inside, after = (part.strip(" \t,;:=→") for part in parts)
    return "\t".join(filter(None, (before, *re.split("[,;]", inside), after)))


def _roles(table: pd.DataFrame, typed_point: str) -> tuple[str | None, str]:
    """The column that names the rows, if there is one, and the column of labels."""
    first, *others = columns = list(table.columns)
    words = [column for column in columns if not pd.api.types.is_numeric_dtype(table[column])]
    counts = list(table[first]) == list(range(1, len(table) + 1))
    one_over = any(len(each) == len(columns) - 2 for each in _splittings(typed_point))
    unique_words = first in words and table[first].dropna().is_unique
    is_names = len(columns) > 2 and (
        _ROW_NAMES.fullmatch(first)
        or (unique_words and (len(words) > 1 or one_over))
        or (counts and one_over)
    )
    rest = others if is_names else columns
    named = [column for column in rest if _LABELS.fullmatch(column)]
    likely = named or [column for column in rest if column in words] or rest
    return first if is_names else None, likely[-1]


def _check_feature(column: pd.Series) -> None:
    name = quoted(str(column.name))
    if not pd.api.types.is_numeric_dtype(column):
        texts = column.dropna()
        word = next((cell for cell in texts if not is_amount(cell)), texts.iloc[0])
        raise ValueError(
            f"{name} holds {quoted(word)}, but a distance needs numbers. Correct it, remove the "
            "column, or give each category a column of its own that holds 0 or 1."
        )
    if column.isna().any():
        row = int(column.isna().argmax()) + 1
        raise ValueError(f"Row {row} has no number for {name}. Fill it in, or remove the row.")


def _splittings(typed: str) -> list[list[str]]:
    """A comma may be part of a number, so the reading that keeps it there comes first."""
    bare = re.sub(r"[()\[\]{}]|[^\s,;=]*\s*=", " ", typed)
    return [list(filter(None, re.split(at, bare))) for at in (r",\s|,$|[\s;|]", r"[\s,;|]")]


def _point(typed: str, features: list[str]) -> Floats:
    readings = _splittings(typed)
    parts = next((each for each in readings if len(each) == len(features)), None)
    if parts is None:
        raise ValueError(
            f"The test point needs one number for each feature, so {len(features)} in all "
            f"({', '.join(map(quoted, features))}), but it has {len(readings[-1])}."
        )
    values = []
    for part in parts:
        both = read_numerals(pa.array([part]))
        value = np.where(np.isnan(both.with_point), both.with_comma, both.with_point).item()
        if np.isnan(value):
            raise ValueError(f"{quoted(part)} in the test point is not a number that can be used.")
        values.append(value)
    return np.array(values)
