"""One visitor's table, choices and result, as the four steps see them in one run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from datasets.builtin import REAL
from knn_lab.lab import saved
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.looks import Look, with_look
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.problem import task_of
from knn_lab.lab.compute.study import Study
from knn_lab.lab.settings import OWN, plan_of, position
from knn_lab.lab.source import files
from knn_lab.lab.studies import study_for
from knn_lab.lab.widgets import bind
from knn_lab.shell.state import PageState

LOST_TEST_FILE = (
    "The server does not have your test file, so there is no score. In step 2, send it again or "
    "stop using it. Your choices are kept."
)


@dataclass(frozen=True)
class Analysis:
    page: PageState
    data: Dataset
    plan: Plan
    study: Study | None
    failure: str  # why there is no study
    looks: list[Look]  # empty while the test set is sealed
    look: Look | None  # the one that is on view

    @property
    def title(self) -> str:
        upload = files().in_use(self.page)
        return upload.file.name if upload else REAL[self.page["data"]].title

    @property
    def view(self) -> dict[str, Any]:
        """Choices that change no result, such as a chart's axes. Another table starts afresh."""
        key = saved.table_key(self.page.values), self.page["header"]
        if st.session_state.get("lab:view", (None,))[0] != key:
            st.session_state["lab:view"] = key, {}
        found: dict[str, Any] = st.session_state["lab:view"][1]
        return found

    def viewing(self, name: str, default: Any) -> dict[str, Any]:
        """Tie a widget to an entry of `view`."""
        view = self.view
        return bind(name, view.get(name, default), lambda value: view.update({name: value}))

    def opener(self) -> Callable[[], None]:
        """For the button that opens the test set."""
        page, data = self.page, self.data

        def open_test_set() -> None:
            # The next run takes the look, with any choice that came along with the click.
            st.session_state["lab:opening"] = _test_set(page, data)
            page.set(step="test")

        return open_test_set


def analyze(page: PageState, data: Dataset) -> Analysis:
    plan, mine = plan_of(page.values, data), files()
    test_file, test_set = mine.test_file_in_use(page), _test_set(page, data)
    looks, look = saved.looks_at(test_set), None
    if page["testfile"] and not test_file:
        return Analysis(page, data, plan, None, LOST_TEST_FILE, looks, None)
    try:
        study = study_for(
            data, plan, test_file.data if test_file else None, public=page["data"] != OWN
        )
    except ValueError as error:
        return Analysis(page, data, plan, None, str(error), looks, None)
    mine.gave_result |= page["data"] == OWN
    if st.session_state.pop("lab:opening", None) == test_set or looks:
        looks, look = with_look(looks, study)
        saved.keep_looks(test_set, looks)
    return Analysis(page, data, plan, study, "", looks, look)


def _test_set(page: PageState, data: Dataset) -> str:
    """Another seed or share draws from the same rows, so it does not seal the test set again."""
    target, regression = task_of(data, plan_of(page.values, data))
    task = "regression" if regression else "classification"
    return f"{saved.table_key(page.values)}/{position(data, target)}/{task}/{page['testfile']}"
