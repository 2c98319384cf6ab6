"""Rows from an .xlsx workbook, streamed so that a limit stops the reading at once."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

lazy from openpyxl import load_workbook

from datasets.reading.declared import Row
from datasets.reading.limits import (
    MAX_LINES,
    MAX_MEGABYTES,
    MAX_UNPACKED_MEGABYTES,
    TOO_LONG,
)
from datasets.reading.spelling import quoted

DAMAGED = "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
_TOO_BIG = (
    f"The workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB. "
    "Save the sheet that you need as CSV."
)


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    with _or_damaged(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
        unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
        raise ValueError(_TOO_BIG)
    with _or_damaged():
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        yield book


def sheet_names(book: Any) -> tuple[str, ...]:
    return tuple(sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible")


def likeliest_sheet(book: Any) -> str:
    """The first sheet that starts like a table, and not like a page of notes."""

    def table_rows(name: str) -> int:
        return min(15, sum(sum(map(bool, row)) > 1 for _, row in islice(rows(book, name), 30)))

    if not (names := sheet_names(book)):
        raise ValueError("The workbook has no sheet with cells.")
    return max(names, key=table_rows)


def rows(book: Any, name: str) -> Iterator[Row]:
    """The rows that hold anything, as text and with their row numbers."""
    if name not in sheet_names(book):
        raise ValueError(f"The workbook has no sheet named {quoted(name)}.")
    characters = 0
    for number, values in enumerate(_values(book[name]), 1):
        if number > MAX_LINES:
            raise ValueError(TOO_LONG)
        if filled := len(values) - values.count(None):
            row: list[str] = []
            for value in values:  # formatting alone can stretch a row over 16,384 columns
                row.append("" if value is None else str(value))
                if not (filled := filled - (value is not None)):
                    break
            while row and not row[-1]:
                row.pop()
            # One stored text can stand in any number of cells.
            characters += sum(map(len, row))
            if characters > 2 * MAX_MEGABYTES * 2**20:
                raise ValueError(_TOO_BIG)
            yield number, row


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    with _or_damaged():
        sheet.reset_dimensions()  # some programs record a wrong size
        yield from sheet.iter_rows(values_only=True)


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise ValueError(DAMAGED) from error
