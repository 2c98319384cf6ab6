"""One student's way through one quiz. The address holds it, so the server need not."""

import secrets
from dataclasses import dataclass

import streamlit as st

from knn_lab.quiz.questions.link import PROGRESS_SETTINGS, QUIZ_SETTINGS, quiz_of, values_of
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.results import Results, graded
from knn_lab.quiz.questions.tasks import NoAttempt, Response
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.state import PageState, open_page

_FURTHEST = "quiz:furthest"


def open_quiz() -> PageState:
    page = open_page("quiz", None, (*QUIZ_SETTINGS, *PROGRESS_SETTINGS))
    page.personal = {setting.name for setting in PROGRESS_SETTINGS}
    return page


def fresh_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


def begin(page: PageState, quiz: Quiz) -> None:
    st.session_state.pop(_FURTHEST, None)
    page.set(**values_of(quiz), a=(), q=1)


def leave(page: PageState) -> None:
    """Back to the choice of topics and length."""
    page.set(seed=None, v=None, redo=(), round=0, a=(), q=1)


@dataclass
class Sitting:
    page: PageState
    results: Results
    complaint: str = ""  # about an entry that could not be graded

    @property
    def quiz(self) -> Quiz:
        return self.results.quiz

    @property
    def position(self) -> int:
        """Of the question in view; the quiz's length for the results. None can be jumped."""
        return min(int(self.page["q"]) - 1, len(self.results.answers))

    @property
    def answered(self) -> bool:
        return self.position < len(self.results.answers)

    def go(self, position: int) -> None:
        self.page.set(a=self.results.answers, q=position + 1)

    def skip(self) -> None:
        self._keep(())

    def answer(self, response: Response) -> None:
        """Raises `NoAttempt` for a response that cannot be graded."""
        self.quiz.question(self.position).task.mistake(response)
        self._keep(response)

    def _keep(self, response: Response) -> None:
        if not self.answered:  # a second click finds it answered
            position = self.position
            self.results = self.results.with_answer(response)
            st.session_state[_FURTHEST] = self.results
            self.go(position)

    def complain(self, problem: NoAttempt) -> None:
        st.session_state["quiz:complaint"] = self.complaint = str(problem)


def sitting_of(page: PageState) -> Sitting | None:
    """None until a quiz is chosen."""
    quiz = quiz_of(page.values)
    if quiz is None:
        return None
    given, notices = page["a"], st.container()  # always there, so that nothing below remounts
    # The browser's Back button leads to an address with fewer answers, and must not lose the rest.
    results: Results | None = st.session_state.get(_FURTHEST)
    if not (results and results.quiz == quiz and results.answers[: len(given)] == given):
        results = st.session_state[_FURTHEST] = graded(quiz, given)
        if len(results.answers) < len(given):
            notices.warning(
                "Some of the link's answers do not fit this quiz, so they are left out."
            )
            page.set(a=results.answers)
    return Sitting(page, results, st.session_state.pop("quiz:complaint", ""))
