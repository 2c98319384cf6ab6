"""The playground, from top to bottom."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from knn_lab.board import board
from knn_lab.board.true_distances import AXES
from knn_lab.playground.boards import EDITABLE, with_axes_switch
from knn_lab.playground.details import any_open, details
from knn_lab.playground.picker import data_picker
from knn_lab.playground.stop import QUESTION, reveal_answer
from knn_lab.scenes.scene import Scene
from knn_lab.shell.clicker import clicker
from knn_lab.shell.header import header
from knn_lab.shell.menu import page_link
from knn_lab.shell.state import PageState, open_page

IDEA = "Drag the ringed point: its k nearest neighbors vote on its class."
_CSS = Path(__file__).with_name("playground.css").read_text("utf-8")


def playground() -> None:
    page = open_page("playground", Scene(), [AXES])
    page.hideable["data"] = "Data and details"
    extras = not (page["present"] or page.hides("data"))
    page.watched = lambda: page.revealed  # the clicker and the panels depend on it
    with st.container(gap="xsmall"):
        if not page["present"]:
            _introduce(extras)
        _top_row(page, extras)
    below = "Tie rules, scaling, accuracy and code" if extras else ""
    spec = replace(EDITABLE, coordinates=True, typing=extras, savable=extras, signpost=below)
    board(page, partial(with_axes_switch, spec), follow=extras and any_open())
    if extras:
        details(page)


def _introduce(extras: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="idea"):
        st.html(f"<h1>KNN playground</h1> <p>{IDEA}</p><style>{_CSS}</style>", width="content")
        if extras:
            page_link("course", "*New to KNN?* Take the course", icon=":material/school:")


def _top_row(page: PageState, extras: bool) -> None:
    with header(page):
        if page["present"]:
            st.header(QUESTION, anchor=False)
            hidden = tuple(dict.fromkeys((*page["hide"], "answer")))
            hide = page.setter(hide=hidden, reveal=False) if page.revealed else None
            clicker(hide, reveal_answer(page))
        elif extras:
            data_picker(page)
