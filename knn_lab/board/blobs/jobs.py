"""Blobs by name, and the cache of them that all visitors share."""

import hashlib
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from cachetools import LRUCache, cached

from knn_lab.board.blobs import worker
from knn_lab.board.blobs.packing import pack

CACHE_BYTES = 24 * 2**20
_ONE_AT_A_TIME = threading.Lock()

# Light work runs at once. Heavy work takes turns, because side by side it only adds up memory: in
# the worker if its module loads neither Streamlit nor scikit-learn, and otherwise in the server.
type Place = Literal["at once", "in the server", "in the worker"]


@dataclass(frozen=True)
class Job:
    """A blob that can be named without being computed."""

    function: Callable[..., Mapping[str, Any]]
    args: tuple[Hashable, ...]
    runs: Place

    @cached_property
    def key(self) -> str:
        call = f"{self.function.__module__}.{self.function.__qualname__}{self.args!r}"
        return hashlib.sha256(call.encode()).hexdigest()[:20]

    def run(self) -> bytes:
        if self.runs == "at once":
            return self._packed()
        if self.runs == "in the worker":
            return worker.call(self._packed)
        with _ONE_AT_A_TIME:
            return self._packed()

    def _packed(self) -> bytes:
        return pack(self.function(*self.args))


_CACHE = LRUCache[str, bytes](CACHE_BYTES, getsizeof=lambda blob: len(blob) + 400)


@cached(
    _CACHE,
    key=lambda job: job.key,
    condition=threading.Condition(),  # identical requests wait for the first
)
def shared(job: Job) -> bytes:
    return job.run()


def is_ready(job: Job) -> bool:
    return job.key in _CACHE
