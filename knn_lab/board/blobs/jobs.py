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

    One of the arguments is a lattice. The function's lists and the last axis of its arrays run over
    that lattice's rows or cells.
    """

    runs: Place = "in the worker"

    def run(self, delay: float = 0) -> bytes:
        bands: list[Mapping[str, Any]] = []
        row, thin, pieces = 0, self._rows // 16 + 1, 0
        while row < self._rows:
            # The longer a job has run, the more readily it lets quick ones pass.
            piece = worker.call(self._piece, row, thin, delay=delay + pieces * PIECE_SECONDS)
            if isinstance(piece, bytes):
                return piece
            row, thin, made = piece
            bands, pieces = bands + made, pieces + 1
        return pack(_joined(bands))

    @property
    def _rows(self) -> int:
        return next(len(each.y.values) for each in self.args if isinstance(each, Lattice))

    def _band(self, row: int, rows: int) -> Mapping[str, Any]:
        args = (each.band(row, rows) if isinstance(each, Lattice) else each for each in self.args)
        return self.function(*args)

    def _piece(self, row: int, thin: int) -> bytes | tuple[int, int, list[Mapping[str, Any]]]:
        """A band of `thin` rows to learn the pace, then as many more as there is time for.

        It gives the finished blob, or else the next piece's `row` and `thin`, and the bands.
        """
        start = time.process_time()
        bands, end = [self._band(row, thin)], row + thin
        fitting = max(1, int(thin * PIECE_SECONDS / max(time.process_time() - start, 1e-6)))
        if fitting > thin and end < self._rows:
            bands, end = [*bands, self._band(end, fitting - thin)], row + fitting
        if row == 0 and end >= self._rows:
            return pack(_joined(bands))
        return end, min(thin, fitting), bands


def _joined(bands: list[Mapping[str, Any]]) -> dict[str, Any]:
    whole = dict(bands[0])
    for name, value in whole.items():
        if isinstance(value, np.ndarray):
            whole[name] = np.concatenate([band[name] for band in bands], axis=-1)
        elif isinstance(value, list):
            whole[name] = [each for band in bands for each in band[name]]
    return whole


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
