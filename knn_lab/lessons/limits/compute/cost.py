"""What scikit-learn's KNN costs on this machine, measured once and shared by all visitors.

The work runs on one core and is timed by its thread's CPU clock, so a busy server does not
inflate the result.
"""

import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import RandomState
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.turns import turn

SIZES = (500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
FEATURES = (3, 20)
SEARCHES = {"brute": "Brute force", "kd_tree": "k-d tree"}
QUERIES = 500
ENOUGH_SECONDS = 0.03  # quicker calls are repeated and averaged: some CPU clocks tick in 16 ms


@dataclass(frozen=True)
class Cost:
    fit: float  # seconds
    predict: float  # seconds, for QUERIES points
    memory: int  # bytes in the fitted model


def megabytes(rows: int, features: int) -> float:
    """The most that one measurement holds at a time."""
    return 1 + 3 * 8 * rows * features / 1e6


@shared_cache(len(SEARCHES) * len(SIZES) * len(FEATURES))
def cost(search: str, rows: int, features: int) -> Cost:
    # The limit on threads is a setting of this thread alone.
    with turn(megabytes(rows, features)), threadpool_limits(1, user_api="openmp"):
        rng, model = RandomState(0), KNeighborsClassifier(algorithm=search)
        X, y = rng.rand(rows, features), rng.randint(0, 2, rows)
        queries = rng.rand(QUERIES, features)
        model.fit(X[:10], y[:10]).predict(queries)  # a first call also pays for setting up
        fit, predict = _seconds(lambda: model.fit(X, y)), _seconds(lambda: model.predict(queries))
        return Cost(fit, predict, _bytes(model))


def _seconds(work: Callable[[], object]) -> float:
    start, calls = time.thread_time(), 0
    while (spent := time.thread_time() - start) < ENOUGH_SECONDS:
        work()
        calls += 1
    return spent / calls


def _bytes(model: object) -> int:
    """The size of the model if saved, without making that copy of its arrays."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(model, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(array.raw().nbytes for array in arrays)
