import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from knn_lab.scenes import turns
from knn_lab.scenes.turns import turn


@pytest.fixture
def ask(monkeypatch):
    """Ask for a turn on a thread, and return once it has run or has been told its place."""
    monkeypatch.setattr(turns, "LOOK_SECONDS", 0.01)
    order, places = [], {}

    def work(name, settled, options):
        def waiting(place):
            places[name] = place
            settled.set()

        with turn(waiting=waiting, **options):
            order.append(name)
        settled.set()

    def ask(name, **options):
        future = pool.submit(work, name, settled := threading.Event(), options)
        assert settled.wait(30)
        return future

    ask.order, ask.places = order, places
    with ThreadPoolExecutor(8) as pool:
        yield ask


def test_small_work_passes_large_work_that_waits_for_memory(ask, monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 0)
    with turn(90):
        huge = ask("huge", megabytes=500)
        big = ask("big", megabytes=100)
        ask("small", megabytes=5).result()
        ask("fits", megabytes=30).result()
        assert ask.order == ["small", "fits"]
        while ask.places["huge"] != 2:
            time.sleep(0.01)
        assert ask.places["big"] == 1
    huge.result(), big.result()
    assert ask.order[2:] == ["big", "huge"]


def test_quick_work_runs_one_at_a_time(ask, monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 1000)
    with turn(1):
        second = ask("second", megabytes=1)
        assert not ask.order
    second.result()


def test_the_worker_takes_one_at_a_time_and_delayed_work_last(ask, monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 0)
    with turn(worker=True):
        asked = [ask("sweep", worker=True, delay=600), ask("picture", worker=True)]
        assert not ask.order
    for each in asked:
        each.result()
    assert ask.order == ["picture", "sweep"]


def test_only_visitors_who_queue_for_the_worker_make_a_crowd_and_it_passes(ask):
    with turn(worker=True):
        for _ in range(turns.CROWD):
            ask("sweep", worker=True, delay=math.inf)
        for _ in range(turns.CROWD - 2):
            ask("picture", worker=True)
        assert not turns.is_crowded()
        last = ask("picture", worker=True)
    last.result()
    assert turns.is_crowded()
    turns._crowded_at -= turns.CROWD_SECONDS
    assert not turns.is_crowded()


def test_the_server_is_behind_after_many_long_waits_but_not_after_one_and_it_passes():
    for seconds in [0.01] * 100 + [60]:
        turns.note_wait(seconds)
    assert not turns.is_behind()
    for _ in range(10):
        turns.note_wait(0.3)
    assert turns.is_behind()
    assert turns.is_crowded()
    turns._behind_at -= turns.CROWD_SECONDS
    assert not turns.is_crowded()


def test_only_a_visitors_wait_for_the_worker_counts_towards_being_behind(ask, monkeypatch):
    monkeypatch.setattr(turns, "note_wait", (waits := []).append)
    with turn(worker=True, delay=1):
        asked = [ask("sweep", worker=True, delay=math.inf), ask("picture", worker=True)]
    for each in asked:
        each.result()
    [seconds] = waits
    assert seconds >= turns.LOOK_SECONDS


def test_work_that_nobody_wants_leaves_the_line(ask):
    def gone():
        raise InterruptedError

    with turn(worker=True), ExitStack() as stack:
        stack.enter_context(turns.check_wanted.set(gone))
        with pytest.raises(InterruptedError):
            stack.enter_context(turn(worker=True))
    ask("next", worker=True).result()
    assert ask.order == ["next"]


def test_a_turn_inside_a_turn_does_not_wait_for_itself():
    with turn(500), turn(500, waiting=pytest.fail):
        assert len(turns._turns) == 1
