"""What many features do to distances, and to the neighbors that they pick."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from datasets.weaknesses import FRESH_RINGS, RINGS
from knn_core import Floats, Ints, Rules, classify, find_neighbors, measure, vote
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import make_scaler
from knn_lab.scenes.turns import turn

DIMENSIONS = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
POINTS, SEED = 500, 67

IRRELEVANT = (0, 1, 2, 3, 5, 10, 20, 50, 100)
RULES = Rules(k=5)


@dataclass(frozen=True, eq=False)
class Spread:
    """Random points in a cube, seen from a random test point."""

    distances: Floats  # (points,)
    ends: tuple[int, int]  # the rows of the nearest and of the farthest
    terms: Floats  # (2, features): the squared gaps of those two

    @property
    def nearest_over_farthest(self) -> float:
        return float(self.distances.min() / self.distances.max())


@shared_cache(len(DIMENSIONS))
def spread(features: int, seed: int = SEED) -> Spread:
    """More features leave the first ones as they were."""
    cube = RandomState(seed).uniform(size=(features, POINTS + 1))
    gaps = cube[:, 1:] - cube[:, :1]
    distances = measure(gaps, 2)
    ends = int(distances.argmin()), int(distances.argmax())
    return Spread(distances, ends, gaps[:, ends].T ** 2)


@shared_cache(1)
def _noise() -> tuple[Floats, Floats, Floats]:
    """Irrelevant features for the rings, the fresh rings and the test point."""
    rng = RandomState(0)
    known, fresh, own = (
        rng.normal(size=(rows, IRRELEVANT[-1])) for rows in (len(RINGS), len(FRESH_RINGS), 1)
    )
    return known, fresh, own


def padded(irrelevant: int, spots: ArrayLike | None = None) -> tuple[Floats, Floats]:
    """The rings and some queries with irrelevant features added, all z-scored by the rings.

    The queries are the test point at each of `spots`, or else the fresh rings.
    """
    known, fresh, own = (noise[:, :irrelevant] for noise in _noise())
    plane = FRESH_RINGS.X if spots is None else np.asarray(spots, dtype=float)
    queries = np.hstack([plane, fresh if spots is None else own.repeat(len(plane), axis=0)])
    X = np.hstack([RINGS.X, known])
    scaler = make_scaler("zscore").fit(X)
    return scaler.transform(X), scaler.transform(queries)


@shared_cache(1)
def accuracies() -> tuple[float, ...]:
    """On the fresh rings, for each count in IRRELEVANT."""
    guesses = (classify(X, RINGS.y, queries, RULES) for X, queries in map(padded, IRRELEVANT))
    with turn(5):
        return tuple(float(np.mean(each == FRESH_RINGS.y)) for each in guesses)


def true_neighbors(irrelevant: int, spots: ArrayLike) -> tuple[Ints, Ints]:
    """The test point's (spots, k) neighbors by all features, and the class that wins at each."""
    plane, queries = padded(0, spots)
    X, [first] = padded(irrelevant, np.asarray(spots)[:1])
    # Dragging changes only two features, so the others add a fixed length to each distance:
    # one more feature can stand in for them all.
    X = np.column_stack([plane, measure((X - first)[:, 2:].T, 2)])
    queries = np.column_stack([queries, np.zeros(len(queries))])
    rows, winners = np.empty((len(queries), RULES.k), np.intp), np.empty(len(queries), np.intp)
    for found in find_neighbors(X, queries, RULES):
        rows[found.at] = found.rows[:, : RULES.k]
        winners[found.at] = vote(found, RINGS.y, [RULES.k]).winners[0]
    return rows, winners
