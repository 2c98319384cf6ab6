"""What many features do to distances, and to the neighbors that they pick."""

from functools import cache

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from datasets.weaknesses import FRESH_RINGS, RINGS
from knn_core import Floats, Ints, Rules, classify, find_neighbors, measure, vote
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import make_scaler

DIMENSIONS = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
POINTS, SEED = 500, 67

IRRELEVANT = (0, 1, 2, 3, 5, 10, 20, 50, 100)
RULES = Rules(k=5)


@shared_cache(2)
def scatter(seed: int = SEED) -> dict[int, Floats]:
    """For each of DIMENSIONS, (points, 2): random points in a cube, seen from a random test point.

    Each lies at its true distance from (0, 0), with the farthest at 1. Its direction is that of
    its first two features, so in two dimensions the picture is the data itself.
    """
    cube = RandomState(seed).uniform(size=(DIMENSIONS[-1], POINTS + 1))
    gaps = cube[:, 1:] - cube[:, :1]
    directions = gaps[:2] / measure(gaps[:2], 2)
    distances = {count: measure(gaps[:count], 2) for count in DIMENSIONS}
    return {count: (directions * far / far.max()).T for count, far in distances.items()}


def nearest_over_farthest(dimensions: int, seed: int = SEED) -> float:
    return float(measure(scatter(seed)[dimensions].T, 2).min())


@cache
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
