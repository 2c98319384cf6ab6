"""What a server and its worker take from the machine, and a smaller machine for them."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil

from knn_lab.shell.warmup import QUIET_SECONDS


def _family(pid: int) -> list[psutil.Process]:
    server = psutil.Process(pid)
    return [server, *server.children()]


def megabytes(pid: int) -> float:
    """Resident memory, with what the two processes share counted twice."""
    return float(sum(each.memory_info().rss for each in _family(pid)) / 1e6)


def cpu_seconds(pid: int) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in _family(pid)))


def wait_until_idle(pid: int) -> None:
    """Until the server does next to nothing, so it has rehearsed the lessons."""
    used = -1.0
    while (now := cpu_seconds(pid)) > used + 0.1:
        used = now
        time.sleep(QUIET_SECONDS + 1)


@contextmanager
def _repeating(step: Callable[[], object]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(0.05):
            step()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def peak_memory(pid: int) -> Iterator[list[float]]:
    """Yields a list that fills with samples of `megabytes`."""
    samples, family = [megabytes(pid)], _family(pid)
    with _repeating(lambda: samples.append(sum(p.memory_info().rss for p in family) / 1e6)):
        yield samples


@contextmanager
def half_a_core(pid: int) -> Iterator[None]:
    """One core for 50 ms in every 100, much as a container's quota gives it. Linux only."""
    family = _family(pid)
    core = [family[0].cpu_affinity()[-1]]
    for thread in (thread for each in family for thread in each.threads()):
        psutil.Process(thread.id).cpu_affinity(core)

    def pause() -> None:
        for each in family:
            each.suspend()
        time.sleep(0.05)
        for each in family:
            each.resume()

    with _repeating(pause):
        yield
