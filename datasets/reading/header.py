"""Which of a file's first rows names the columns, and where the data starts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from datasets.reading.spelling import NO_NUMBER, is_amount

Cells = Sequence[str]

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgls]|%|°.?|[$€£]|units?|years?|-|", re.I)


def find_header(rows: Sequence[Cells]) -> tuple[int | None, int]:
    """The position of the header, if there is one, and of the first row of data."""
    body = rows[min(10, len(rows) // 2) :]
    [(width, _)] = Counter(map(len, body)).most_common(1)
    usual = sorted(map(_filled, body))[len(body) // 2]
    numeric = [column for column in range(width) if _holds_numbers(body[:40], column)]
    # Text that repeats is a category, as in 2, 4, more.
    numeric = [column for column in numeric if not _repeats_a_word(rows, column)]

    def is_full(row: Cells) -> bool:
        return _filled(row) > max(1, usual / 2)

    def words(row: Cells) -> int:
        """How many words stand where numbers belong."""
        return sum(_is_word(row[column]) for column in numeric if column < len(row))

    def is_data(at: int) -> bool:
        row = rows[at]
        if not is_full(row):
            return False
        below = rows[at + 1 :]
        if not numeric:
            return 3 * _recurring(row, below) > len(row)
        # A word such as "refused" among numbers is outweighed by cells like those further down.
        alike = 0
        if words(row):
            alike = _recurring(["" if c in numeric else cell for c, cell in enumerate(row)], below)
            if any(is_full(above) and words(above) > words(row) for above in rows[:at]):
                alike += sum(map(is_amount, row))
        return alike >= words(row) and not _counts_up(row, below)

    start = next((at for at in range(min(len(rows), 50)) if is_data(at)), None)
    if start is None:  # nothing but labels that never repeat, or no data at all
        start = next((at for at, row in enumerate(rows) if is_full(row)), 0) + 1

    def merit(at: int) -> tuple[bool, bool, int, int]:
        row = rows[at]
        names = {cell for cell in row if cell and not is_amount(cell)}
        return len(row) == width, not _is_units(row), len(names), at

    header = max((at for at in range(start) if is_full(rows[at])), key=merit, default=None)
    if header is None:
        # Rows with many gaps are still data, unless they read like a title.
        while start and _filled(rows[start - 1]) > 1 and not words(rows[start - 1]):
            start -= 1
        if start and len(rows[start - 1]) == width and words(rows[start - 1]) > 1:
            return start - 1, start  # a header with many gaps
        return None, start
    below = rows[header + 1] if header + 1 < len(rows) else ()
    no_numbers = bool(numeric and below) and not any(map(is_amount, below))
    return header, header + 1 + (no_numbers and (words(below) > 1 or _is_units(below)))


def _filled(row: Cells) -> int:
    return sum(map(bool, row))


def _is_word(cell: str) -> bool:
    """Whether a cell is a name. A mistyped number such as "7.3:" is not."""
    if cell.lower() in NO_NUMBER or cell.lower().lstrip("+-") in ("inf", "infinity"):
        return False
    return not is_amount(cell) and (cell == "%" or any(map(str.isalpha, cell)))


def _is_units(row: Cells) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in row)


def _holds_numbers(rows: Sequence[Cells], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row)]
    cells = [cell for cell in cells if cell.lower() not in NO_NUMBER]
    return sum(map(is_amount, cells)) > 0.75 * len(cells)


def _repeats_a_word(rows: Sequence[Cells], column: int) -> bool:
    cells = Counter(row[column] for row in rows if column < len(row))
    return any(count > 2 and _is_word(cell) for cell, count in cells.items())


def _recurring(row: Cells, below: Sequence[Cells]) -> int:
    """How many of a row's cells turn up again in their own column."""
    # A copy or two of the whole row may be the header again, in files that were joined.
    others = below if below.count(row) > 2 else [other for other in below if other != row]
    return sum(
        any(column < len(other) and other[column].lower() == cell.lower() for other in others)
        for column, cell in enumerate(row)
        if cell
    )


def _counts_up(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether numbers serve as names, as in 0, 1, 2, 3 or 2021, 2022, 2023."""
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 6]
    labels = [cell if _is_word(cell) else "" for cell in row]
    steps = {after - before for before, after in pairwise(numbers)}
    if len(numbers) + _filled(labels) < _filled(row) or len(steps) != 1 or min(steps) < 1:
        return False
    if any(labels):
        return not _recurring(labels, below) and _recurring(row, below) < len(numbers)
    decimals = any("." in cell for other in below[:5] for cell in other)
    return steps == {1} and numbers[0] <= 1 and len(numbers) >= (3 if decimals else 6)
