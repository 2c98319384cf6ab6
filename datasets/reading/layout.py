"""Find the table among a file's rows: past the title, down to the totals, in even columns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

import pyarrow as pa

from datasets.reading.declared import Declared, Row, orange_header
from datasets.reading.header import find_header
from datasets.reading.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_ROWS,
    TOO_LONG,
    TOO_MANY_CELLS,
    TOO_WIDE,
)
from datasets.reading.spelling import is_amount, quoted

_TOTAL = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|average|avg|mean|median|min|max|count|sd|std|stdev):?",
    re.I,
)
_LONGEST_NAME = 100
_TELLING_COLUMNS = 300  # enough to tell a header by
_BATCH_CELLS = 250_000


@dataclass(frozen=True)
class Opening:
    """How a file starts, for a user who wants another line as the header."""

    unit: str  # what the file's numbers count: "line" or "row"
    header: int  # 0 if there is none
    lines: tuple[tuple[int, str], ...] = ()  # the first few, each with its number


@dataclass(frozen=True, eq=False)
class Grid:
    names: list[str]  # "" where the file gives none
    columns: list[pa.ChunkedArray]  # of text
    numbers: list[int]  # where each row is in the file
    opening: Opening
    notes: list[str]
    declared: list[Declared]
    skipped: int

    def place(self, row: int) -> str:
        return f"{self.opening.unit} {self.numbers[row]:,}"

    def without_totals(self, rows: int) -> Grid:
        kept = len(self.numbers) - rows
        notes = [
            f"Skipped {self.place(row)}, which only sums up the rows above it."
            for row in range(kept, kept + rows)
        ]
        return replace(
            self,
            columns=[column[:kept] for column in self.columns],
            numbers=self.numbers[:kept],
            notes=self.notes + notes,
            skipped=self.skipped + rows,
        )


def declared_table(names: list[str], declared: list[Declared], rows: Iterator[Row]) -> Grid:
    """For a format that leaves nothing to find."""
    columns, numbers = _as_columns(rows)
    return Grid(
        [_tidy(name) for name in names], columns, numbers, Opening("line", 0), [], declared, 0
    )


def find_table(rows: Iterable[Row], unit: str, chosen: int | None = None) -> Grid:
    """Lines of text must all have as many fields; a sheet's rows may end early.

    `chosen` is the number of the header's line, or 0 for no header.
    """
    tally = count()
    rows = (row for row, _ in zip(_with_content(rows), tally, strict=False))
    first = [(number, [cell.strip() for cell in row]) for number, row in islice(rows, 120)]
    if not first:
        raise ValueError("There is no data in it: every row is empty.")
    widest = max(len(row) for _, row in first)
    if unit == "row":
        first = [(number, row + [""] * (widest - len(row))) for number, row in first]
    if min(len(_trimmed(row)) for _, row in first[len(first) // 2 :]) > MAX_COLUMNS:
        raise ValueError(TOO_WIDE)

    header, start, declared = _header(first, chosen)
    if start >= len(first):
        raise ValueError("There are no rows of data below the first.")
    names = [] if header is None else first[header][1]
    if names[:1] == ["#"] and len(names) == len(first[start][1]) + 1:
        names = names[1:]  # a header written as a comment, as NumPy does
    notes = [
        f"Skipped {unit} {number}, which is not data: {quoted(' '.join(row))}."
        for at, (number, row) in enumerate(first[:start])
        if at != header and not declared
    ]
    if len(notes) > 3:
        notes[2:] = [f"Skipped {len(notes) - 2} more {unit}s above the data."]
    if header is None:
        notes.append(f"No header was found, so the data starts on {unit} {first[start][0]}.")
    elif 2 * sum(map(is_amount, names)) > len(names):
        notes.append(f"Read {unit} {first[header][0]} as the header, though it is mostly numbers.")

    body = _without_footer(chain(first[start:], rows), unit, notes)
    body = _without_repeats(body, names, unit, notes)
    if unit == "line":
        body = _even(body, names or first[start][1], has_header=header is not None)
    columns, numbers = _as_columns(body)
    lines = tuple(
        (number, quoted(", ".join(row[:20]))) for number, row in first[: max(8, start + 2)]
    )
    opening = Opening(unit, 0 if header is None else first[header][0], lines)
    skipped = next(tally) - len(numbers) - (start if declared else header is not None)
    return Grid(
        [_tidy(name) for name in names], columns, numbers, opening, notes, declared, skipped
    )


def _header(first: list[Row], chosen: int | None) -> tuple[int | None, int, list[Declared]]:
    """The positions of the header and of the first data, and what the header declares."""
    numbers, rows = [number for number, _ in first], [row for _, row in first]
    if chosen in (None, numbers[0]) and (orange := orange_header(rows)):
        return 0, orange[1], orange[0]
    header, start = find_header([row[:_TELLING_COLUMNS] for row in rows])
    if chosen == 0:
        return None, start if header is None else header, []
    if chosen in numbers and numbers.index(chosen) != header:
        return numbers.index(chosen), numbers.index(chosen) + 1, []
    return header, start, []


def _with_content(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        if number > MAX_LINES:
            raise ValueError(TOO_LONG)
        if any(map(str.strip, row)):
            yield number, row


def _trimmed(row: list[str]) -> list[str]:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name[:_LONGEST_NAME]).split())


def _without_footer(rows: Iterable[Row], unit: str, notes: list[str]) -> Iterator[Row]:
    """Hold back rows that look like totals or footnotes, and drop those that end the file."""
    held: list[Row] = []
    openers: set[str] = set()  # what opens several rows, as "mean" may, is a label
    width = 0
    for number, row in rows:
        opener = next(filter(None, map(str.strip, row)))
        width = max(width, len(row))
        total = _TOTAL.fullmatch(opener) is not None
        short = len(row) < width or not row[-1].strip()
        footnote = short and sum(1 for cell in row if cell.strip()) == 1 and not is_amount(opener)
        held.append((number, row))
        is_new = opener not in openers
        openers.add(opener)
        if (footnote or total) and is_new and len(held) < 20:
            continue
        yield from held
        held.clear()
    for number, row in held:
        notes.append(f"Skipped {unit} {number:,}, a total or a footnote: {quoted(' '.join(row))}.")


def _without_repeats(
    rows: Iterable[Row], names: list[str], unit: str, notes: list[str]
) -> Iterator[Row]:
    repeats = []
    for number, row in rows:
        if names and row[0].strip() == names[0] and [cell.strip() for cell in row] == names:
            repeats.append(number)
        else:
            yield number, row
    if repeats:
        notes.append(f"Skipped the header where it comes again, first on {unit} {repeats[0]:,}.")


def _even(rows: Iterable[Row], model: list[str], has_header: bool) -> Iterator[Row]:
    """Stop at a line with too many or too few fields: its values may be in the wrong columns."""
    needed = len(_trimmed(model))
    for number, row in rows:
        if len(row) < needed or any(map(str.strip, row[len(model) :])):
            found = len(row) if len(row) < needed else len(_trimmed(row))
            expected = f"The header has {needed} names" if has_header else None
            raise ValueError(
                f"{expected or f'The first row has {needed} fields'}, but line {number:,} has "
                f"{found} field{'s' * (found != 1)}, so it is unclear which value belongs to which "
                "column. Look for a missing or extra name, value or separator."
            )
        yield number, row


def _as_columns(rows: Iterator[Row]) -> tuple[list[pa.ChunkedArray], list[int]]:
    """Pack rows into Arrow a batch at a time: as Python strings they take ten times the room."""
    columns: list[list[pa.Array]] = []
    numbers: list[int] = []
    size = 20
    while batch := [(number, _within_limit(row)) for number, row in islice(rows, size)]:
        if len(numbers) + len(batch) > MAX_ROWS:
            raise ValueError(TOO_LONG)
        width = max(len(columns), *(len(row) for _, row in batch))
        if width * (len(numbers) + len(batch)) > MAX_CELLS:
            raise ValueError(TOO_MANY_CELLS)
        size = min(1000, _BATCH_CELLS // width)
        columns += [[pa.repeat("", len(numbers))] for _ in range(width - len(columns))]
        padded = (row + [""] * (width - len(row)) for _, row in batch)
        for column, cells in zip(columns, zip(*padded, strict=True), strict=True):
            column.append(pa.array(cells, pa.string()))
        numbers += [number for number, _ in batch]
    if not numbers:
        raise ValueError("There are no rows of data below the header.")
    return [pa.chunked_array(chunks) for chunks in columns], numbers


def _within_limit(row: list[str]) -> list[str]:
    if len(row) > MAX_COLUMNS and len(row := _trimmed(row)) > MAX_COLUMNS:
        raise ValueError(TOO_WIDE)
    return row
