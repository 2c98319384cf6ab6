"""Do the slow things once, as a server starts, and not under some student's finger.

One thread imports the big libraries while the others wait: two threads that enter scikit-learn by
different modules can each find the other's half loaded. The lessons are then rehearsed, a step at a
time, whenever no visitor needs the server.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module

from datasets import handwriting
from datasets.builtin import REAL
from knn_lab.board.blobs import prefetch, worker
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.memory import collect_all, give_back
from knn_lab.scenes.turns import check_wanted
from knn_lab.shell.insides import allow_runs_for_nobody
lazy from knn_lab.shell.charts import figure

# What other modules import lazily.
LATE = (
    "scipy.spatial",
    "scipy.ndimage",
    "scipy.interpolate",
    "sklearn.neighbors",
    "sklearn.preprocessing",
    "sklearn.datasets",
)
QUIET_SECONDS = 3  # without a visitor's run, before the rehearsal goes on

_last_run = 0.0


def note_a_run() -> None:
    """Every run for a visitor puts the rehearsal off."""
    global _last_run
    _last_run = time.monotonic()


@shared_cache(1)
def warm_up(routes: tuple[str, ...]) -> Future[None]:
    """Start, unless it has been started."""
    return ThreadPoolExecutor(1, "warm-up").submit(_load, routes)


def _load(routes: tuple[str, ...]) -> None:
    for module in (*LATE, *(f"pages.{route}" for route in routes)):
        import_module(module)
    handwriting.stored()
    figure().add_scatter().add_bar().add_heatmap().to_json()
    for data in REAL.values():
        data.features  # noqa: B018 (reads the table)
    worker.call(int)  # starts it
    collect_all()
    # Most runs then finish in one go. At Python's 5 ms they take turns, and all finish late.
    sys.setswitchinterval(0.02)
    threading.Thread(target=_rehearse, name="rehearsal", daemon=True).start()


def _rehearse() -> None:
    allow_runs_for_nobody()
    in_quiet_moments(import_module("knn_lab.lessons.rehearsal").rehearsals())
    collect_all()
    give_back()


def in_quiet_moments(tasks: Iterable[Callable[[], None]]) -> None:
    """A visitor interrupts a task at its next heavy work. It starts again, on fuller caches."""
    check_wanted.set(_give_way)
    for task in tasks:
        while True:
            with suppress(InterruptedError):
                _give_way()
                if not prefetch.others_waiting(None):
                    task()
                    break
            time.sleep(0.05)


def _give_way() -> None:
    if time.monotonic() < _last_run + QUIET_SECONDS:
        raise InterruptedError
