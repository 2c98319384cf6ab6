"""Made-up data on the 8 × 6 board.

A link stores only a shape's name, size, noise and seed, so these recipes must never change. They
draw from `RandomState`, the one stream that NumPy promises to keep.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from knn_core import Floats

CENTER = np.array([4.0, 3.0])

# (random stream, class number, how many) -> (how many, 2)
Recipe = Callable[[RandomState, int, int], Floats]


@dataclass(frozen=True)
class Shape:
    title: str
    shares: tuple[float, ...]  # of each class
    recipe: Recipe

    def sample(self, n: int, noise: int, seed: int) -> Points:
        """`n` points in random order, `noise` percent of them with a wrong label."""
        rng, classes = RandomState(seed), len(self.shares)
        counts = np.diff(np.round(np.cumsum((0, *self.shares)) * n)).astype(int)
        X = np.concatenate([self._inside(rng, c, count) for c, count in enumerate(counts)])
        order = rng.permutation(n)
        X, y = X[order].round(4), np.repeat(np.arange(classes), counts)[order]
        wrong = rng.permutation(n)[: round(n * noise / 100)]
        y[wrong] = (y[wrong] + rng.randint(1, classes, n)[: len(wrong)]) % classes
        return Points(X, y, ("Blue", "Orange", "Green")[:classes], ("x", "y"), Window())

    def _inside(self, rng: RandomState, c: int, count: int) -> Floats:
        """Draw again for points that fall off the board."""
        X = np.empty((0, 2))
        while len(X) < count:
            more = self.recipe(rng, c, count)
            X = np.concatenate([X, more[(np.abs(more - CENTER) < CENTER - 0.15).all(axis=1)]])
        return X[:count]


def _clouds(*clouds: tuple[float, float, float]) -> Recipe:
    """Round clouds, each given as (x, y, spread)."""
    return lambda rng, c, count: rng.normal(clouds[c][:2], clouds[c][2], (count, 2))


def _arc(rng: RandomState, angle: Floats, radius: Floats | float, blur: float) -> Floats:
    path = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return np.asarray(rng.normal(path, blur))


def _moons(rng: RandomState, c: int, count: int) -> Floats:
    moon = _arc(rng, rng.uniform(0, np.pi, count), 2.2, 0.3) - (1.1, 0.5)
    return np.asarray(CENTER + (-moon if c else moon))


def _circles(rng: RandomState, c: int, count: int) -> Floats:
    return np.asarray(CENTER + _arc(rng, rng.uniform(0, 2 * np.pi, count), (2.3, 1.0)[c], 0.25))


def _spirals(rng: RandomState, c: int, count: int) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, count))
    return np.asarray(CENTER + _arc(rng, np.pi * (2.6 * along + c), 2.8 * along, 0.11))


def _xor(rng: RandomState, c: int, count: int) -> Floats:
    side = rng.choice([-1, 1], (count, 1)) * (1, (1, -1)[c])
    return np.asarray(CENTER + side * rng.uniform(0.05, (3.6, 2.7), (count, 2)))


SHAPES = {
    "blobs": Shape(
        "Blobs", (0.45, 0.33, 0.22), _clouds((2.3, 3.7, 1.05), (5.7, 4.0, 0.95), (4.2, 1.5, 0.85))
    ),
    "moons": Shape("Moons", (0.5, 0.5), _moons),
    "circles": Shape("Circles", (0.6, 0.4), _circles),
    "spirals": Shape("Spirals", (0.5, 0.5), _spirals),
    "xor": Shape("XOR", (0.5, 0.5), _xor),
    "imbalanced": Shape("Imbalanced", (0.9, 0.1), _clouds((3.4, 3.0, 1.4), (5.4, 3.5, 0.6))),
}
