"""The line in which runs wait, and the rehearsal that gives way to them."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from types import SimpleNamespace

import pytest

from knn_lab.scenes.turns import turn
from knn_lab.shell import runs, warmup


@pytest.fixture
def hall(monkeypatch):
    """Runs on threads, and an event loop that goes round only when it is told to."""
    loop, started = asyncio.new_event_loop(), []
    monkeypatch.setattr(runs, "event_loop", lambda: loop)
    monkeypatch.setattr(runs, "_line", threading.Lock())

    def run(name, arriving):
        runs.begin_run(arriving)
        started.append(name)

    def ask(name, arriving=False):
        pool.submit(run, name, arriving)
        time.sleep(0.1)

    def go_round(times):
        for _ in range(times):
            loop.call_soon(loop.stop)
            pool.submit(loop.run_forever).result()  # Playwright's loop may own this thread
        time.sleep(0.1)

    with closing(loop), ThreadPoolExecutor(20) as pool:
        yield SimpleNamespace(ask=ask, go_round=go_round, started=started)
        while runs._line.locked():
            go_round(runs.MESSAGES + 1)


def test_a_lone_run_starts_at_once_and_the_next_when_an_answer_could_have_been_sent(hall):
    hall.ask("first")
    hall.ask("second")
    hall.go_round(runs.MESSAGES)
    assert hall.started == ["first"]
    hall.go_round(1)
    assert hall.started == ["first", "second"]


def test_a_hall_that_arrives_takes_one_place_in_the_line(hall):
    for _ in range(6):
        hall.ask("new", arriving=True)
    hall.ask("at work")
    for _ in range(2):
        hall.go_round(runs.MESSAGES + 1)
    assert hall.started == ["new", "new", "at work"]


def test_a_visitor_interrupts_the_rehearsal_which_then_misses_nothing(monkeypatch):
    monkeypatch.setattr(warmup, "QUIET_SECONDS", 0.2)
    done, came = [], []

    def step():
        if not came:
            came.append(time.monotonic())
            warmup.note_a_run()
        with turn():
            done.append(time.monotonic())

    copy_context().run(warmup.in_quiet_moments, [step, step])
    assert len(done) == 2
    assert done[0] >= came[0] + 0.2
