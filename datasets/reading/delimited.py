"""Rows from a text file: find the separator, then let `csv` split the lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bs4 import UnicodeDammit

from datasets.reading.declared import Row
from datasets.reading.limits import TOO_WIDE
from datasets.reading.spelling import is_number

ENCODINGS = ["utf-8", "windows-1252"]  # tried in this order, unless there is a byte-order mark
SEPARATORS = "\t;|,"  # in order of trust: a comma may also be a decimal mark
SPACES = " "  # any run of spaces and tabs
LONGEST_LINE = 2**19

_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
_NOT_A_TABLE = re.compile(rb'\s*(?:[\[{]\s*[\[{]|\{\s*"|<(?:\?xml|!doctype|html|table))', re.I)


@dataclass(frozen=True)
class _Trial:
    """How the first lines fall apart at one separator."""

    separator: str
    width: int  # the usual number of fields
    regular: float  # the share of lines that have it
    numbers: int  # fields that are numbers, in a usual line
    lumps: bool  # whether fields like "18.0  8  307" are left
    even: bool = False  # whether the very first line has the usual number of fields too


def decoded(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
    if len(_CONTROL.findall(text, 0, 2000)) > 10:
        raise ValueError("This is not text that the lab can read. Save the table as CSV UTF-8.")
    return text.replace("\0", "").lstrip("\ufeff")


def split(text: str) -> tuple[str, Iterator[Row]]:
    """The separator, and the rows with their line numbers."""
    utf8 = text.encode(errors="replace")
    if _NOT_A_TABLE.match(utf8):
        raise ValueError("This is JSON or a web page, not a table. Save the table as CSV.")
    separator = _choose([_try(utf8[:LONGEST_LINE], mark) for mark in SEPARATORS + SPACES])
    return separator, _rows(utf8, separator)


def _try(start: bytes, separator: str) -> _Trial:
    rows: list[list[str]] = []
    with suppress(ValueError):  # a wrong separator trips over quotes, and the start ends anywhere
        rows.extend(islice((row for _, row in _rows(start, separator) if any(row)), 300))
    first = len(rows[0]) if rows else 0
    rows = rows[min(10, len(rows) // 2) :]  # past any title
    if not rows:
        return _Trial(separator, 1, 0, 0, False)
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    usual = [row[:50] for row in rows if len(row) == width][:15]
    numbers = sorted(sum(map(is_number, row)) for row in usual)[len(usual) // 2]
    lumps = all(any(map(_is_lump, row)) for row in usual)
    return _Trial(separator, width, count / len(rows), numbers, lumps, first == width)


def _is_lump(cell: str) -> bool:
    return not is_number(cell) and sum(map(is_number, cell[:200].split())) > 1


def _choose(trials: list[_Trial]) -> str:
    *marks, spaces = trials
    fitting = [trial for trial in marks if trial.width > 1 and trial.regular >= 0.5]
    if not fitting:
        ragged = max(marks, key=lambda trial: trial.width)
        # A list of names such as "Iris setosa" or "Room 12" is one column.
        tabular = spaces.numbers > 1 or (spaces.even and (spaces.numbers or spaces.width > 3))
        by_spaces = ragged.width == 1 and spaces.regular >= 0.5 and tabular
        return SPACES if by_spaces else ragged.separator
    best = max(fitting, key=lambda trial: (trial.numbers, 0 if trial.numbers else trial.width))
    # Labels hold spaces too, so spaces separate only where they plainly do better.
    lumpy = best.lumps and spaces.numbers > best.numbers and spaces.regular >= 0.9
    padded = best.separator == "\t" and spaces.width == best.width and spaces.regular > best.regular
    return SPACES if lumpy or padded else best.separator


def _rows(utf8: bytes, separator: str) -> Iterator[Row]:
    taken: list[str] = []  # the lines of the row in hand

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8"):
            if len(line) > LONGEST_LINE:
                raise ValueError(TOO_WIDE)
            taken.append(line.replace("\t", " ").strip() + "\n" if separator == SPACES else line)
            yield taken[-1]

    def reader(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    number = 1
    try:
        for row in reader(lines(), strict=False):
            if len(taken) > 1:  # a stray quote would swallow the rows below without a word
                next(reader([line.rstrip(" \n") + "\n" for line in taken], strict=True))
            yield number, row
            number += len(taken)
            taken.clear()
    except csv.Error:
        raise ValueError(
            f"Line {number:,} opens a quotation mark that is never closed, or has an endless cell."
        ) from None
