"""A second process for lattices, which takes one short call at a time.

In a thread, each of a lattice's hundreds of NumPy calls would queue for the interpreter behind a
class's reruns. It is a bare pipe because a process pool's workers outlive a killed server, and the
standard library's would run app.py again.
"""

import contextlib
import math
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, cast

import datasets
from knn_lab.scenes.turns import turn

BACKGROUND = math.inf  # as a delay: after everything that a visitor is waiting for
YIELDING = 6  # background work rests this many times as long as it was kept from the processor

# One thread, and an allocator that keeps a lattice's working arrays from one block to the next.
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(16 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(32 * 2**20),
}


def call[T](function: Callable[..., T], *args: Any, delay: float = 0) -> T:
    """`function(*args)` in the worker. It must be importable, and best without Streamlit.

    delay: let other calls pass that come within this many seconds.
    """
    request = pickle.dumps((function, args))
    with turn(worker=True, delay=delay):
        start = time.monotonic()
        result, busy = _exchange(request)
        late = time.monotonic() - start - busy
    if delay == BACKGROUND:  # on a machine that is short of time, leave it to the visitors
        time.sleep(min(max(late, 0) * YIELDING, 1))
    if isinstance(result, Exception):
        raise result
    return cast("T", result)


@cache
def process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(datasets.__file__).parents[1],
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def _exchange(request: bytes, tries: int = 2) -> Any:
    worker = process()
    assert worker.stdin and worker.stdout  # noqa: PT018
    try:
        worker.stdin.write(request)
        worker.stdin.flush()
        return pickle.load(worker.stdout)
    except OSError, EOFError, pickle.UnpicklingError:  # it was killed, perhaps for its memory
        process.cache_clear()
        worker.kill()
        worker.communicate()
        if tries == 1:
            raise
        return _exchange(request, tries - 1)


def _serve_one(replies: BinaryIO) -> None:
    function, args = pickle.load(sys.stdin.buffer)
    start = time.process_time()
    try:
        result = function(*args)
    except Exception as error:
        result = error
    replies.write(pickle.dumps((result, time.process_time() - start)))
    replies.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the server's pipe does
    import_module("scipy.spatial")
    # Not sys.stdout: under PYTHONUNBUFFERED it writes only part of a reply if a signal comes.
    with contextlib.suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb") as pipe:
        while True:
            _serve_one(pipe)
