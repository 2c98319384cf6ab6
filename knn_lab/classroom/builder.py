"""The quiz builder: one link for the whole class, and the same questions on paper."""

from collections import Counter

import streamlit as st

from knn_lab.classroom.paper import answer_key, worksheet
from knn_lab.quiz.choices import fresh_seed, length_picker, topic_picker
from knn_lab.quiz.questions.link import QUIZ_SETTINGS, link_to
from knn_lab.quiz.questions.pool import LATEST
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import whole
from knn_lab.shell.menu import TITLES, page_link
from knn_lab.shell.share import public_link, show_qr
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain

SETTINGS = (
    whole("seed", 1, 0, MAX_SEED),
    *(setting for setting in QUIZ_SETTINGS if setting.name in ("topics", "n")),
)


def builder(page: PageState) -> None:
    quiz = Quiz(page["seed"], page["topics"], page["n"], LATEST)
    link = public_link("quiz", link_to(quiz))
    choices, code = st.columns((2, 1), gap="large")
    with choices:
        topic_picker(page)
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            length_picker(page)
            st.number_input("Seed", 0, MAX_SEED, width=160, required=True, **page.bind("seed"))
            st.button("Other questions", on_click=lambda: page.set(seed=fresh_seed()))
        st.markdown("**This link gives everyone the same questions,** now and in later releases.")
        st.code(link, language=None, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, make in ("Worksheet", worksheet), ("Key", answer_key):
                st.download_button(
                    label,
                    lambda make=make: make(quiz, link),  # type: ignore[misc]
                    f"knn-{label.lower()}-{quiz.seed}.html",
                    "text/html",
                    on_click="ignore",
                    icon=":material/print:",
                )
            page_link("quiz", "Try the quiz", link_to(quiz), icon=":material/arrow_forward:")
        st.caption(
            "Open a download and print it. Anyone with the link can see the answers, and you get "
            "no scores: it is practice, not an exam."
        )
        _contents(quiz)
    with code:
        show_qr(link)


def _contents(quiz: Quiz) -> None:
    counts = Counter(TITLES[kind.topic] for kind in quiz.kinds)
    summary = ", ".join(f"{topic} {count}" for topic, count in counts.items())
    with st.expander("The questions"):
        prompts = (plain(quiz.question(position).prompt) for position in range(len(quiz)))
        st.caption(summary)
        st.markdown("\n".join(f"{n}. {prompt}" for n, prompt in enumerate(prompts, start=1)))
