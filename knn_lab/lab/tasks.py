"""Work off the page's thread, so that a click neither waits for it nor restarts it."""

import logging
import threading
import time
from collections.abc import Callable

import streamlit as st
from threadpoolctl import threadpool_limits

from knn_lab.lab.compute.predicting import Progress
from knn_lab.scenes.turns import turn

QUIET_SECONDS = 0.4  # before a progress bar appears
UNWATCHED_SECONDS = 3  # before work stops because its visitor has gone elsewhere


class _Abandoned(Exception):
    pass


class Task[T]:
    """`megabytes` is the work's peak extra memory. A `patient` task finishes even unwatched."""

    def __init__(
        self, work: Callable[[Progress], T], megabytes: float, *, patient: bool = False
    ) -> None:
        self.abandoned = False
        self._patient, self._done, self._place = patient, 0.0, 0
        self._start = self._watched = time.monotonic()
        # Only a failure's words are kept: its traceback would hold on to the whole file.
        self._outcome: list[T] | str = []
        self._thread = threading.Thread(target=self._run, args=(work, megabytes), daemon=True)
        self._thread.start()

    def abandon(self) -> None:
        self._patient, self._watched = False, float("-inf")

    def result(self, doing: str) -> T:
        """Wait with a progress bar. A failure is a ValueError, worded for the user."""
        bar = st.empty()
        while self._thread.is_alive():
            self._watched = time.monotonic()
            if (seconds := self._watched - self._start) > QUIET_SECONDS:
                now = (
                    f"The server is busy. You are number {self._place} in line"
                    if self._place
                    else doing
                )
                bar.progress(min(self._done, 1.0), f"{now}… {seconds:.0f} s")
            self._thread.join(0.2)
        bar.empty()
        if isinstance(self._outcome, str):
            raise ValueError(self._outcome)
        return self._outcome[0]

    def _run(self, work: Callable[[Progress], T], megabytes: float) -> None:
        try:
            with turn(megabytes, waiting=self._wait), threadpool_limits(1, user_api="openmp"):
                self._place = 0
                self._outcome = [work(self._report)]
        except _Abandoned:
            self._outcome = "The lab was interrupted. Try again."
        except ValueError as error:
            self._outcome = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A lab task failed")
            self._outcome = "The lab could not work with this table as it is."

    def _wait(self, place: int) -> None:
        self._place = place
        self._report(0)

    def _report(self, done: float) -> None:
        if not self._patient and time.monotonic() - self._watched > UNWATCHED_SECONDS:
            self.abandoned = True
            raise _Abandoned
        self._done = done
