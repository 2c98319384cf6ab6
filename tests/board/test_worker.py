"""The process that computes lattices."""

import os
import pickle
import subprocess
import sys
import time

import psutil
import pytest

from knn_lab.board.blobs import answers, jobs, worker
from knn_lab.board.blobs.jobs import Job, LatticeJob
from knn_lab.lessons.compute.sheet import sheets_over
from knn_lab.lessons.ties.sheets import voters
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene
from tests.support.harness import ROOT


def test_it_gives_the_bytes_that_the_server_would():
    model = Scene(data="iris", p=3, scale="zscore").model
    args = model, lattice_over(model.points.window), True
    assert worker.call(os.getpid) != os.getpid()
    assert (
        Job(answers.field, args, "in the worker").run() == Job(answers.field, args, "at once").run()
    )


@pytest.mark.parametrize("seconds", [0, 1000])
def test_a_lattice_in_pieces_is_the_lattice_in_one(seconds, monkeypatch):
    calls = []

    def call(function, *args, delay):
        if delay != worker.BACKGROUND:  # another test's look-ahead may still be running
            calls.append(args)
        return function(*args)

    monkeypatch.setattr(jobs, "PIECE_SECONDS", seconds)
    monkeypatch.setattr(worker, "call", call)
    model = Scene("iris", w=1, dties="random").model
    lattice = lattice_over(model.points.window).coarser(2)
    for function, *args in (
        (answers.field, model, lattice, True),
        (answers.sweep, model, lattice, (1, 3), "p", True),
        (sheets_over, lattice.coarser(8), voters, model),
    ):
        assert LatticeJob(function, args).run() == Job(function, args, "at once").run()
    assert (len(calls) == 3) == bool(seconds)
    assert all(thin == 1 for row, thin in calls if row)  # once the pace is known to be slow


def where():
    return {"pid": os.getpid()}


def test_a_pages_own_lookup_stays_in_the_server():
    assert Job(where, (), "in the server").run() == Job(where, (), "at once").run()


def test_a_failure_reaches_its_caller_alone():
    before = worker.call(os.getpid)
    with pytest.raises(ValueError, match="seven"):
        worker.call(int, "seven")
    assert worker.call(os.getpid) == before


def test_a_killed_worker_is_replaced():
    killed = worker.call(os.getpid)
    worker.process().kill()
    assert worker.call(os.getpid) != killed


def test_a_call_that_kills_every_worker_is_given_up():
    with pytest.raises(EOFError):
        worker.call(os._exit, 1)
    assert worker.call(abs, -2) == 2


def test_a_worker_that_is_paused_while_it_answers_still_answers_in_full():
    """Containers often set PYTHONUNBUFFERED, and a pause cuts an unbuffered write short."""
    with subprocess.Popen(
        [sys.executable, "-m", worker.__name__],
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as second:
        second.stdin.write(pickle.dumps((bytes, (2**22,))))
        second.stdin.close()
        second.stdout.peek()  # it has begun, and the rest does not fit in the pipe
        paused = psutil.Process(second.pid)
        paused.suspend()
        while paused.status() != psutil.STATUS_STOPPED:
            time.sleep(0.01)
        paused.resume()
        assert pickle.load(second.stdout)[0] == bytes(2**22)


def test_it_ends_with_a_killed_server():
    code = (
        "from knn_lab.board.blobs.worker import call\n"
        "import os; print(call(os.getpid), flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=ROOT, stdin=pipe, stdout=pipe
    ) as server:
        orphan = psutil.Process(int(server.stdout.readline()))
        server.kill()
    try:
        orphan.wait(10)
    except psutil.TimeoutExpired:
        assert orphan.status() == psutil.STATUS_ZOMBIE  # a container may have nobody to reap it
