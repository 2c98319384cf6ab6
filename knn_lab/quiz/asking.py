"""A question on the screen: with the means to answer it, or with its feedback."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from knn_lab.quiz.draft import MAX_TYPED, Draft
from knn_lab.quiz.pictures import show_hand_board, show_picture
from knn_lab.quiz.questions.pool import Kind
from knn_lab.quiz.questions.question import Picture, Question, Table
from knn_lab.quiz.questions.tasks import Choice, Number, OnBoard, Response
from knn_lab.shell.address import presenting, visit
from knn_lab.shell.menu import TITLES, page_link
from knn_lab.shell.text import plain

_STYLE = f"<style>{Path(__file__).with_name('quiz.css').read_text('utf-8')}</style>"
# A form would do this, but it keeps what is typed from the server until its button is pressed.
_ENTER_PRESSES = """<script>document.onkeydown = ({ key, target }) => {
  const entry = key === "Enter" && target.matches("input") && target.closest(".st-key-entry");
  if (entry) setTimeout(() => entry.querySelector(".stButton button").click());
}</script>"""


def ask(draft: Draft, button: str, on_press: Callable[[Draft], object]) -> None:
    """Take an answer, and send the browser nothing that tells whether it is right.

    on_press: a callback for the button. If it raises `NoAttempt`, the message is shown.
    """
    question, draft.on_press = draft.question, on_press
    if not isinstance(task := question.task, OnBoard):
        with _beside(question.picture, question.table), st.container(key="entry"):
            _entry(draft, task, button)
    elif question.picture:
        show_hand_board(question.picture, task, draft, button)


def show_feedback(
    kind: Kind,
    question: Question,
    response: Response,
    next_button: Callable[[], None],
    why_not: str = "",
) -> None:
    """An empty response was a skip, or else `why_not` says why it earned nothing."""
    feedback, task = question.grade(response), question.task
    picture = feedback.working.picture or question.picture
    with _beside(picture, question.table), st.container(key="feedback"):
        if feedback.right:
            st.markdown(f":green-badge[:material/check: Right] **{plain(task.say(response))}**")
        else:
            if response:
                with st.container(border=not presenting(), gap="xsmall"):
                    st.markdown(f":orange-badge[Not quite] {plain(task.say(response))}")
                    st.markdown(plain(feedback.mistake))
            elif why_not:
                st.markdown(f":orange-badge[No points] {plain(why_not)}")
            lead = "One possible answer" if question.has_many_answers else "The answer"
            st.markdown(f"**{lead}: {plain(task.say(task.key))}**")
        st.markdown(plain(feedback.working.text))
        if not presenting():
            label = f"See it in the lesson: {TITLES[kind.topic]}"
            page_link(kind.topic, label, {"step": kind.step}, icon=":material/school:")
            next_button()


def _beside(picture: Picture | None, table: Table) -> DeltaGenerator:
    """Show what the question is about, and return the place for its words."""
    st.html(_STYLE)
    if picture and picture.maps:
        with st.container():
            show_picture(picture)
        return st.container()
    if not (picture or table):
        return st.container(width="stretch" if presenting() else 760)
    exhibit, words = st.columns((11, 9), gap="small")
    with exhibit:
        if picture:
            show_picture(picture)
        else:
            st.container(key="exhibit").markdown(markdown_table(table))
    return words


def _entry(draft: Draft, task: Choice | Number, button: str) -> None:
    name = "typed" if isinstance(task, Number) else "chosen"
    key = f"{draft.key}:{presenting()}"
    # A connection that drops during a run empties the widget, so fill it in. In answer to the
    # widget's own change, that could undo a newer one on a slow network.
    if st.session_state.get("entered in run") != visit().runs and draft.entries:
        st.session_state[key] = draft[name]

    def keep() -> None:
        if (entered := st.session_state.get(key)) is not None:
            st.session_state["entered in run"] = visit().runs + 1  # a callback comes before its run
            draft.set(**{name: entered})
            draft.save()

    def press() -> None:
        keep()
        draft.press()

    if isinstance(task, Number):
        st.text_input(
            task.wanted, "", MAX_TYPED, key, autocomplete="off", on_change=keep, width=420
        )
    else:
        picture = draft.question.picture
        st.radio(
            "Your answer",
            range(len(task.options)),
            index=None,
            format_func=lambda i: plain(task.options[i]),
            key=key,
            on_change=keep,
            horizontal=bool(picture and picture.maps),
            label_visibility="collapsed",
            width="stretch",
        )
    st.button(button, f"once-{key}", on_click=press, type="primary")
    st.html(_ENTER_PRESSES, unsafe_allow_javascript=True)
    if draft.complaint:
        st.info(plain(draft.complaint))


def markdown_table(table: Table, numbers: bool = True) -> str:
    """`st.table` would import pandas. `numbers` sets all but the first column to the right."""
    head, *rows = ([plain(cell) for cell in row] for row in table)
    rule = [":--", *["--:" if numbers else ":--"] * (len(head) - 1)]
    body = ([f"**{name}**", *cells] for name, *cells in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
