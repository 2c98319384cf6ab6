"""The line in which runs wait, and the rehearsal that gives way to them."""

import asyncio
import time
from contextvars import copy_context

import pytest

from knn_lab.scenes.turns import turn
from knn_lab.shell import runs, warmup


@pytest.fixture
def admitted(monkeypatch):
    """For runs asked for at once, how many messages had been sent when each one started."""
    monkeypatch.setattr(runs, "_line", asyncio.Lock())
    monkeypatch.setattr(runs, "_door", asyncio.Lock())

    async def serve(arriving):
        sent = 0

        async def run(is_new):
            await runs._let_messages_pass(is_new)
            return sent

        started = asyncio.gather(*map(run, arriving))
        while not started.done():  # as Streamlit does
            sent += 1
            await asyncio.sleep(0)
        return started.result()

    return lambda *arriving: asyncio.run(serve(arriving))


def test_each_run_lets_its_own_share_of_waiting_messages_go_first(admitted):
    for place, sent in enumerate(admitted(*[False] * 5), 1):
        assert place * runs.MESSAGES <= sent < (place + 1) * runs.MESSAGES


def test_a_hall_that_arrives_takes_one_place_in_the_line(admitted):
    *hall, working = admitted(*[True] * 50, False)
    assert hall[0] < working < hall[1]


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
