"""The memory that all visitors' files, tables and results share.

Nothing may take more than half of what is left, so large files cannot lock a class out.
"""

import threading
from collections.abc import Collection, Mapping
from weakref import WeakKeyDictionary, WeakSet

from datasets.reading.limits import MAX_MEGABYTES
from knn_lab.scenes.memory import collect_all

HELD_MEGABYTES = 130
HELD_PER_BYTE = 1.5  # of a file: itself compressed, and its table
FILE_LIMITS = MAX_MEGABYTES, 5, 1  # few, since a new limit interrupts a file that is on its way

_held = WeakKeyDictionary[object, int]()
_replaced = WeakSet[object]()  # these may linger in a reference cycle
_lock = threading.Lock()


def admit(sizes: Mapping[object, int], replacing: Collection[object] = ()) -> None:
    """Count each part of an upload as so many bytes while it exists, or raise a ValueError."""
    size, without = sum(sizes.values()), {*sizes, *replacing}
    with _lock:
        if size > _room(without):
            collect_all()
        if size > _room(without):
            raise ValueError(
                "The server is holding too many large files just now. "
                "Try fewer rows, or again in a few minutes."
            )
        _held.update(sizes)
        _replaced.update(without - sizes.keys())


def largest_file() -> int:
    """In megabytes. A file is in memory while it arrives, so the browser has to refuse it."""
    with _lock:
        room = _room(_replaced) / HELD_PER_BYTE / 2**20
    return next((limit for limit in FILE_LIMITS if limit <= room), FILE_LIMITS[-1])


def _room(without: Collection[object]) -> float:
    held = sum(size for owner, size in _held.items() if owner not in without)
    return (HELD_MEGABYTES * 2**20 - held) / 2
