"""The quiz: choose topics, answer, see the working, practice what was missed."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from knn_lab.quiz.asking import collect, show_question
from knn_lab.quiz.choices import length_picker, topic_picker
from knn_lab.quiz.questions.pool import LATEST
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.sitting import Sitting, begin, fresh_seed, leave, open_quiz, sitting_of
from knn_lab.quiz.summary import show_summary
from knn_lab.shell.attention import attend_to
from knn_lab.shell.header import header
from knn_lab.shell.menu import TITLES, run
from knn_lab.shell.state import PageState

PRACTICE = (
    "This is practice, not an exam. There are no accounts, and your answers are kept in this "
    "page's address, not on the server."
)
_STYLE = (Path(__file__).parent.parent / "knn_lab" / "quiz" / "quiz.css").read_text("utf-8")


def show() -> None:
    page = open_quiz()
    st.html(f"<style>{_STYLE}</style>")
    sitting = sitting_of(page)
    if sitting is None:
        _start(page)
        return
    finished = sitting.position == len(sitting.quiz)
    if not (finished or sitting.answered):
        collect(sitting)
    with header(page):
        _progress(sitting, finished)
    if finished:
        show_summary(sitting)
    else:
        show_question(sitting)
    if not page["present"]:
        _footer(sitting, finished)


def _start(page: PageState) -> None:
    with header(page):
        st.title(TITLES["quiz"], anchor=False)
    st.markdown(
        "Predict, measure and drag. Every answer is followed by its working, and the questions "
        "are made afresh each time."
    )
    topic_picker(page)
    length_picker(page)
    st.button(
        "Start",
        on_click=lambda: begin(page, Quiz(fresh_seed(), page["topics"], page["n"], LATEST)),
        type="primary",
    )
    st.caption(PRACTICE)


def _footer(sitting: Sitting, finished: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if finished or not sitting.position:
            st.caption(PRACTICE, width="content")
        if not finished:
            key = f"fresh-leave-{sitting.position}-{sitting.answered}"
            st.button("Leave this quiz", key, on_click=leave, args=(sitting.page,), type="tertiary")
        if sitting.answered:
            attend_to("feedback", sitting.position, delay=250)
        else:
            attend_to("heading", sitting.position)


def _progress(sitting: Sitting, finished: bool) -> None:
    """With Back and Skip, which in presenter mode are a clicker's Page Up and Page Down."""
    at, length, present = sitting.position, len(sitting.quiz), sitting.page["present"]
    where = "Results" if finished else f"Practice question {at + 1} of {length}"
    if present:
        st.markdown(where, width="stretch")
    else:
        done = len(sitting.results.answers) / length
        st.progress(done, where, width=220)
    with st.container(horizontal=True, width="content", wrap=False):
        st.button(
            "Back",
            on_click=sitting.go,
            args=(at - 1,),
            disabled=not at,
            type="tertiary",
            shortcut="PageUp" if present else None,
        )
        look: dict[str, Any] = {"type": "tertiary", "shortcut": "PageDown" if present else None}
        if not (finished or sitting.answered):
            st.button(
                "Reveal" if present else "Skip", f"fresh-skip-{at}", on_click=sitting.skip, **look
            )
        elif present and not finished:
            st.button("Next", f"fresh-{at}", on_click=partial(sitting.go, at + 1), **look)


if __name__ == "__main__":
    run()
