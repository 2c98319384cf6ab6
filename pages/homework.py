"""Homework. Its link decides what this is: the questions, their review, or the grading."""

import streamlit as st

from knn_lab.classroom.homework.compute.assignment import LINK, Assignment
from knn_lab.classroom.homework.doing import do_homework
from knn_lab.classroom.homework.marking import GRADING, mark
from knn_lab.classroom.homework.review import review
from knn_lab.classroom.homework.secret import with_own_key
from knn_lab.shell import address
from knn_lab.shell.menu import TITLES, page_link, run

_NAMES = {"step", *GRADING, *(setting.name for setting in LINK)}


def show() -> None:
    if (incoming := address.visit().incoming) is not None:
        # This drops `present` too. Presenter mode keeps nothing, so answers would be lost there.
        known = {name: text for name, text in incoming.items() if name in _NAMES}
        st.session_state["homework address"] = known
        address.go(known)
    params = st.session_state.get("homework address", {})
    try:
        assignment = Assignment.read(params)
    except ValueError as error:
        st.title(TITLES["homework"], anchor=False)
        if params:
            st.warning(str(error), icon=":material/link_off:")
        st.markdown("To do your homework, open the link that your instructor gave you.")
        page_link("teach", "Set homework for a class", {"part": "quiz", "gives": "homework"})
        return
    if not assignment.key:
        do_homework(assignment)
        if own := with_own_key(assignment):
            page_link("homework", "You set this homework: grade it", own.link | GRADING)
    elif GRADING.items() <= params.items():
        mark(assignment)
    else:
        review(assignment)


if __name__ == "__main__":
    run()
