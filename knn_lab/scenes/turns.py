"""The one rule that admits heavy work, so that a class neither runs out of memory nor stalls.

Work waits in one of three lanes: the worker process, small work in the server, and large work in
the server. A lane's first piece of work always starts. More may join it only if their working
memory fits as well, and only after what is running has turned out to be slow.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from knn_lab.scenes.memory import give_back

WORKING_MEGABYTES = 45  # for all that runs side by side in a lane
SMALL_MEGABYTES = 30  # the lab needs about this much for a file of 2 MB
SLOW_SECONDS = 0.5  # before a second piece of work may start; each further one waits 4 times longer
SECONDS_PER_MEGABYTE = 0.2  # how much later in line large work counts as having come
LOOK_SECONDS = 0.2
CROWD, CROWD_SECONDS = 4, 10  # this many at the worker are a crowd, and it counts for this long
WAITS, BEHIND_SECONDS = 30, 0.1  # the server is behind if about so many average more than this

# Called now and then while this thread waits. It raises if the visitor no longer wants the result.
check_wanted: ContextVar[Callable[[], object]] = ContextVar("check_wanted", default=lambda: None)


@dataclass(eq=False)
class _Turn:
    lane: str
    megabytes: float
    due: float
    started: float = 0
    admitted: threading.Event = field(default_factory=threading.Event)


_lock = threading.Lock()
_turns: list[_Turn] = []  # running or waiting
_inside = ContextVar("inside", default=False)
_crowded_at = _behind_at = -math.inf
_lag = 0.0


def is_crowded() -> bool:
    """Whether visitors have lately had to queue for the worker, so that work should be spared."""
    return time.monotonic() < _crowded_at + CROWD_SECONDS or is_behind()


def is_behind() -> bool:
    """Whether visitors have lately waited so long that all spare work should be dropped."""
    return time.monotonic() < _behind_at + CROWD_SECONDS


def lag() -> float:
    """About how many seconds the latest visitors have waited in line."""
    return _lag


def note_wait(seconds: float) -> None:
    """A visitor has been in line for this long. One stall, however long, is not yet a lag."""
    global _lag, _behind_at
    _lag += (min(seconds, 0.5) - _lag) / WAITS
    if _lag > BEHIND_SECONDS:
        _behind_at = time.monotonic()


@contextmanager
def turn(
    megabytes: float = 0,
    *,
    worker: bool = False,
    delay: float = 0,
    waiting: Callable[[int], object] | None = None,
) -> Iterator[None]:
    """Wait until heavy work may run, and hold its place for the length of a `with` block.

    megabytes: the most memory that the work adds to the process. Smaller work goes first.
    worker: the work runs in the worker process, which does one thing at a time.
    delay: let anything pass that comes within this many seconds.
    waiting: told the place in line, from 1, five times a second. It may raise to give up.
    """
    global _crowded_at
    if _inside.get() and not worker:  # it is part of work that has been admitted
        yield
        return
    check_wanted.get()()
    lane = "worker" if worker else "small" if megabytes <= SMALL_MEGABYTES else "large"
    mine = _Turn(lane, megabytes, time.monotonic() + delay + megabytes * SECONDS_PER_MEGABYTE)
    try:
        with _lock:
            _turns.append(mine)
            if worker and sum(t.lane == lane and t.due < math.inf for t in _turns) >= CROWD:
                _crowded_at = time.monotonic()
            _admit(lane)
        while not mine.admitted.wait(LOOK_SECONDS):
            with _lock:
                place = 1 + sum(other.due < mine.due for other in _admit(lane))
            check_wanted.get()()
            if waiting:
                waiting(place)
        if worker and not delay:
            note_wait(mine.started - mine.due)
        with _inside.set(True):
            yield
    finally:
        if mine.started and not worker:
            give_back()
        with _lock:
            _turns.remove(mine)
            _admit(lane)


def _admit(lane: str) -> list[_Turn]:
    """Start the first in this lane if it may start, and return who was waiting."""
    now, here = time.monotonic(), [each for each in _turns if each.lane == lane]
    running, line = [t for t in here if t.started], [t for t in here if not t.started]
    first = min(line, key=lambda each: each.due, default=None)
    if first and (not running or _may_join(first, running, now)):
        first.started = now
        first.admitted.set()
    return line


def _may_join(new: _Turn, running: list[_Turn], now: float) -> bool:
    fits = new.megabytes + sum(each.megabytes for each in running) <= WORKING_MEGABYTES
    slow = now - max(each.started for each in running) > SLOW_SECONDS * 4 ** (len(running) - 1)
    return fits and slow and new.lane != "worker"
