"""The instructor's page: hand-ins go in, and a gradebook and what to teach again come out."""

import streamlit as st

from knn_lab.classroom.deck import Deck, QuestionRef, write_deck
from knn_lab.classroom.homework.compute.assignment import Assignment
from knn_lab.classroom.homework.compute.gradebook import Roster, new_gradebook
from knn_lab.classroom.homework.compute.grading import Grades, Problem, grade
from knn_lab.classroom.saving import download
from knn_lab.quiz.asking import markdown_table
from knn_lab.quiz.questions.pool import KINDS, LATEST
from knn_lab.scenes.turns import turn
from knn_lab.shell.share import public_link
from knn_lab.shell.state import open_page
from knn_lab.shell.text import plain

GRADING = {"grade": "1"}


def mark(assignment: Assignment) -> None:
    open_page("homework", fixed=assignment.link | GRADING)
    st.title(plain(f"Grade “{assignment.name}”"), anchor=False)
    dropped, pasted = st.columns(2, gap="large")
    files = dropped.file_uploader(
        "Hand-ins: files, or the zip that Canvas or Moodle gives you", accept_multiple_files=True
    )
    text = pasted.text_area("Or paste the codes", max_chars=1_000_000)
    pasted.button("Grade")  # leaving the box is what sends its text
    sources = [(file.name, file.getvalue()) for file in files]
    sources += [("Pasted text", text.encode())] if text.strip() else []
    if not sources:
        st.caption("Hand-ins are held in memory for this tab only, and are never stored.")
        return
    # Choosing a column or downloading need not grade them all again.
    inputs = assignment, [file.file_id for file in files], text
    if st.session_state.get("graded", [None])[0] != inputs:
        try:
            with st.spinner("Grading…"), turn(sum(len(data) for _, data in sources) / 2**18):
                st.session_state["graded"] = inputs, grade(assignment, sources)
        except ValueError as error:
            st.error(plain(error))
            return
    _report(st.session_state["graded"][1])


def _report(grades: Grades) -> None:
    count, points = len(grades.students), grades.assignment.points
    heading = f"{count} student{'s' * (count != 1)} graded"
    if count:
        mean = sum(each.score for each in grades.students) / count
        heading += f", with a mean of {mean:.1f} of {points} points"
    st.header(heading, anchor=False)
    attention = st.container()
    problems = grades.problems + (_gradebook(grades) if count else [])
    if problems:
        with attention:
            st.warning(f"Hand-ins that need your attention: {len(problems)}")
            st.markdown(markdown_table((("Hand-in", "ID", "What is wrong"), *problems), False))
    if count:
        _questions(grades)
        st.subheader("Review link", anchor=False)
        st.markdown("Give it out after the deadline. It shows each student their own feedback.")
        st.code(public_link("homework", grades.assignment.link), language=None, wrap_lines=True)


def _gradebook(grades: Grades) -> list[Problem]:
    st.subheader("Gradebook", anchor=False)
    label = (
        "To check IDs against the roster and fill in a column, add your exported gradebook (CSV)"
    )
    exported = st.file_uploader(label, width=660)
    data, problems = new_gradebook(grades), list[Problem]()
    if exported:
        try:
            roster = Roster.read(exported.getvalue())
        except ValueError as error:
            st.error(plain(error))
            return []
        data, problems = roster.filled(grades, *_columns(roster, grades))
    with st.container(horizontal=True):
        download("Download the gradebook", "knn-grades.csv", lambda: data)
    with st.expander("Every student's score"):
        scores = ((each.student, str(each.score)) for each in grades.students)
        st.markdown(markdown_table((("ID", "Points"), *scores)))
    return problems


def _columns(roster: Roster, grades: Grades) -> tuple[int, int | None]:
    """The column of IDs, and the one to fill if it is not a new one."""
    columns = range(len(roster.heads))

    def name(column: int) -> str:
        return roster.heads[column] if column in columns else "A new column"

    with st.container(horizontal=True):
        likeliest = roster.likeliest_ids(grades.students)
        ids = st.selectbox("Column of IDs", columns, likeliest, name, width=320)
        others = [len(columns), *(column for column in columns if column != ids)]
        target = st.selectbox("Column to fill", others, 0, name, width=320)
    return ids, target if target in columns else None


def _questions(grades: Grades) -> None:
    assignment = grades.assignment
    st.subheader("Questions", anchor=False)
    rows = (
        (
            f"{position + 1}. {KINDS[item.kind].title}",
            f"{grades.share_right(position):.0%}",
            " ".join(f"{count} × “{mistake}”" for mistake, count in grades.commonest(position)),
        )
        for position, item in enumerate(assignment.items)
    )
    st.markdown(markdown_table((("Question", "Right", "Commonest mistakes"), *rows), False))
    st.caption("Each kind of mistake is quoted with the figures of one student's variant.")
    worst = (
        QuestionRef(LATEST, assignment.items[n].kind, assignment.seed, n) for n in grades.worst
    )
    deck = write_deck(Deck(tuple(worst), "The hardest homework questions"))
    link = public_link("teach", {"deck": deck})
    st.link_button("Open the hardest questions as a deck", link, icon=":material/co_present:")
