"""Blobs by name: how each is computed, and the caches that hold them."""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from cachetools import LRUCache, cached

from knn_lab.board.blobs import worker
from knn_lab.board.blobs.packing import pack
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.turns import turn

SHARED_BYTES, PRIVATE_BYTES = 24 * 2**20, 2**20
PIECE_SECONDS = 0.03  # of the worker's time, before others get their turn
LOOKUP_MEGABYTES = 15  # what a function that works a block at a time needs

# Light work runs at once. Heavy work takes turns: in the worker if its module loads neither
# Streamlit nor scikit-learn, and otherwise in the server.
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

    def run(self, delay: float = 0) -> bytes:
        if self.runs == "at once":
            return self._packed()
        if self.runs == "in the worker":
            return worker.call(self._packed, delay=delay)
        with turn(LOOKUP_MEGABYTES):
            return self._packed()

    def _packed(self) -> bytes:
        return pack(self.function(*self.args))


@dataclass(frozen=True)
class LatticeJob(Job):
    """Computed in bands of rows, so that a slow scene holds nobody up.

    The function takes a model, then a lattice. Its arrays run over the cells along their last axis.
    """

    args: tuple[Any, Lattice, *tuple[Hashable, ...]]
    runs: Place = "in the worker"

    def run(self, delay: float = 0) -> bytes:
        bands: list[Mapping[str, Any]] = []
        row = pieces = 0
        while row < len(self.args[1].y.values):
            # The longer a job has run, the more readily it lets quick ones pass.
            piece = worker.call(self._piece, row, delay=delay + pieces * PIECE_SECONDS)
            if isinstance(piece, bytes):
                return piece
            bands += piece
            row, pieces = sum(len(band["ys"]) for band in bands), pieces + 1
        return pack(_joined(bands))

    def _piece(self, row: int) -> bytes | list[Mapping[str, Any]]:
        """A thin band to learn the pace, then as many rows as there is time for."""
        model, lattice, *others = self.args
        total, start = len(lattice.y.values), time.process_time()
        thin = total // 16 + 1
        bands = [self.function(model, lattice.band(row, thin), *others)]
        more = int(thin * (PIECE_SECONDS / max(time.process_time() - start, 1e-6) - 1))
        if more > 0 and row + thin < total:
            bands.append(self.function(model, lattice.band(row + thin, more), *others))
        return pack(_joined(bands)) if row == 0 and thin + max(more, 0) >= total else bands


def _joined(bands: list[Mapping[str, Any]]) -> dict[str, Any]:
    arrays = [name for name, value in bands[0].items() if isinstance(value, np.ndarray)]
    whole = {name: np.concatenate([band[name] for band in bands], axis=-1) for name in arrays}
    return {**bands[0], **whole, "ys": [y for band in bands for y in band["ys"]]}


class Blobs:
    """The blobs last used, up to a size. Identical requests wait for the first."""

    def __init__(self, most_bytes: int) -> None:
        self._kept = LRUCache[str, bytes](most_bytes, getsizeof=lambda blob: len(blob) + 400)
        self.get = cached(self._kept, lambda job, *_: job.key, condition=threading.Condition())(
            lambda job, delay=0: job.run(delay)
        )

    def __contains__(self, key: str) -> bool:
        return key in self._kept


SHARED = Blobs(SHARED_BYTES)
