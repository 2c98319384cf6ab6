"""Data whose features come in very different units."""

from dataclasses import dataclass

import numpy as np

from datasets.noise import normal_noise
from datasets.points import Points, Window
from datasets.worked import Case
from knn_core import Floats, Ints

# Age tells the plans apart and income does not. The window is to scale with income in thousands.
CUSTOMERS = Case(
    Points.of(
        [(24, 45_000), (27, 56_000), (30, 42_000), (55, 52_000), (58, 47_000), (62, 54_000)],
        ["Basic"] * 3 + ["Plus"] * 3,
        ("Age", "Income ($)"),
        window=Window(20, 68, 31_000, 67_000),
    ),
    query=(28, 50_000),
    k=3,
    snap=(0.5, 500),
)

NOISE_WINDOW = Window(-4, 7.2, -4.2, 4.2)


@dataclass(frozen=True, eq=False)
class Sample:
    """Two features: a useful one, and pure noise of the same spread as each class."""

    X: Floats
    y: Ints
    test_X: Floats
    test_y: Ints

    @property
    def points(self) -> Points:
        return Points(self.X, self.y, ("Blue", "Orange"), ("Useful", "Noise"), NOISE_WINDOW)


def signal_and_noise(seed: int) -> tuple[Floats, Ints]:
    """300 rows. On the useful feature, the two classes' centers are 3 apart."""
    y = np.repeat([0, 1], 150)
    useful, noise = normal_noise(seed, 600).reshape(2, 300)
    return np.column_stack([3 * y + useful, noise]), y
