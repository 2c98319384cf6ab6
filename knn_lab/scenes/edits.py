"""What a user changed in a data set, kept as a difference so that links stay short."""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from datasets.points import MAX_CLASSES, Points, Window
from knn_lab.scenes.settings import MAX_LINK

MAX_POINTS = 1200
MAX_NAME = 40
MAX_COORDINATE = 1e12
_MAX_TEXT = MAX_LINK - 400  # the other settings need room too
_MAX_JSON = 100_000

Point = tuple[float, float, int]  # x, y, class number


@dataclass(frozen=True)
class Edits:
    changed: tuple[tuple[int, Point], ...] = ()  # by row of the original data
    deleted: tuple[int, ...] = ()
    added: tuple[Point, ...] = ()
    classes: tuple[str, ...] = ()  # empty: as in the original
    axes: tuple[str, ...] = ()
    window: tuple[float, ...] = ()

    def origins(self, base: Points) -> list[int | None]:
        """For each row of the edited data, its row in `base`, or None if it was added."""
        gone = set(self.deleted)
        return [*(row for row in range(len(base)) if row not in gone), *[None] * len(self.added)]

    def apply(self, base: Points) -> Points:
        if self == NO_EDITS:
            return base
        classes = self.classes or base.classes
        if any(row >= len(base) for row in (*self.deleted, *dict(self.changed))):
            raise ValueError("These edits belong to other data.")
        original, kept = dict(enumerate(rows_of(base))) | dict(self.changed), self.origins(base)
        rows = [original[row] for row in kept if row is not None] + list(self.added)
        if len(rows) > MAX_POINTS:
            raise ValueError(f"The board holds up to {MAX_POINTS:,} points.")
        table = np.array(rows, dtype=float).reshape(-1, 3)
        if (table[:, 2] >= len(classes)).any():
            raise ValueError("These edits use a class that the data does not have.")
        return Points(
            np.ascontiguousarray(table[:, :2]),
            table[:, 2].astype(np.intp),
            classes,
            (self.axes[0], self.axes[1]) if self.axes else base.axes,
            Window(*self.window) if self.window else base.window,
            tuple("" if row is None else base.names[row] for row in kept) if base.names else (),
        )

    def with_rows(self, base: Points, rows: list[tuple[int | None, Point]]) -> Self:
        """The edits that turn `base` into `rows`, each given with its origin."""
        original = rows_of(base)
        kept = {row: point for row, point in rows if row is not None}
        return replace(
            self,
            changed=tuple((row, at) for row, at in sorted(kept.items()) if at != original[row]),
            deleted=tuple(row for row in range(len(base)) if row not in kept),
            added=tuple(point for row, point in rows if row is None),
        )

    def with_row(self, base: Points, row: int | None, point: Point | None) -> Self:
        """Replace a row of the edited data. No row adds the point; no point deletes the row."""
        rows = list(zip(self.origins(base), rows_of(self.apply(base)), strict=True))
        if row is None:
            rows += [] if point is None else [(None, point)]
        elif not 0 <= row < len(rows):
            raise ValueError("That point is no longer there.")
        else:
            rows[row : row + 1] = [] if point is None else [(rows[row][0], point)]
        return self.with_rows(base, rows)


NO_EDITS = Edits()


def rows_of(points: Points) -> list[Point]:
    return [(x, y, c) for (x, y), c in zip(points.X.tolist(), points.y.tolist(), strict=True)]


def write_edits(edits: Edits) -> str:
    parts = {name: value for name, value in vars(edits).items() if value}
    text = json.dumps(parts, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(packed) > _MAX_TEXT or len(text) > _MAX_JSON:
        raise ValueError("That is more than a link can hold. Use fewer points or fewer digits.")
    return packed


def read_edits(text: str) -> Edits:
    """The inverse of `write_edits`. zlib's checksum tells a cut-off link from a whole one."""
    try:
        inflater = zlib.decompressobj()
        unpacked = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MAX_JSON + 1)
        if not inflater.eof:
            raise ValueError("These edits are cut off.")
        parts = json.loads(unpacked)
        return Edits(
            tuple((as_index(row), as_point(point)) for row, point in parts.get("changed", ())),
            tuple(map(as_index, parts.get("deleted", ()))),
            tuple(map(as_point, parts.get("added", ()))),
            _classes(parts.get("classes", ())),
            _axes(parts.get("axes", ())),
            _window(parts.get("window", ())),
        )
    except (zlib.error, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("These edits are damaged.") from error


def as_index(value: Any) -> int:
    if type(value) is not int or not 0 <= value < 10**6:
        raise ValueError("A row or class number must be a whole number.")
    return value


def as_point(value: Any) -> Point:
    x, y, c = value
    return _coordinate(x), _coordinate(y), as_index(c)


def _coordinate(value: Any, limit: float = MAX_COORDINATE) -> float:
    if not abs(value) <= limit:
        raise ValueError(f"Coordinates must be numbers within ±{MAX_COORDINATE:g}.")
    return float(value)


def _names(values: Any) -> tuple[str, ...]:
    if not all(0 < len(name.strip()) <= MAX_NAME and name.isprintable() for name in values):
        raise ValueError(f"A name needs 1 to {MAX_NAME} printable characters.")
    return tuple(values)


def _classes(values: Any) -> tuple[str, ...]:
    if len(values) > MAX_CLASSES or len(set(values)) < len(values):
        raise ValueError(f"The board shows up to {MAX_CLASSES} classes, each with its own name.")
    return _names(values)


def _axes(values: Any) -> tuple[str, ...]:
    if len(values) not in (0, 2):
        raise ValueError("The board has two axes.")
    return _names(values)


def _window(values: Any) -> tuple[float, ...]:
    edges = tuple(_coordinate(value, 10 * MAX_COORDINATE) for value in values)
    if edges:
        left, right, bottom, top = edges
        for low, high in (left, right), (bottom, top):
            if high - low < max(abs(low) * 1e-10, 1e-13):
                raise ValueError("The window has no area.")
    return edges
