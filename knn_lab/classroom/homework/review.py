"""The review: a student's own answers with their feedback, once the key has been given out."""

from contextlib import suppress

import streamlit as st

from knn_lab.classroom.homework.compute.assignment import Assignment, student_id
from knn_lab.classroom.homework.compute.code import HandIn, find_codes, write_code
from knn_lab.classroom.homework.compute.grading import hand_in_for, marked
from knn_lab.classroom.homework.doing import (
    Screen,
    Submission,
    go_on,
    show_heading,
    sign_in,
    top_row,
)
from knn_lab.quiz.asking import show_feedback
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.tasks import NoAttempt
from knn_lab.shell import record
from knn_lab.shell.stepping import play

_WORDS = (
    "Paste the code that you handed in, to see your score and feedback. With only your ID, you "
    "see your questions with the answers that this browser has kept."
)


def review(assignment: Assignment) -> None:
    entry = f"review:{assignment.set}"

    def take(text: str) -> None:
        codes = find_codes(text) or [write_code(Submission(assignment, student_id(text)).hand_in)]
        record.put(entry, write_code(hand_in_for(assignment, codes[0])))

    hand_in = None
    with suppress(ValueError):
        hand_in = hand_in_for(assignment, record.get(entry, ""))
    if hand_in:
        _feedback(assignment, hand_in, entry)
    else:
        sign_in(assignment, _WORDS, "Hand-in code or student ID", take)


def _feedback(assignment: Assignment, hand_in: HandIn, entry: str) -> None:
    result = marked(assignment, hand_in)

    def screen(position: int) -> Screen:
        question, mistake = (
            assignment.question(hand_in.student, position),
            result.mistakes[position],
        )

        def next_button() -> None:
            if position + 1 < len(assignment.items):
                onward = assignment, str(position + 2)
                st.button("Next", f"once-next-{position}", None, go_on, onward, type="primary")

        def draw() -> None:
            show_heading(assignment, position, question)
            response = hand_in.answers[position]
            try:
                question.grade(response)
            except NoAttempt:
                response = ()
            kind = KINDS[assignment.items[position].kind]
            show_feedback(kind, question, response, next_button, "" if response else mistake)

        return Screen("homework/review", f"{position + 1} {'✗' if mistake else '✓'}", draw)

    stops = {str(position + 1): screen(position) for position in range(len(assignment.items))}
    who = f"ID {hand_in.student}: {result.score} of {assignment.points} points"
    play(entry, stops, top_row(assignment, who, entry), fixed=assignment.link, presentable=False)
