"""The lab: the whole KNN workflow, on real data or on the visitor's own file."""

import streamlit as st

from knn_lab.lab import choices, neighbors, pictures, result, source
from knn_lab.lab.compute.problem import Problem
from knn_lab.lab.compute.study import Study
from knn_lab.lab.work import Work
from knn_lab.shell.header import header
from knn_lab.shell.menu import run
from knn_lab.shell.state import open_page
from knn_lab.shell.text import plain

TABS = ("Data", "Features", "Scale and split", "Search", "Score", "Neighbors", "Board")


def show() -> None:
    page = open_page("lab", settings=source.SETTINGS)
    with header(page, presentable=False):
        st.title("Lab", anchor=False, width="content")
        st.caption(source.INVITATION, width="stretch")
    work = source.choose_work(page)

    summary, steps = st.columns([3, 7], gap="medium")
    with summary:
        problem, study = _outcome(work)
        result.notes(work, problem, study)
        if study:
            result.downloads(study)
        st.button(
            "Reset my choices", on_click=work.reset, type="tertiary", icon=":material/replay:"
        )
    with steps:
        _steps(work, problem, study)


def _outcome(work: Work) -> tuple[Problem | None, Study | None]:
    problem = study = None
    with st.container(gap=None):
        try:
            problem = work.problem()
            study = work.study(problem)
        except ValueError as error:
            st.warning(plain(error), icon=":material/info:")
        else:
            result.headline(study)
    return problem, study


def _steps(work: Work, problem: Problem | None, study: Study | None) -> None:
    tabs = st.tabs(TABS, key="lab:tab", on_change="rerun")
    step, tab = next((name, tab) for name, tab in zip(TABS, tabs, strict=True) if tab.open)
    with tab:
        if step == "Data":
            pictures.data_tab(work, study)
        elif step == "Features" and problem:
            choices.features_tab(work, problem, study)
        elif step == "Scale and split":
            choices.split_tab(work, study)
        elif study is None:
            st.caption("This needs a result first.")
        elif step == "Search":
            choices.search_tab(work, study)
        elif step == "Score":
            result.score_tab(study)
        elif step == "Neighbors":
            neighbors.neighbors_tab(work, study)
        else:
            pictures.board_tab(work, study)


if __name__ == "__main__":
    run()
