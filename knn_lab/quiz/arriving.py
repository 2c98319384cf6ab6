"""Where a quiz's address leads: to the choice of a quiz, to the offer to resume, or to a step."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from knn_lab.quiz.choices import CHOICES, fresh_seed, length_picker, topic_picker
from knn_lab.quiz.questions.pool import LATEST
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.sitting import IN_VIEW, RESULTS, Sitting, begun, go
from knn_lab.quiz.summary import PRACTICE, open_step
from knn_lab.quiz.taking import take
from knn_lab.shell import address, record
from knn_lab.shell.header import header
from knn_lab.shell.menu import TITLES
from knn_lab.shell.state import open_page


def quiz() -> None:
    visit = address.visit()
    if visit.incoming == {} and not visit.returning:
        visit.incoming = dict(parse_qsl(record.get(IN_VIEW, "")))
    before: address.Params = st.session_state.get("quiz address", {})
    params = before if visit.incoming is None else visit.incoming
    sitting, position, notices = Sitting.read(params)
    st.session_state["quiz address"] = params
    with st.container():  # always there, so that a notice does not remount what follows it
        if notices and sitting:
            st.warning(" ".join(notices), icon=":material/link_off:")
    if not sitting:
        return _choose()
    step = params.get("step")
    switched = before.get("present") != params.get("present")
    if not step and switched and Sitting.read(before)[0] == sitting:
        step = before.get("step", "").replace(RESULTS, "")  # Present and Exit keep the question
    if not step and sitting.answered and not sitting.given:
        return _offer_to_resume(sitting)
    if visit.incoming is not None or not step:
        go(sitting.link | {"step": step or sitting.step(position)})
        st.session_state["quiz address"] = visit.incoming
        record.put(IN_VIEW, urlencode(visit.incoming or {}))
    return take(sitting)


def _choose() -> None:
    page = open_page("quiz", None, CHOICES)
    record.put(IN_VIEW, None)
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
        on_click=lambda: Sitting(Quiz(fresh_seed(), page["topics"], page["n"], LATEST)).go(),
        type="primary",
    )
    if sittings := begun(most=5):
        st.subheader("Your quizzes", anchor=False)
    for sitting in sittings:
        topics = ", ".join(TITLES[topic] for topic in sitting.quiz.topics) or "Mixed topics"
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            _continue(sitting)
            st.markdown(f"{topics}: {sitting.answered} of {len(sitting.quiz)} answered")
    st.caption(PRACTICE)


def _offer_to_resume(sitting: Sitting) -> None:
    def again() -> None:
        sitting.clear()
        sitting.go()

    with header(open_step(sitting.link)):
        st.title(TITLES["quiz"], anchor=False)
    st.markdown(
        f"You have answered {sitting.answered} of this quiz's {len(sitting.quiz)} questions."
    )
    with st.container(horizontal=True):
        _continue(sitting, primary=True)
        st.button("Erase my answers and start again", on_click=again)


def _continue(sitting: Sitting, primary: bool = False) -> None:
    label = "Continue" if sitting.unanswered else "See results"
    st.button(label, sitting.key, on_click=sitting.go, type="primary" if primary else "secondary")
