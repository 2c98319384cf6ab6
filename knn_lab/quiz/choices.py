"""The controls that choose a quiz, for students and instructors alike."""

import secrets

import streamlit as st

from knn_lab.quiz.questions.link import QUIZ_SETTINGS
from knn_lab.quiz.questions.pool import TOPICS
from knn_lab.quiz.questions.quiz import MAX_LENGTH
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.menu import TITLES
from knn_lab.shell.state import PageState

CHOICES = tuple(setting for setting in QUIZ_SETTINGS if setting.name in ("topics", "n"))


def fresh_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


def topic_picker(page: PageState) -> None:
    """Tied to the page's `topics`."""
    key = f"{page.key}:topics"
    st.session_state[key] = list(dict.fromkeys(page["topics"]))
    st.pills(
        "Topics (choose none for all of them)",
        TOPICS,
        format_func=TITLES.__getitem__,
        selection_mode="multi",
        key=key,
        on_change=lambda: page.set(topics=tuple(t for t in TOPICS if t in st.session_state[key])),
        wrap=True,
    )


def length_picker(page: PageState) -> None:
    """Tied to the page's `n`."""
    lengths = sorted({5, 10, 15, 20, 30, MAX_LENGTH, page["n"]})
    st.segmented_control("Questions", lengths, required=True, **page.bind("n"))
