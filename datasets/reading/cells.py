"""Make numbers or labels of each column of text, and say what that changed."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from datasets.reading.declared import Declared
from datasets.reading.layout import Grid
from datasets.reading.numerals import Numerals, read_numerals
from datasets.reading.spelling import MISSING, label_key, quoted
from knn_core import Bools, Floats


def as_table(
    grid: Grid, separator: str | None
) -> tuple[pd.DataFrame, tuple[str, ...], dict[str, Declared]]:
    """The table, all notes on it, and its columns' declarations. A workbook has no separator."""
    notes = list(grid.notes)
    columns: dict[str, pd.Series] = {}
    undecided: list[tuple[str, pa.Array, Numerals]] = []
    leanings = set()
    declared: dict[str, Declared] = {}
    labeled: dict[str, pa.Array] = {}
    na_is_missing = False
    for position, raw in enumerate(grid.columns):
        given = grid.names[position] if position < len(grid.names) else ""
        cells = pc.utf8_trim_whitespace(raw.combine_chunks())
        if pc.all(pc.is_in(cells, pa.array(sorted(MISSING)))).as_py():
            if given:
                notes.append(f"Dropped {quoted(given)}, which has no values.")
            continue
        name = _unused(given or f"column {position + 1}", columns)
        if position < len(grid.declared):
            declared[name] = grid.declared[position]
        numerals = read_numerals(cells)
        values = numerals.with_comma if numerals.leaning < 0 else numerals.with_point
        odd = numerals.present & np.isnan(values)
        if not _is_numeric(values, odd):
            columns[name], labeled[name] = None, cells  # it keeps its place until it is read
            if len(np.unique(values)) > 12 and odd.sum() < numerals.present.sum() / 2:
                notes.append(
                    f"{quoted(name)} mixes numbers and text, so it is read as text: "
                    f"{_examples(grid, cells, odd)}."
                )
            continue
        na_is_missing |= not numerals.present.all() and pc.any(pc.equal(cells, "NA")).as_py()
        if odd.any():
            notes.append(
                f"Not a number in {quoted(name)}, so counted as missing: "
                f"{_examples(grid, cells, odd)}."
            )
        if numerals.unit:
            notes.append(f"Read {quoted(name)} as numbers, without {quoted(numerals.unit)}.")
        columns[name] = _as_numbers(values)
        if numerals.leaning:
            leanings.add(numerals.leaning > 0)
        elif numerals.ambiguous.any():
            undecided.append((name, cells, numerals))

    for name, cells in labeled.items():
        columns[name] = _as_labels(name, cells, na_is_missing, notes)

    for name, cells, numerals in undecided:
        row = int(numerals.ambiguous.argmax())
        cell = cells[row].as_py()
        where = f"{quoted(cell)} in {quoted(name)} ({grid.place(row)})"
        point = _has_decimal_point(cell, where, leanings, separator)
        values = numerals.with_point if point else numerals.with_comma
        columns[name] = _as_numbers(values)
        if not point or "," in cell:
            notes.append(f"Read {where} as {values[row]:.10g}, and the rest of it likewise.")

    return pd.DataFrame(columns, copy=False), tuple(notes), declared


def _has_decimal_point(cell: str, where: str, leanings: set[bool], separator: str | None) -> bool:
    """For a column of nothing but 1,234 or 1.234: follow the file's other columns."""
    if len(leanings) == 1:
        return True in leanings
    if "." in cell and separator != ";":  # semicolons come from where 1.234 may mean 1234
        return True
    if separator == "," and not leanings:
        return True
    raise ValueError(
        f"It is unclear whether {where} has a decimal mark or a thousands separator. "
        "Save it as comma-separated CSV, with decimal points and no thousands separators."
    )


def _unused(name: str, taken: dict[str, pd.Series]) -> str:
    candidates = (name if count == 1 else f"{name} ({count})" for count in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def _is_numeric(values: Floats, odd: Bools) -> bool:
    """A few slips leave a column numeric. The "3+" of 0, 1, 2, 3+ is a category, not a slip."""
    good, slips = values[~np.isnan(values)], int(odd.sum())
    if slips == 0 or len(good) <= 2 * slips:
        return len(good) > 2 * slips
    return slips <= max(1, len(good) / 50) or (slips <= len(good) / 4 and len(np.unique(good)) > 12)


def _examples(grid: Grid, cells: pa.Array, odd: Bools) -> str:
    rows = np.flatnonzero(odd).tolist()
    shown = ", ".join(f"{quoted(cells[row].as_py())} on {grid.place(row)}" for row in rows[:3])
    return shown + (f" and {len(rows) - 3:,} more" if len(rows) > 3 else "")


def _as_numbers(values: Floats) -> pd.Series:
    whole = (values == np.round(values)).all() and np.abs(values).max() < 2**53
    return pd.Series(values.astype(np.int64) if whole else values, copy=False)


def _are_codes(labels: set[str]) -> bool:
    """Whether labels are abbreviations, among which NA is North America or Namibia."""
    codes = {label for label in labels if re.fullmatch("[A-Z]{2,5}", label)}
    spellings = {code.lower() for code in codes}
    only_codes = all(label_key(label) in spellings for label in labels)
    telling = any(len(code) == 2 or code in ("EMEA", "APAC", "LATAM") for code in codes)
    return only_codes and telling and not codes & {"YES", "OK"}


def _as_labels(name: str, cells: pa.Array, na_is_missing: bool, notes: list[str]) -> pd.Series:
    """Spellings that differ only in case, spacing or a final period become the commonest one."""
    encoded = pc.dictionary_encode(cells)
    spellings, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    usual: dict[str, str] = {}
    labels: list[str | None] = [None] * len(spellings)
    merged = []
    missing = MISSING
    if "NA" in spellings and not na_is_missing and _are_codes(set(spellings) - MISSING):
        missing -= {"NA"}
        notes.append(f"In {quoted(name)}, “NA” is read as a label, since the others are codes too.")
    for code in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if spellings[code] not in missing:
            tidy = " ".join(unicodedata.normalize("NFC", spellings[code]).split())
            labels[code] = label = usual.setdefault(label_key(tidy), tidy)
            if label != tidy:
                merged.append(f"{quoted(tidy)} as {quoted(label)}")
    if merged:
        more = f" and {len(merged) - 3:,} more" if len(merged) > 3 else ""
        notes.append(f"In {quoted(name)}, read {', '.join(merged[:3])}{more}.")
    return pd.Series(pa.array(labels, pa.string()).take(codes), dtype="str")
