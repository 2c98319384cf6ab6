"""A table ready for the lab."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from datasets.reading import Reading
from datasets.reading.declared import Declared
from knn_core import Ints
from knn_lab.lab.compute.columns import is_numeric, stand_in, why_no_feature


@dataclass(frozen=True, eq=False)
class Dataset:
    table: pd.DataFrame  # columns of numbers or of text, rows numbered from 0
    notes: tuple[str, ...] = ()
    target: str | None = None  # where the data's authors name one
    credit: str = ""
    declared: dict[str, Declared] = field(default_factory=dict)
    skipped: int = 0  # rows of the file that are not data
    # What was worked out from the table. It is kept here so that it goes when the table does.
    memo: dict[Any, Any] = field(default_factory=dict, repr=False, init=False)

    @classmethod
    def of(cls, reading: Reading) -> Dataset:
        named = (name for name, said in reading.declared.items() if Declared.TARGET in said)
        table, target = compact(reading.table), next(named, None)
        return cls(table, reading.notes, target, "", reading.declared, reading.skipped)

    def says(self, name: str, what: Declared) -> bool:
        return what in self.declared.get(name, Declared.NOTHING)

    @cached_property
    def unusable(self) -> dict[str, str]:
        """The columns that are no features whatever the target, each with its reason."""
        pixels = set(self.pixels)
        reasons = {
            name: "is marked as no feature in the file"
            if self.says(name, Declared.IGNORED)
            else why_no_feature(self.table[name], first=at == 0)
            for at, name in enumerate(self.table)
            if name not in pixels
        }
        return {name: reason for name, reason in reasons.items() if reason}

    @cached_property
    def stand_ins(self) -> dict[str, float]:
        """For each column that has one, a value that may mean "missing"."""
        names = self.table.select_dtypes("number").columns.difference(self.pixels, sort=False)
        found = {name: stand_in(self.table[name]) for name in names}
        return {name: value for name, value in found.items() if value is not None}

    @cached_property
    def pixels(self) -> tuple[str, ...]:
        """The columns that make each row a square picture, if some do."""
        side = math.isqrt(self.table.shape[1])
        spare = self.table.shape[1] - side**2  # the label, and perhaps an ID or two
        if side < 8 or not 1 <= spare <= 3:
            return ()
        rows = self.table.head(200)
        # The spare columns are at the ends, and are the ones least like a pixel.
        runs = [rows.iloc[:, start : start + side**2] for start in range(spare + 1)]
        runs = [run for run in runs if all(is_numeric(column) for _, column in run.items())]
        if not runs:
            return ()
        run = max(runs, key=lambda run: (_same_stems(run), _smoothness(run, side)))
        named = all("pixel" in name.lower() for name in run)
        in_range = run.min().min() >= -1 and run.max().max() <= 255
        return tuple(run) if in_range and (named or _smoothness(run, side) > 0.3) else ()


def _same_stems(run: pd.DataFrame) -> bool:
    stems = run.columns.str.replace(r"\d+", "", regex=True)
    return bool(stems.nunique() == 1)


def _smoothness(run: pd.DataFrame, side: int) -> float:
    """From 0 to 1: how much more a pixel is like those beside and below it than like any other."""
    values = np.nan_to_num(run.to_numpy(np.float64))
    images = (values - values.mean(axis=1, keepdims=True)).reshape(-1, side, side)
    steps = max(np.mean(np.diff(images, axis=axis) ** 2) for axis in (1, 2))
    return float(1 - steps / (2 * images.var())) if images.any() else 0.0


def compact(table: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers in the smallest type that holds them: an upload stays in memory a while."""
    small = {
        name: _smallest(column.to_numpy()) if column.dtype.kind == "i" else column
        for name, column in table.items()
    }
    return pd.DataFrame(small, table.index, copy=False)


def _smallest(values: Ints) -> Ints:
    reach = min(int(values.min(initial=0)), -1 - int(values.max(initial=0)))
    return values.astype(np.min_scalar_type(reach))
