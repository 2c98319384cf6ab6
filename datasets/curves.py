"""Data for regression: one feature across the board, and the number to predict up it."""

from functools import cache

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from datasets.builtin import REAL
from datasets.points import Points, Window
from knn_core import Floats


def _points(x: ArrayLike, y: ArrayLike, axes: tuple[str, str], window: Window) -> Points:
    X = np.column_stack([x, y])
    return Points.of(X, ["Training point"] * len(X), axes, window=window)


def true_height(km: Floats) -> Floats:
    """The hills that the trail's readings scatter around."""
    return np.asarray(230 + 70 * np.sin(1.15 * km - 0.6) + 9 * km)


def _trail() -> Points:
    """Readings are spread out, so that each can be told from the next on a phone."""
    rng, readings = RandomState(11), 50
    km = (np.linspace(0.15, 7.85, readings) + rng.uniform(-0.06, 0.06, readings)).round(4)
    meters = rng.normal(true_height(km), 26).round()
    return _points(km, meters, ("km along the trail", "height (m)"), Window(0, 8, 100, 450))


TRAIL = _trail()
TRAIL_HILLS = np.column_stack([_KM := np.linspace(0, 8, 81), true_height(_KM)])
LINE = _points(np.arange(10), np.arange(10), ("x", "y"), Window(-2, 22, -2, 22))


@cache
def diabetes() -> Points:
    table = REAL["diabetes"].table
    axes = "body mass index", "progression after a year"
    return _points(table["bmi"], table["progression"], axes, Window(16, 44, 0, 360))
