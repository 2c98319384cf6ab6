"""Blobs that a visitor may want next, computed when nobody is waiting for the worker."""

import logging
import threading
import time
from collections.abc import Hashable, Sequence
from functools import cache

from knn_lab.board.blobs.jobs import Blobs, Job
from knn_lab.board.blobs.worker import BACKGROUND

WANTED_SECONDS = 15  # a visitor who has not asked again by then has gone

_changed = threading.Condition()
_wanted: dict[Hashable, tuple[float, Blobs, list[Job]]] = {}  # in the order of their turns


def want(visitor: Hashable, blobs: Blobs, jobs: Sequence[Job]) -> None:
    """Put these into `blobs`, in place of whatever this visitor wanted before."""
    with _changed:
        if jobs:
            _wanted[visitor] = time.monotonic() + WANTED_SECONDS, blobs, list(jobs)
            _start()
            _changed.notify()
        else:
            _wanted.pop(visitor, None)


def others_waiting(visitor: Hashable) -> int:
    with _changed:
        return len(_wanted) - (visitor in _wanted)


@cache
def _start() -> None:
    threading.Thread(target=_run, name="prefetch", daemon=True).start()


def _run() -> None:
    while True:
        try:
            _fetch_one()
        except Exception:
            logging.getLogger(__name__).exception("A blob could not be computed ahead")


def _fetch_one() -> None:
    """One job of the visitor whose turn it is, who then goes to the back of the line."""
    with _changed:
        _changed.wait_for(lambda: _wanted)
        until, blobs, [job, *rest] = _wanted.pop(visitor := next(iter(_wanted)))
        if time.monotonic() > until:
            return
        if rest:
            _wanted[visitor] = until, blobs, rest
    blobs.get(job, BACKGROUND)
