"""Round coordinates across a window: where answers are worked out ahead of the hand."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Self

import numpy as np

from datasets.points import Window
from knn_core import Floats

COLUMNS, ROWS = 160, 120  # cells, roughly


@dataclass(frozen=True)
class Axis:
    """The multiples of `step`, from `first` × step to `last` × step."""

    first: int
    last: int
    step: Decimal

    @classmethod
    def over(cls, low: float, high: float, step: Decimal) -> Self:
        size = float(step)
        return cls(math.floor(low / size + 1e-6), math.ceil(high / size - 1e-6), step)

    @property
    def values(self) -> tuple[float, ...]:
        return _multiples(self)

    def coarser(self, times: int) -> Self:
        return type(self)(self.first // times, -(-self.last // times), self.step * times)


@dataclass(frozen=True)
class Lattice:
    x: Axis
    y: Axis

    @property
    def positions(self) -> Floats:
        """(positions, 2), row by row from the bottom left. An index into this is a "cell"."""
        return np.stack(np.meshgrid(self.x.values, self.y.values), axis=-1).reshape(-1, 2)

    @property
    def middle(self) -> tuple[float, float]:
        xs, ys = self.x.values, self.y.values
        return xs[len(xs) // 2], ys[len(ys) // 2]

    def coarser(self, times: int) -> Self:
        return type(self)(self.x.coarser(times), self.y.coarser(times))

    def band(self, row: int, rows: int) -> Self:
        """Up to this many rows, from `row` up."""
        first = self.y.first + row
        return type(self)(self.x, Axis(first, min(first + rows - 1, self.y.last), self.y.step))


@lru_cache(maxsize=256)
def lattice_over(window: Window, steps: tuple[float, float] | None = None) -> Lattice:
    """A lattice that covers the window, with the given steps if they suit it, else fine ones."""
    left, right, bottom, top = window
    width, height = right - left, top - bottom
    if steps and 1 <= width / steps[0] <= 2 * COLUMNS and 1 <= height / steps[1] <= 2 * ROWS:
        x, y = (Decimal(str(step)) for step in steps)
    else:
        x, y = _round_step(width / COLUMNS), _round_step(height / ROWS)
    return Lattice(Axis.over(left, right, x), Axis.over(bottom, top, y))


def _round_step(ideal: float) -> Decimal:
    power = math.floor(math.log10(ideal))
    steps = (
        Decimal(digits).scaleb(power) for digits in ("1", "1.5", "2", "2.5", "4", "5", "8", "10")
    )
    return next(step for step in steps if step >= ideal * 0.88)


@lru_cache(maxsize=256)
def _multiples(axis: Axis) -> tuple[float, ...]:
    # Decimal products give the very floats that typing these coordinates would.
    return tuple(float(i * axis.step) for i in range(axis.first, axis.last + 1))
