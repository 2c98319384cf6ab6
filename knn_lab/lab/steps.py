"""The four steps, with the scores below them."""

import streamlit as st

from knn_lab.lab import settings, step_columns, step_settings, step_split, step_test
from knn_lab.lab.analysis import analyze
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.score_bar import score_bar
from knn_lab.lab.settings import STEPS
from knn_lab.lab.widgets import bind
from knn_lab.shell import address
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.text import plain

_TABLE = "data", "file", "sheet", "step"  # what a reset leaves alone


def open_lab() -> PageState:
    """Back and Forward change the step, and leave every choice as it is."""
    here = address.visit()
    returning = here.incoming if here.returning else None
    if returning is not None and (page := address.kept("pages", dict[str, PageState]()).get("lab")):
        step = returning.get("step")
        page.set(step=step if step in STEPS else settings.DEFAULTS["step"])
    return open_page("lab", settings=settings.SETTINGS)


def four_steps(page: PageState, data: Dataset) -> None:
    with st.bottom, st.container(gap=None):  # a progress bar here moves nothing on the page
        analysis = analyze(page, data)
    score_bar(analysis)
    with st.container():
        if analysis.failure:
            st.warning(plain(analysis.failure), icon=":material/info:")

    names = {title: name for name, title in STEPS.items()}
    chosen = bind("step", STEPS[page["step"]], lambda title: page.set(step=names[title]))
    tabs = dict(zip(STEPS, st.tabs(list(names), **chosen), strict=True))
    with tabs[page["step"]]:
        if page["step"] == "columns":
            step_columns.show(analysis)
        elif page["step"] == "split":
            step_split.show(analysis)
        elif analysis.study is None:
            st.caption("This step needs a score first. See the message above.")
        elif page["step"] == "settings":
            step_settings.show(analysis, analysis.study)
        else:
            step_test.show(analysis, analysis.study)
    reset = page.setter(**settings.defaults(*settings.DEFAULTS.keys() - _TABLE))
    st.button("Reset my choices", on_click=reset, type="tertiary", icon=":material/replay:")
