"""Load the big libraries once, as a server starts, and not under some student's finger.

One thread imports them all while the others wait: two threads that enter scikit-learn by different
modules can each find the other's half loaded.
"""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module

from datasets import handwriting
from datasets.builtin import REAL
from knn_lab.board.blobs import worker
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.memory import collect_all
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
