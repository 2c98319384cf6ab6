"""Read a column of text as numbers, with a decimal point or a decimal comma."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from datasets.reading.spelling import CURRENCY, NO_NUMBER, UNIT, WITH_COMMA, WITH_POINT
from knn_core import Bools, Floats

LARGEST = 1e50  # squares and sums of anything smaller stay finite


@dataclass(frozen=True, eq=False)
class Numerals:
    """A column read both ways. NaN is where that way gives no number."""

    with_point: Floats
    with_comma: Floats
    present: Bools  # the cell says something other than "missing"
    unit: str = ""

    @property
    def leaning(self) -> int:
        """Above 0 if more cells need a decimal point, below 0 if more need a decimal comma."""
        return int(np.isnan(self.with_comma).sum() - np.isnan(self.with_point).sum())

    @property
    def ambiguous(self) -> Bools:
        """Cells such as 1,234, which are a different number each way."""
        return np.asarray(np.abs(self.with_point - self.with_comma) > 0)


def read_numerals(cells: pa.Array) -> Numerals:
    """`cells` hold no spaces at either end."""
    absent = pc.is_in(pc.utf8_lower(cells), pa.array(sorted(NO_NUMBER)))
    present = ~absent.to_numpy(zero_copy_only=False)
    cells = pc.if_else(absent, None, cells)
    with suppress(pa.ArrowInvalid):
        plain = _floats(cells)
        if not pc.any(pc.match_substring(cells, ".")).as_py():
            return Numerals(plain, plain, present)
        if not pc.all(_is(r"[^.]*|[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", cells)).as_py():
            return Numerals(plain, np.full(len(plain), np.nan), present)

    cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), "[−–]", "-")
    cells = pc.replace_substring_regex(cells, r"^\((.+)\)$|^(.*[0-9])-$", r"-\1\2")
    cells, unit = _without_unit(cells)

    def read(pattern: str, thousands: str) -> Floats:
        fitting = pc.if_else(_is(pattern, cells), cells, None)
        bare = pc.replace_substring_regex(fitting, f"[{thousands} '’]", "")
        return _floats(pc.replace_substring(bare, ",", "."))

    return Numerals(read(WITH_POINT, ","), read(WITH_COMMA, "."), present, unit)


def _is(pattern: str, cells: pa.Array) -> pa.Array:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")


def _floats(cells: pa.Array) -> Floats:
    values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    return np.asarray(np.where(np.abs(values) < LARGEST, values, np.nan))


def _without_unit(cells: pa.Array) -> tuple[pa.Array, str]:
    """Take off a unit that nearly all cells share. 5 kg and 5 lb are never the same number."""
    pattern = f"^(?P<sign>-?)(?P<before>{CURRENCY}?) ?(?P<number>[0-9.,'’ +-]*[0-9]) ?"
    parts = pc.extract_regex(cells, f"{pattern}(?P<after>{UNIT}?)$")
    sign, before, number, after = parts.flatten()
    units = pc.binary_join_element_wise(before, after, "")
    counts = pd.Series(units, dtype="str").value_counts().drop("", errors="ignore")
    if counts.empty or counts.iloc[0] < 0.8 * (len(cells) - cells.null_count):
        return cells, ""
    unit = str(counts.index[0])
    shared = pc.fill_null(pc.equal(units, unit), False)
    return pc.if_else(shared, pc.binary_join_element_wise(sign, number, ""), cells), unit
