"""Doing homework: an ID, the questions without any feedback, and the code to hand in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from knn_lab.classroom.homework.compute.assignment import Assignment, digest, student_id
from knn_lab.classroom.homework.compute.code import HandIn, write_code
from knn_lab.quiz.asking import ask, markdown_table
from knn_lab.quiz.draft import Draft, draft_of
from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.tasks import NoAttempt, Response, TooClose
from knn_lab.shell import address, record
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.stepping import Place, play, step_pills
from knn_lab.shell.text import plain

HAND_IN = "hand-in"


@dataclass(frozen=True)
class Submission:
    """One student's homework. What they have entered is their answer, so nothing needs saving."""

    assignment: Assignment
    student: str

    @property
    def key(self) -> str:
        return f"homework/{digest(self.assignment.fingerprint.hex(), self.student.casefold())[:12]}"

    def draft(self, position: int) -> Draft:
        question = self.assignment.question(self.student, position)
        return draft_of(f"{self.key}/{position + 1}", question)

    def answer(self, position: int) -> Response:
        """Empty if nothing is entered. Raises `NoAttempt` only for what is no answer at all."""
        draft = self.draft(position)
        if not draft.entries:
            return ()
        response = draft.response()
        with suppress(TooClose):
            draft.question.task.mistake(response)
        return response

    def usable(self, position: int) -> Response:
        with suppress(NoAttempt):
            return self.answer(position)
        return ()

    @property
    def hand_in(self) -> HandIn:
        answers = tuple(map(self.usable, range(len(self.assignment.items))))
        return HandIn(self.assignment.fingerprint, self.student, answers)


@dataclass(frozen=True)
class Screen:
    """A stop of homework or of its review. Neither is ever presented."""

    key: str
    title: str
    draw: Callable[[], None]

    def open(self, fixed: address.Params) -> PageState:
        page = open_page("homework", fixed=fixed)
        page.personal = {"step"}
        return page

    def question(self, page: PageState) -> str:
        return self.title

    def forward(self, page: PageState) -> None: ...

    def backward(self, page: PageState) -> None: ...

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        self.draw()


def known_student(assignment: Assignment) -> str:
    with suppress(ValueError):
        return student_id(record.get(f"student:{assignment.set}", ""))
    return ""


def sign_in(assignment: Assignment, words: str, label: str, take: Callable[[str], None]) -> None:
    """Ask who this is. `take` may refuse with a ValueError."""
    open_page("homework", fixed=assignment.link)
    st.title(plain(assignment.name), anchor=False)
    with st.form("sign-in", border=False, width=560):
        st.markdown(words)
        typed = st.text_input(label, known_student(assignment), 2000, autocomplete="off")
        if st.form_submit_button("Continue", type="primary"):
            try:
                take(typed)
            except ValueError as error:
                st.info(plain(error))
            else:
                address.go(assignment.link)
                st.rerun()


def top_row(assignment: Assignment, who: str, entry: str) -> Callable[[Place], None]:
    """`entry` is the record's, which says who is signed in."""

    def lead(place: Place) -> None:
        st.title(plain(assignment.name), anchor=False, width="content")
        st.caption(plain(who), width="content")
        st.button("Not you?", on_click=record.put, args=(entry, None), type="tertiary")
        step_pills(place)

    return lead


def show_heading(assignment: Assignment, position: int, question: Question) -> None:
    heading = assignment.items[position].heading(position, question)
    st.container(horizontal=True, key="asked").header(plain(heading), anchor=False)


def go_on(assignment: Assignment, step: str) -> None:
    st.session_state["came-by-next"] = step  # so that `play` moves the focus there
    address.go(assignment.link | {"step": step})


def do_homework(assignment: Assignment) -> None:
    entry, count = f"student:{assignment.set}", len(assignment.items)
    if not (student := known_student(assignment)):
        words = (
            f"There {f'are {count} questions' if count > 1 else 'is one question'}, with numbers "
            "that depend on your ID. Your answers stay in this browser, so you can change them "
            "and come back later. At the end you get a code to hand in."
        )
        sign_in(assignment, words, "Student ID", lambda text: record.put(entry, student_id(text)))
        return
    submission = Submission(assignment, student)
    steps = [*map(str, range(1, count + 1)), HAND_IN]

    def question(position: int) -> Screen:
        def onward(_: Draft) -> None:
            submission.answer(position)  # raises if it is no answer at all
            go_on(assignment, steps[position + 1])

        def draw() -> None:
            draft = submission.draft(position)
            show_heading(assignment, position, draft.question)
            ask(draft, "Next", onward)

        tick = " ✓" if submission.usable(position) else ""
        return Screen(f"{submission.key}/{position}", f"{position + 1}{tick}", draw)

    last = Screen(f"{submission.key}/{HAND_IN}", "Hand in", lambda: _hand_in(submission))
    stops = dict(zip(steps, (*map(question, range(count)), last), strict=True))
    play(
        submission.key,
        stops,
        top_row(assignment, f"ID {student}", entry),
        fixed=assignment.link,
        presentable=False,
    )


def _hand_in(submission: Submission) -> None:
    hand_in = submission.hand_in
    code, missing = write_code(hand_in), hand_in.answers.count(())

    def said(position: int) -> str:
        try:
            response = submission.answer(position)
        except NoAttempt as problem:
            return f"No answer. {problem}"
        return submission.draft(position).question.task.say(response) if response else "No answer"

    st.container(horizontal=True, key="asked").header("Hand in your code", anchor=False)
    handing, answers = st.columns(2, gap="large")
    with handing:
        if missing:
            st.warning(f"You have not answered {missing} of the {len(hand_in.answers)} questions.")
        st.markdown(
            "**Nothing has been sent yet.** Paste this code into your course's platform, or "
            "upload it as a file. If you change an answer, hand in the new code."
        )
        st.code(code, language=None, wrap_lines=True)
        st.download_button(
            "Download the code",
            code + "\n",
            "knn-homework.txt",
            "text/plain",
            on_click="ignore",
            icon=":material/download:",
            type="primary",
        )
    rows = ((str(position + 1), said(position)) for position in range(len(hand_in.answers)))
    answers.markdown(markdown_table((("Question", "Your answer"), *rows), numbers=False))
