"""What one visitor has chosen for one table, and the results of those choices."""

from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.problem import Problem, pose
from knn_lab.lab.compute.study import Study, run
from knn_lab.lab.jobs import Job
from knn_lab.scenes.caching import shared_cache

LARGE_CELLS = 200_000

_shared_pose = shared_cache(16)(pose)
_studies = LRUCache[tuple[Problem, Plan], Study](32)
_shared_run = cached(_studies, lambda problem, plan, *_: (problem, plan), Lock())(run)


def bind(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Keyword arguments for a widget whose value lives elsewhere, and so outlasts its tab."""
    key = f"lab:{key}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


class Work:
    def __init__(self, data: Dataset, *, public: bool = False) -> None:
        """public: the table is built in, so that all visitors can share its results."""
        self.data = data
        self._pose = _shared_pose if public else pose
        self._run: Callable[..., Study] = _shared_run if public else run
        self.reset()

    def reset(self) -> None:
        self.plan = Plan(features=())
        self.aim(self.data.suggested_target)

    def aim(self, target: str, regression: bool | None = None) -> None:
        """Predict something else. The split and the scaler stay as they are."""
        self.target = target
        self.regression = (
            self.data.suggests_regression(target) if regression is None else regression
        )
        self.view: dict[str, Any] = {}  # choices that change no result, such as a chart's axes
        self._problem: Problem | None = None
        self._posing: Job[Problem] | None = None
        self._studying: tuple[Plan, Job[Study]] | None = None
        self._latest: Study | None = None

    def change(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)

    def choice(self, name: str) -> dict[str, Any]:
        """Tie a widget to a field of the plan."""
        return bind(name, getattr(self.plan, name), lambda value: self.change(**{name: value}))

    def viewing(self, name: str, default: Any) -> dict[str, Any]:
        """Tie a widget to an entry of `view`."""
        value = self.view.get(name, default)
        return bind(name, value, lambda value: self.view.update({name: value}))

    def problem(self) -> Problem:
        if self._posing is None:
            asked = self.data, self.target, self.regression
            self._posing = Job(lambda _: self._pose(*asked), large=self._large)
        # Asked on every run, so that the progress bars keep their places on the page.
        problem = self._posing.result("Checking the columns")
        if problem is not self._problem:
            self._problem = problem
            self.change(features=problem.features, keep_best=None, rules=None)
        return problem

    def study(self, problem: Problem) -> Study:
        plan, earlier = self.plan, self._latest
        if self._studying is None or self._studying[0] != plan or self._studying[1].abandoned:
            if self._studying:
                self._studying[1].abandon()
            job = Job(lambda report: self._run(problem, plan, report, earlier), large=self._large)
            self._studying = plan, job
        self._latest = self._studying[1].result("Searching and scoring")
        return self._latest

    @property
    def _large(self) -> bool:
        return bool(self.data.table.size > LARGE_CELLS)
