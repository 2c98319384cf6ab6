"""Run the lab's work off the page's thread, so that a click neither waits for it nor restarts it.

Large tables queue for one thread and small ones for another. Each uses a single core, and neither
is the board's queue, so one student's big file slows nobody's playground or small table.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

import streamlit as st
from threadpoolctl import threadpool_limits

from knn_lab.lab.compute.predicting import Progress

T = TypeVar("T")

QUIET_SECONDS = 0.4  # before a progress bar appears
UNWATCHED_SECONDS = 3  # before work stops because its visitor has gone elsewhere


def _use_one_core() -> None:
    threadpool_limits(1, user_api="openmp")  # OpenMP keeps this setting per thread


_SMALL, _LARGE = (ThreadPoolExecutor(1, "lab", _use_one_core) for _ in range(2))


class Job[T]:
    """Work that reports progress stops once nobody waits for it. Other work always finishes."""

    def __init__(self, work: Callable[[Progress], T], *, large: bool) -> None:
        self._done = 0.0
        self._start = self._watched = time.monotonic()
        self._future = (_LARGE if large else _SMALL).submit(self._run, work)

    @property
    def abandoned(self) -> bool:
        return self._future.done() and isinstance(self._future.exception(), CancelledError)

    def abandon(self) -> None:
        self._watched = -UNWATCHED_SECONDS

    def result(self, doing: str) -> T:
        """Wait with a progress bar, and raise what the work raised."""
        bar = st.empty()
        while not self._future.done():
            self._watched = time.monotonic()
            if (seconds := self._watched - self._start) > QUIET_SECONDS:
                now = doing if self._future.running() else "Waiting for a turn"
                bar.progress(min(self._done, 1.0), f"{now}… {seconds:.0f} s")
            wait([self._future], timeout=0.2)
        bar.empty()
        return self._future.result()

    def _run(self, work: Callable[[Progress], T]) -> T:
        try:
            return work(self._report)
        except ValueError, CancelledError:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("A lab job failed")
            raise ValueError("The lab could not work with this table as it is.") from error

    def _report(self, done: float) -> None:
        if time.monotonic() - self._watched > UNWATCHED_SECONDS:
            raise CancelledError
        self._done = done
