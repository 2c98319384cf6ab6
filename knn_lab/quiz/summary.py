"""The end of a quiz: the score by topic, and what to do next."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from knn_lab.quiz.sitting import Sitting, go, leave
from knn_lab.shell import address
from knn_lab.shell.menu import TITLES, page_link
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.text import plain

PRACTICE = (
    "This is practice, not an exam. There are no accounts, and your answers are kept in this "
    "browser, not on the server."
)


def open_step(fixed: address.Params) -> PageState:
    """A shared link leads to the start of the quiz, without anyone's answers."""
    page = open_page("quiz/step", fixed=fixed)
    page.personal = {"a", "step"}
    return page


@dataclass(frozen=True)
class ResultsStop:
    sitting: Sitting
    key: str = "quiz/results"
    title: str = "Results"

    def open(self, fixed: address.Params) -> PageState:
        return open_step(fixed)

    def question(self, page: PageState) -> str:
        results = self.sitting.results
        if page["present"] and not any(results.answers):
            return "That was the last question"
        return f"You got {sum(results.right)} of {len(results.right)} right"

    def forward(self, page: PageState) -> None: ...

    def backward(self, page: PageState) -> None: ...

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        results = self.sitting.results
        if not page["present"]:
            st.container(key="asked").header(self.question(page), anchor=False)
        elif not any(results.answers):
            st.button("New quiz", on_click=leave)
            return
        scores, review = st.columns(2, gap="large")
        with scores:
            for topic, (right, asked) in results.by_topic().items():
                st.progress(right / asked, f"{TITLES[topic]}: {right} of {asked}")
        with review:
            self._what_next(page["present"])
        if not page["present"]:
            st.caption(PRACTICE)

    def _what_next(self, present: bool) -> None:
        quiz, results = self.sitting.quiz, self.sitting.results
        with st.container(horizontal=True):
            if results.missed:
                again = Sitting(quiz.practice(results.missed))
                st.button("Practice what I missed", on_click=go, args=(again.link,), type="primary")
            st.button("New quiz", on_click=leave)
            st.download_button(
                "Download results",
                lambda: results.csv(TITLES),
                "knn-quiz-results.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        if present:
            return
        if not results.missed:
            page_link("lab", "Now try KNN on your own data", icon=":material/arrow_forward:")
        for position in results.missed:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(f"Review {position + 1}", on_click=self.sitting.go, args=(position,))
                st.caption(plain(quiz.question(position).prompt))
