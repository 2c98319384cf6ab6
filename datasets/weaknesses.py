"""Made-up data on which one weakness of KNN shows plainly."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from datasets.shapes import SHAPES
from knn_core import Floats

FRESH = 2000  # points in a sample that a model is scored on


def _patients(n: int, seed: int) -> Points:
    sample = SHAPES["imbalanced"].sample(n, 0, seed)
    return replace(sample, classes=("Healthy", "Sick"), axes=("blood test A", "blood test B"))


PATIENTS, FRESH_PATIENTS = _patients(150, 4), _patients(FRESH, 1000)

RINGS, FRESH_RINGS = (SHAPES["circles"].sample(n, 0, seed) for n, seed in ((100, 2), (500, 1000)))

FRESH_MOONS = SHAPES["moons"].sample(FRESH, 0, 1000)


def moons(wrong: int) -> Points:
    """The same points at any percent of wrong labels; a label once wrong stays wrong."""
    return SHAPES["moons"].sample(120, wrong, 5)


def _clouds(seed: int, count: int, spread: float, *centers: tuple[float, float]) -> Floats:
    return RandomState(seed).normal(np.repeat(centers, count, axis=0), spread).round(3)


# The stray point is the last row.
STRAY = Points.of(
    [*_clouds(4, 25, 0.55, (3.7, 2.3), (6.3, 3.6)), (1.2, 4.7)],
    ["Blue"] * 25 + ["Orange"] * 26,
    window=Window(),
    names=[""] * 50 + ["outlier"],
)

FRUIT = Points.of(
    _clouds(1, 20, 0.65, (4.6, 5.0), (7.6, 7.2)),
    ["Plum"] * 20 + ["Orange"] * 20,
    ("width (cm)", "height (cm)"),
    classes=("Plum", "Orange"),
)
