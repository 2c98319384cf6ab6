"""What the builder makes of a list of questions."""

import streamlit as st

from knn_lab.classroom.homework import banks
from knn_lab.classroom.homework.compute.assignment import (
    MAX_TITLE,
    VARIANTS,
    Assignment,
    Item,
    digest,
)
from knn_lab.classroom.homework.marking import GRADING
from knn_lab.classroom.homework.secret import own_secret
from knn_lab.classroom.paper import answer_key, exams, worksheet
from knn_lab.classroom.saving import download
from knn_lab.quiz.questions.link import link_to
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.shell.menu import page_link
from knn_lab.shell.share import public_link, show_qr
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain

PRODUCTS = {"practice": "Practice", "homework": "Homework", "exam": "Exam", "bank": "Question bank"}
_ONWARD = ":material/arrow_forward:"


def show_product(page: PageState, quiz: Quiz, items: tuple[Item, ...]) -> None:
    st.segmented_control(
        "As",
        PRODUCTS,
        format_func=PRODUCTS.__getitem__,
        required=True,
        label_visibility="collapsed",
        wrap=True,
        **page.bind("gives"),
    )
    if page["gives"] == "practice":
        _practice(quiz)
    elif secret := own_secret():
        title = _title(page)
        source = digest(secret, page["gives"], page["seed"])
        if page["gives"] == "homework":
            _homework(Assignment.made(items, title, page["seed"], secret))
        elif page["gives"] == "exam":
            _exam(items, title or "KNN exam", source)
        else:
            _bank(items, title or "KNN questions", source)


def _title(page: PageState) -> str:
    def keep() -> None:
        typed = " ".join(st.session_state[key].split())
        page.set(title="".join(filter(str.isprintable, typed)))

    key = page.bind("title")["key"]
    st.text_input("Title", max_chars=MAX_TITLE, key=key, on_change=keep)
    return str(page["title"]).strip()


def _link(words: str, link: str) -> None:
    st.markdown(words)
    st.code(link, language=None, wrap_lines=True)


def _practice(quiz: Quiz) -> None:
    link = public_link("quiz", link_to(quiz))
    _link("**This link gives everyone the same questions,** now and in later releases.", link)
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Worksheet", f"knn-worksheet-{quiz.seed}.html", lambda: worksheet(quiz, link))
        download("Key", f"knn-key-{quiz.seed}.html", lambda: answer_key(quiz, link))
        page_link("quiz", "Try the quiz", link_to(quiz), icon=_ONWARD)
    st.caption(
        "Open a download and print it. The link shows the answers, and so does the worksheet's QR "
        "code. For graded work, choose Homework or Exam."
    )
    with st.container(width=260):
        show_qr(link)


def _homework(assignment: Assignment) -> None:
    own = assignment.link | GRADING
    theirs, yours = (public_link("homework", each) for each in (assignment.for_students.link, own))
    _link("**For students.** Each gets their own numbers, and ends with a code to hand in.", theirs)
    _link("**For you alone.** Keep it: it grades the codes, and gives the review link.", yours)
    with st.container(horizontal=True, vertical_alignment="center"):
        links = f"{assignment.name}\n\nFor students:\n{theirs}\n\nFor you alone:\n{yours}\n"
        download("Save both links", "knn-homework-links.txt", lambda: links)
        page_link("homework", "Try it", assignment.for_students.link, icon=_ONWARD)
        page_link("homework", "Grade", own, icon=_ONWARD)
    st.caption(
        "This is take-home work: KNN Lab's source is public, and nothing here proves who did it."
    )


def _exam(items: tuple[Item, ...], title: str, source: str) -> None:
    st.markdown(
        "Versions A to D ask the same questions with different numbers, and each has its own key. "
        "Nothing on an exam leads to its answers. Open each file in the zip and print it."
    )
    download("Exams and keys", "knn-exams.zip", lambda: exams(items, title, source))


def _bank(items: tuple[Item, ...], title: str, source: str) -> None:
    st.markdown(
        f"Each question comes in {VARIANTS} variants, with pictures and feedback. Your course's "
        "platform deals them and grades them."
    )
    left_out = [
        plain(f"{number}. {KINDS[item.kind].title}")
        for number, item in enumerate(items, start=1)
        if banks.needs_the_board(item)
    ]
    with st.container():
        if left_out:
            st.info("These need the board, so they are left out:\n- " + "\n- ".join(left_out))
    if len(left_out) < len(items):
        with st.container(horizontal=True):
            download(
                "Canvas (QTI)", "knn-canvas.zip", lambda: banks.canvas_qti(items, title, source)
            )
            download("Moodle XML", "knn-moodle.xml", lambda: banks.moodle_xml(items, title, source))
