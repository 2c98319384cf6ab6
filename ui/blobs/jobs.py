"""Blobs by name, and the cache of them that all visitors share."""

import hashlib
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cachetools import LRUCache, cached

from ui.blobs import worker
from ui.blobs.packing import pack

CACHE_BYTES = 24 * 2**20
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Job:
    """A blob that can be named without being computed."""

    function: Callable[..., Mapping[str, Any]]
    args: tuple[Hashable, ...]
    heavy: bool = True  # it waits its turn, because side by side they only add up memory

    @cached_property
    def key(self) -> str:
        call = f"{self.function.__module__}.{self.function.__qualname__}{self.args!r}"
        return hashlib.sha256(call.encode()).hexdigest()[:20]

    def run(self) -> bytes:
        if not self.heavy:
            return self._packed()
        if self.function.__module__.startswith("ui.blobs."):
            return worker.call(self._packed)
        with _ONE_AT_A_TIME:  # the worker would have to load Streamlit and scikit-learn for it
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
