"""What scikit-learn's KNN costs on this machine, measured once and shared by all visitors.

The work runs on one core of its own thread and is timed by that thread's CPU clock, so a busy
server neither waits for it nor inflates the result.
"""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from numpy.random import RandomState
from threadpoolctl import threadpool_limits
lazy from sklearn.neighbors import KNeighborsClassifier

from knn_lab.scenes.caching import shared_cache

SIZES = (500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
FEATURES = (3, 20)
SEARCHES = {"brute": "Brute force", "kd_tree": "k-d tree"}
QUERIES = 500
ENOUGH_SECONDS = 0.03  # quicker calls are repeated and averaged: some CPU clocks tick in 16 ms

_WORKER = ThreadPoolExecutor(1, "cost")


@dataclass(frozen=True)
class Cost:
    fit: float  # seconds
    predict: float  # seconds, for QUERIES points
    memory: int  # bytes in the fitted model


class Measurement:
    """Starts at once. `future` ends with a Cost per search and size."""

    def __init__(self, features: int) -> None:
        self.done = 0.0  # from 0 to 1
        self.future = _WORKER.submit(self._run, features)

    def _run(self, features: int) -> dict[str, dict[int, Cost]]:
        costs: dict[str, dict[int, Cost]] = {search: {} for search in SEARCHES}
        cost("brute", SIZES[0], features)  # the first call of all also pays for setting up
        for rows in SIZES:
            for search in SEARCHES:
                costs[search][rows] = cost(search, rows, features)
                self.done += rows / (sum(SIZES) * len(SEARCHES))
        return costs


@shared_cache(len(FEATURES))
def measurement(features: int) -> Measurement:
    return Measurement(features)


def cost(search: str, rows: int, features: int) -> Cost:
    rng = RandomState(0)
    X, y = rng.random((rows, features)), rng.randint(0, 2, rows)
    queries = rng.random((QUERIES, features))
    model = KNeighborsClassifier(algorithm=search)
    with threadpool_limits(1, user_api="openmp"):  # a setting of this thread alone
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
