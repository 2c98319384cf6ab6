"""Rows of points that were copied from a spreadsheet or a page."""

import csv
from dataclasses import replace

import numpy as np
lazy import pyarrow as pa

from knn_core import Floats
from knn_lab.scenes.edits import MAX_POINTS, Edits
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.typed import with_axis_name, with_typed_rows
lazy from datasets.reading.numerals import read_numerals

MAX_TEXT = 100_000


def with_pasted(scene: Scene, text: str) -> Edits:
    """Add a point for each line of x, y and a class. A first line of names names the axes."""
    lines = [line for line in text[: MAX_TEXT + 1].splitlines() if line.strip(" \t;,")]
    if len(text) > MAX_TEXT or len(lines) > MAX_POINTS + 1:
        raise ValueError(f"That is too much to paste. The board holds up to {MAX_POINTS:,} points.")
    if not lines:
        raise ValueError("There is nothing in what you pasted.")
    rows = [_cells(line) for line in lines]
    for number, row in enumerate(rows, start=1):
        if len(row) != 3 or not all(row):
            raise ValueError(
                f"Line {number} of what you pasted needs three things: x, y and a class."
            )

    numbers = _numbers(rows)
    headed = len(rows) > 1 and bool(np.isnan(numbers[0]).all())
    if len(bad := np.flatnonzero(np.isnan(numbers[headed:]).any(axis=1))):
        raise ValueError(
            f"In line {bad[0] + headed + 1} of what you pasted, x and y must be numbers."
        )

    for axis, name in enumerate(rows[0][:2] if headed else ()):
        scene = replace(scene, edits=with_axis_name(scene, axis, name))
    points = [(x, y, row[2]) for (x, y), row in zip(numbers.tolist(), rows, strict=True)]
    return with_typed_rows(scene, points[headed:])


def _numbers(rows: list[list[str]]) -> Floats:
    """(rows, 2), with NaN where a cell holds no number. Both columns share one decimal sign."""
    columns = [read_numerals(pa.array([row[axis] for row in rows])) for axis in (0, 1)]
    leaning = sum(column.leaning for column in columns)
    if not leaning and len(unclear := np.argwhere([column.ambiguous for column in columns])):
        axis, row = unclear[0]
        cell = rows[row][axis]
        raise ValueError(f"“{cell}” could be read in two ways. Leave out thousands separators.")
    return np.column_stack(
        [each.with_comma if leaning < 0 else each.with_point for each in columns]
    )


def _cells(line: str) -> list[str]:
    for separator in "\t;,":
        if separator in line:
            return [cell.strip() for cell in next(csv.reader([line.strip()], delimiter=separator))]
    return line.split(maxsplit=2)
