"""Turn a file, as people really save it, into a table.

`delimited`, `declared` or `workbook` gives rows of text, `layout` finds the table among them, and
`cells` makes numbers and labels of its columns. What was skipped or mended comes back as a note.
"""

from dataclasses import dataclass, replace

import pandas as pd

from datasets.reading import cells, declared, delimited, layout, totals, workbook
from datasets.reading.declared import Declared
from datasets.reading.limits import MAX_MEGABYTES

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"PAR1": "a Parquet file",
}


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame  # each column holds numbers or text; NaN is missing
    notes: tuple[str, ...]  # plain text that quotes the file: escape it before showing it
    declared: dict[str, Declared]  # what the file itself says about its columns
    opening: layout.Opening
    skipped: int  # rows that hold something, but neither data nor the header
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def read_table(data: bytes, name: str, sheet: str | None = None) -> pd.DataFrame:
    """The table in a text file or an .xlsx workbook, or a ValueError worded for the user.

    `attrs["notes"]` lists what was skipped or mended on the way.
    """
    reading = read_file(data, name, sheet)
    reading.table.attrs["notes"] = list(reading.notes)
    return reading.table


def read_file(
    data: bytes,
    name: str,
    sheet: str | int | None = None,
    header: int | None = None,
    *,
    fewest_columns: int = 2,
) -> Reading:
    """`read_table`, with all else that was learned about the file.

    `sheet` is a name or a position. `header` is the number of the line that names the columns,
    or 0 for none. For either, None finds out.
    """
    reading = _read(data, name, sheet, header)
    if reading.table.shape[1] < fewest_columns:
        raise ValueError(
            "Found only one column, and with fewer than two columns there is nothing to predict "
            "from. Separate them by commas, semicolons, tabs, bars or spaces."
        )
    return reading


def _read(data: bytes, name: str, sheet: str | int | None, header: int | None) -> Reading:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise ValueError(f"The file is over the limit of {MAX_MEGABYTES} MB. Use part of it.")
    for signature, what in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ValueError(f"This is {what}. Save the table as CSV or as a plain .xlsx.")

    if data.startswith(b"PK\x03\x04"):
        with workbook.opened(data) as book:
            sheets = workbook.sheet_names(book)
            if isinstance(sheet, int):
                sheet = sheets[sheet] if sheet < len(sheets) else None
            sheet = sheet or workbook.likeliest_sheet(book)
            grid = layout.find_table(workbook.rows(book, sheet), "row", header)
        return replace(_reading(grid, separator=None), sheets=sheets, sheet=sheet)

    try:
        text = delimited.decoded(data)
        if declared.is_arff(text):
            return _reading(layout.declared_table(*declared.read_arff(text)), ",")
        separator, rows = delimited.split(text)
        del text
        return _reading(layout.find_table(rows, "line", header), separator)
    except ValueError as error:
        if name.lower().endswith(".xlsx"):
            raise ValueError(workbook.DAMAGED) from error
        raise


def _reading(grid: layout.Grid, separator: str | None) -> Reading:
    table, notes, said = cells.as_table(grid, separator)
    if count := totals.count_totals(table):
        # Read again, since a total's label or gaps may have changed what a column seemed to hold.
        grid = grid.without_totals(count)
        table, notes, said = cells.as_table(grid, separator)
    return Reading(table, notes, said, grid.opening, grid.skipped)
