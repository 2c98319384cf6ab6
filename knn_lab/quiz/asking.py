"""One question: its picture, the way to answer it, and the feedback."""

from functools import partial

import streamlit as st

from knn_lab.quiz.pictures import handed_in, show_hand_board, show_picture
from knn_lab.quiz.questions.question import Feedback, Question, Table
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number, OnBoard
from knn_lab.quiz.sitting import Sitting
from knn_lab.shell.menu import TITLES, page_link
from knn_lab.shell.text import plain


def collect(sitting: Sitting) -> None:
    """Take the answer that the board has handed in, if it has."""
    try:
        if (response := handed_in(sitting.quiz.question(sitting.position))) is not None:
            sitting.answer(response)
            sitting.page.save()
    except NoAttempt as problem:
        sitting.complaint = str(problem)


def show_question(sitting: Sitting) -> None:
    question = sitting.quiz.question(sitting.position)
    task, picture = question.task, question.picture
    feedback = sitting.results.feedback(sitting.position) if sitting.answered else None
    st.container(key="heading").header(plain(question.prompt), anchor=False)
    if feedback:
        picture = feedback.working.picture or picture
    elif isinstance(task, OnBoard) and picture:
        show_hand_board(picture, task, sitting.complaint)
        return

    if picture and picture.maps:
        with st.container():
            show_picture(picture, "maps")
        words = st.container()
    elif picture or question.table:
        exhibit, words = st.columns((11, 9), gap="small")
        with exhibit:
            if picture:
                show_picture(picture, "column")
            else:
                st.markdown(_markdown(question.table))
    else:
        words = st.container(width="stretch" if sitting.page["present"] else 760)
    with words:
        if feedback:
            with st.container(key="feedback"):
                _feedback(sitting, question, feedback)
        elif not isinstance(task, OnBoard):
            _form(sitting, task, across=bool(picture and picture.maps))


def _form(sitting: Sitting, task: Choice | Number, across: bool) -> None:
    """A form, so that choosing and typing cost the server nothing."""
    quiz = sitting.quiz
    key = f"quiz:{quiz.seed}:{quiz.round}:{sitting.position}:{quiz.kinds[sitting.position].name}"

    def check() -> None:
        entry = st.session_state.get(key)
        try:
            if isinstance(task, Number):
                sitting.answer(task.read(entry or ""))
            else:
                sitting.answer(() if entry is None else (entry,))
        except NoAttempt as problem:
            sitting.complain(problem)

    with st.form(f"{key}:form", border=False):
        if isinstance(task, Number):
            st.text_input(task.wanted, key=key, autocomplete="off", width=420)
        else:
            st.radio(
                "Your answer",
                range(len(task.options)),
                index=None,
                format_func=lambda i: plain(task.options[i]),
                key=key,
                horizontal=across,
                label_visibility="collapsed",
                width="stretch",
            )
        st.form_submit_button("Check", on_click=check, type="primary", key=f"{key}:check")
    if sitting.complaint:
        st.info(plain(sitting.complaint))


def _feedback(sitting: Sitting, question: Question, feedback: Feedback) -> None:
    position, task = sitting.position, question.task
    response, key = sitting.results.answers[position], plain(task.say(task.key))
    if feedback.right:
        st.markdown(f":green-badge[:material/check: Right] **{plain(task.say(response))}**")
    else:
        if response:
            with st.container(border=not sitting.page["present"], gap="xsmall"):
                st.markdown(f":orange-badge[Not quite] {plain(task.say(response))}")
                st.markdown(plain(feedback.mistake))
        lead = "One right answer" if question.has_many_answers else "The answer"
        st.markdown(f"**{lead}: {key}**")
    st.markdown(plain(feedback.working.text))
    if sitting.page["present"]:
        return
    kind, done = sitting.quiz.kinds[position], len(sitting.results.answers) == len(sitting.quiz)
    with st.container(horizontal=True, vertical_alignment="center", key=f"fresh-next-{position}"):
        onward = partial(sitting.go, len(sitting.quiz) if done else position + 1)
        st.button(
            "See results" if done else "Next", f"next:{position}", on_click=onward, type="primary"
        )
        label = f"See it in the lesson: {TITLES[kind.topic]}"
        page_link(kind.topic, label, {"step": kind.step}, icon=":material/school:")


def _markdown(table: Table) -> str:
    """`st.table` would import pandas."""
    head, *rows = ([plain(cell) for cell in row] for row in table)
    rule = [":--", *["--:"] * (len(head) - 1)]
    body = ([f"**{name}**", *cells] for name, *cells in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
