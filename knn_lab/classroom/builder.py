"""The builder: choose questions once, for practice, homework, an exam or a question bank."""

import streamlit as st

from knn_lab.classroom.drawing import svgs
from knn_lab.classroom.homework.compute.assignment import MAX_POINTS, QUESTIONS, TITLE, Item
from knn_lab.classroom.products import PRODUCTS, show_product
from knn_lab.quiz.asking import markdown_table
from knn_lab.quiz.choices import CHOICES, fresh_seed, length_picker, topic_picker
from knn_lab.quiz.questions.pool import KINDS, LATEST, TOPICS
from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.quiz import MAX_LENGTH, Quiz
from knn_lab.quiz.questions.tasks import Choice
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import choice, whole
from knn_lab.shell.menu import TITLES
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain

SETTINGS = (
    whole("v", None, 1, LATEST),
    whole("seed", 1, 0, MAX_SEED),
    *CHOICES,
    QUESTIONS,  # once they are chosen one by one, or given points
    TITLE,
    choice("gives", "practice", PRODUCTS),
)


def builder(page: PageState) -> None:
    if page["v"] is None:  # a link that chose questions before there was a second pool
        chosen = any(page[name] != page.table[name].default for name in ("seed", "topics", "n"))
        page.set(v=1 if chosen else LATEST)
        page.save()
    quiz = Quiz(page["seed"], page["topics"], page["n"], page["v"])
    dealt = tuple(Item(kind.name) for kind in quiz.kinds)
    items: tuple[Item, ...] = dealt if page["questions"] is None else page["questions"]
    kinds = tuple(item.kind for item in items)
    if kinds != tuple(item.kind for item in dealt):
        quiz = Quiz(page["seed"], version=LATEST, redo=kinds)
    choosing, giving = st.columns((11, 9), gap="large")
    with choosing:
        st.subheader("Choose the questions", anchor=False)
        _by_topic(page)
        _one_by_one(page, quiz, items)
    with giving:
        st.subheader("Give them out", anchor=False)
        if items:
            show_product(page, quiz, items)
        else:
            st.info("Add a question first.")


def _by_topic(page: PageState) -> None:
    dealing = page["questions"] is None
    with st.container():
        if dealing:
            topic_picker(page)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if dealing:
            length_picker(page)
        st.number_input("Seed", 0, MAX_SEED, width=130, required=True, **page.bind("seed"))
        label = "Other questions" if dealing else "Other numbers"
        st.button(label, on_click=lambda: page.set(seed=fresh_seed()))
        if not dealing:
            st.button("Drop this list and choose by topic", on_click=page.setter(questions=None))


def _one_by_one(page: PageState, quiz: Quiz, items: tuple[Item, ...]) -> None:
    def change(position: int, *instead: Item) -> None:
        # Two changes can arrive in one run, so start from the latest list.
        now = items if page["questions"] is None else page["questions"]
        page.set(questions=(*now[:position], *instead, *now[position + 1 :]))

    def reprice(position: int, key: str) -> None:
        change(position, items[position]._replace(points=st.session_state[key]))

    def add() -> None:
        if kind := st.session_state["builder:add"]:
            change(MAX_LENGTH, Item(kind))
        st.session_state["builder:add"] = None

    total = sum(item.points for item in items)
    st.caption(
        f"Click a question to preview it. The box beside it holds its points: {total} in all."
    )
    with st.container(gap="xxsmall", key="questions"):
        for position, item in enumerate(items):
            number, key = position + 1, f"builder:points:{position}"
            st.session_state[key] = item.points
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container(width="stretch"):
                    if st.button(plain(f"{number}. {KINDS[item.kind].title}"), type="tertiary"):
                        _preview(quiz.question(position))
                st.number_input(
                    f"Points for question {number}",
                    1,
                    MAX_POINTS,
                    key=key,
                    on_change=reprice,
                    args=(position, key),
                    required=True,
                    label_visibility="collapsed",
                    width=64,
                )
                st.button(
                    "Remove", f"once-remove-{position}", None, change, (position,), type="tertiary"
                )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Add a question",
            sorted(KINDS, key=lambda name: TOPICS.index(KINDS[name].topic)),
            None,
            lambda name: f"{TITLES[KINDS[name].topic]}: {KINDS[name].title}",
            "builder:add",
            on_change=add,
            placeholder="Choose one, or type to search",
            disabled=len(items) == MAX_LENGTH,
        )
        st.button("Remove all", on_click=page.setter(questions=()), disabled=not items)
    st.html("<style>.st-key-questions .stButton button * { text-align: left; }</style>")


@st.dialog("Preview", width="medium")
def _preview(question: Question) -> None:
    task, picture = question.task, question.picture
    st.markdown(f"**{plain(question.prompt)}**")
    if picture:
        with st.container(horizontal=True):
            for svg in svgs(picture):
                st.image(svg, width=210 if picture.maps else 440, alt=picture.alt)
    if question.table:
        st.markdown(markdown_table(question.table))
    if isinstance(task, Choice):
        st.markdown("\n".join(f"- {plain(option)}" for option in task.options))
    st.markdown(
        f"**Answer: {plain(task.say(task.key))}.** {plain(question.grade(()).working.text)}"
    )
    st.caption("Homework, exams and question banks ask it with other numbers.")
