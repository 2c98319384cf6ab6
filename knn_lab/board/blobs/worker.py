"""A second process for lattices, which takes one call at a time, first come, first served.

In a thread, each of a lattice's hundreds of NumPy calls would queue for the interpreter behind a
class's reruns. It is a bare pipe because a process pool's workers outlive a killed server, and the
standard library's would run app.py again.
"""

import contextlib
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import datasets

_LINE = ThreadPoolExecutor(1, "lattices")
_WAITING: set[Future[Any]] = set()


def call[T](function: Callable[..., T], *args: Any) -> T:
    """`function(*args)` in the worker. It must be importable, and best without Streamlit."""
    turn = _LINE.submit(_exchange, pickle.dumps((function, args)))
    _WAITING.add(turn)
    turn.add_done_callback(_WAITING.discard)
    result: T | Exception = turn.result()
    if isinstance(result, Exception):
        raise result
    return result


def is_busy() -> bool:
    return len(_WAITING) > 0


@cache
def process() -> subprocess.Popen[bytes]:
    # It starts beside app.py, since an installed app keeps `datasets` there and out of the path.
    root, pipe = Path(datasets.__file__).parents[1], subprocess.PIPE
    return subprocess.Popen([sys.executable, "-m", __name__], cwd=root, stdin=pipe, stdout=pipe)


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


def _serve_one() -> None:
    function, args = pickle.load(sys.stdin.buffer)
    try:
        result = function(*args)
    except Exception as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the server's pipe does
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            _serve_one()
