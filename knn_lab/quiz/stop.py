"""One quiz question as a stop in a run: answer it, then read the feedback."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from knn_lab.quiz.asking import ask, show_feedback
from knn_lab.quiz.draft import Draft, draft_of
from knn_lab.quiz.questions.link import ANSWER
from knn_lab.quiz.questions.pool import KINDS, question_of
from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.tasks import NoAttempt, Response
from knn_lab.shell import address, record
from knn_lab.shell.attention import attend_to
from knn_lab.shell.clicker import Action
from knn_lab.shell.menu import TITLES
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.stepping import mark_done
from knn_lab.shell.text import plain


@dataclass(frozen=True)
class QuestionStop:
    version: int  # of the pool
    kind: str
    seed: int
    position: int = 0  # in the quiz that dealt it
    round: int = 0

    def __post_init__(self) -> None:
        if KINDS[self.kind].since > self.version:
            raise KeyError(self.kind)

    @property
    def key(self) -> str:
        return f"question/{self.kind}/{self.seed}/{self.position}/{self.round}"

    @property
    def title(self) -> str:
        return f"Question: {TITLES[KINDS[self.kind].topic]}"

    @property
    def asked(self) -> Question:
        return question_of(self.kind, self.seed, self.position, self.round)

    def open(self, fixed: address.Params) -> PageState:
        page = open_page(self.key, None, [ANSWER], fixed=fixed)
        page.asks, page.personal = True, {"answer", "reveal"}
        return page

    def answer(self, page: PageState) -> Response | None:
        """None until the question is answered, and empty if it was skipped."""
        if not page["reveal"]:
            return None
        with suppress(NoAttempt):  # anyone can edit an address
            self.asked.grade(page["answer"])
            return tuple(page["answer"])
        return ()

    def was_right(self) -> bool:
        """Whether the visitor has answered it correctly."""
        return bool(record.get(f"right:{self.key}", False))

    def keep(self, page: PageState, response: Response | None) -> None:
        page.set(answer=response or (), reveal=response is not None)

    def question(self, page: PageState) -> str:
        return self.asked.prompt

    def forward(self, page: PageState) -> Action | None:
        return (lambda: self._settle(page, ())) if self.answer(page) is None else None

    def backward(self, page: PageState) -> Action | None:
        return None if self.answer(page) is None else lambda: self.keep(page, None)

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        question, response = self.asked, self.answer(page)

        def check(draft: Draft) -> None:
            question.task.mistake(entered := draft.response())  # raises if it cannot be graded
            self._settle(page, entered)

        if not page["present"]:
            with st.container(horizontal=True, wrap=False, key="asked"):
                st.header(plain(question.prompt), anchor=False)
                if response is None:
                    key = f"once-skip-{self.key}"
                    st.button("Skip", key, on_click=self._settle, args=(page, ()), type="tertiary")
        if response is None:
            ask(draft_of(self.key, question), "Check", check)
        else:
            show_feedback(KINDS[self.kind], question, response, next_button)
            if not page["present"]:
                attend_to("feedback", self.position, delay=250)

    def _settle(self, page: PageState, response: Response) -> None:
        if self.answer(page) is None:  # a second click finds it answered
            self.keep(page, response)
            draft_of(self.key, self.asked).discard()
            mark_done(self.key)
            record.put(f"right:{self.key}", self.asked.grade(response).right or None)
