"""Keep the server's memory near what it really uses. A host counts all that a process has taken."""

import ctypes
import gc
import os
import platform
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
LARGE_BYTES = 4 * 2**20


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@cache
def keep_one_small_heap() -> None:
    """Call this as the server starts.

    Every run has a new thread. The C library would give threads up to eight heaps per core, and
    Arrow one of its own, and each would grow to the largest job that it ever served. Large
    blocks, such as a file that is arriving, stay out of the heap, where they would leave holes.
    """
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if library := _glibc():
        library.mallopt(_M_ARENA_MAX, 1)
        library.mallopt(_M_MMAP_THRESHOLD, LARGE_BYTES)
        library.mallopt(_M_TRIM_THRESHOLD, 4 * LARGE_BYTES)


def collect_all() -> None:
    """Free every reference cycle, and keep what is left out of the routine collections.

    Those stop every visitor, and would spend most of their time on the libraries. The visits that
    are open now are kept out too, so only another call of this frees what they hold.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def give_back() -> None:
    """Return freed memory to the system, which the C library seldom does by itself."""
    if library := _glibc():
        library.malloc_trim(0)
