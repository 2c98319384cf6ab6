"""Taking a quiz: a run of questions that ends on the results."""

from dataclasses import dataclass, field

import streamlit as st

from knn_lab.quiz.questions.tasks import Response
from knn_lab.quiz.sitting import RESULTS, Sitting, leave
from knn_lab.quiz.stop import QuestionStop
from knn_lab.quiz.summary import ResultsStop, open_step
from knn_lab.shell import address
from knn_lab.shell.state import PageState
from knn_lab.shell.stepping import Place, Stop, play


@dataclass(frozen=True)
class _QuizStop(QuestionStop):
    """Its answer is kept with the rest of its quiz's."""

    sitting: Sitting = field(kw_only=True)

    def open(self, fixed: address.Params) -> PageState:
        return open_step(fixed)

    def answer(self, page: PageState) -> Response | None:
        return self.sitting.answer(self.position)

    def keep(self, page: PageState, response: Response | None) -> None:
        self.sitting.keep(self.position, response)


def take(sitting: Sitting) -> None:
    quiz = sitting.quiz
    stops: dict[str, Stop] = {
        sitting.step(n): _QuizStop(kind.since, kind.name, quiz.seed, n, quiz.round, sitting=sitting)
        for n, kind in enumerate(quiz.kinds)
    }

    def lead(place: Place) -> None:
        finished = place.name == RESULTS
        where = "Results" if finished else f"Practice question {place.name} of {len(quiz)}"
        st.progress(sitting.answered / len(quiz), where, width=190)
        with st.container(horizontal=True, width="content", wrap=False):
            back = (place.at - 1,)
            st.button(
                "Back", on_click=sitting.go, args=back, disabled=not place.at, type="tertiary"
            )
            if not (finished or sitting.unanswered):
                st.button("See results", on_click=sitting.go, type="tertiary")
            elif not finished:
                st.button("Leave this quiz", on_click=leave, type="tertiary")

    play("quiz", stops | {RESULTS: ResultsStop(sitting)}, lead, fixed=sitting.link)
