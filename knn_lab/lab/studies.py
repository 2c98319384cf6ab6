"""The study for a visitor's choices: started once, and shared if the table is built in."""

from dataclasses import dataclass
from threading import Lock

import streamlit as st
from cachetools import LRUCache

from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.predicting import Progress
from knn_lab.lab.compute.study import Study, run, working_megabytes
from knn_lab.lab.tasks import Task

_shared = LRUCache[tuple[Dataset, Plan], Study](32)
_shared_lock = Lock()


@dataclass
class _Current:
    tables: tuple[Dataset, Dataset | None]
    plan: Plan | None = None
    task: Task[Study] | None = None
    latest: Study | None = None


def study_for(data: Dataset, plan: Plan, test_file: Dataset | None, *, public: bool) -> Study:
    """It waits with a progress bar. A ValueError says why there is no result."""
    now: _Current | None = st.session_state.get("lab:study")
    if now and now.task and (now.tables, now.plan) != ((data, test_file), plan):
        now.task.abandon()
        now.task = None
    if now is None or now.tables != (data, test_file):
        now = st.session_state["lab:study"] = _Current((data, test_file))
    public, earlier = public and test_file is None, now.latest

    def shared() -> Study | None:
        with _shared_lock:
            return _shared.get((data, plan)) if public else None

    def work(progress: Progress) -> Study:
        # Another visitor may have finished the same study while this one waited in line.
        study = shared() or run(data, plan, test_file and test_file.table, progress, earlier)
        if public:
            with _shared_lock:
                _shared[data, plan] = study
        return study

    if not (study := shared()):
        if now.task is None or now.task.abandoned:
            now.plan, now.task = plan, Task(work, working_megabytes(data))
        study = now.task.result("Checking the columns and trying every setting")
    now.latest = study
    return study
