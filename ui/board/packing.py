"""Bytes for the browser, and the cache that all visitors share. js/boot.js reads this format.

A frame is a 4-byte length, that much JSON, then raw bytes. A blob is a 4-byte length, then a frame
of named arrays that long, deflated. A reply is a frame of the blobs that the browser lacks.
"""

import hashlib
import json
import threading
import zlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

CACHE_BYTES = 24 * 2**20
# Side by side, lattices only slow each other and add up memory. First come, first served.
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "lattices")
_QUEUED: set[Future[bytes]] = set()


def frame(header: Mapping[str, Any], parts: Iterable[bytes]) -> bytes:
    text = json.dumps(header, separators=(",", ":"), allow_nan=False, default=_native).encode()
    return b"".join([len(text).to_bytes(4, "little"), text, *parts])


def _native(value: np.generic | np.ndarray[Any, Any]) -> Any:
    return value.tolist()


def pack(contents: Mapping[str, Any]) -> bytes:
    """Arrays arrive flat, as typed arrays; 64-bit integers as 32-bit."""
    values, arrays = {}, {}
    for name, value in contents.items():
        if not isinstance(value, np.ndarray):
            values[name] = value
        else:
            narrower = {"int64": "int32", "bool": "uint8"}.get(value.dtype.name, value.dtype)
            arrays[name] = value.astype(narrower, copy=False)
    shapes = [(name, array.dtype.name, array.nbytes) for name, array in arrays.items()]
    whole = frame({"values": values, "arrays": shapes}, (a.tobytes() for a in arrays.values()))
    return len(whole).to_bytes(4, "little") + zlib.compress(whole, 3)


@dataclass(frozen=True)
class Job:
    """A blob that can be named without being computed."""

    function: Callable[..., Mapping[str, Any]]
    args: tuple[Hashable, ...]
    heavy: bool = True

    @cached_property
    def key(self) -> str:
        call = f"{self.function.__module__}.{self.function.__qualname__}{self.args!r}"
        return hashlib.sha256(call.encode()).hexdigest()[:20]

    def run(self) -> bytes:
        if not self.heavy:
            return self._packed()
        queued = _ONE_AT_A_TIME.submit(self._packed)
        _QUEUED.add(queued)
        queued.add_done_callback(_QUEUED.discard)
        return queued.result()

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


def is_crowded() -> bool:
    return len(_QUEUED) > 0


def is_ready(job: Job) -> bool:
    return job.key in _CACHE
