"""The playground: any data, every setting."""

from dataclasses import replace

import streamlit as st

from knn_lab.board import Board, board
from knn_lab.playground.details import any_open, details
from knn_lab.playground.picker import data_picker
from knn_lab.scenes.scene import Scene
from knn_lab.shell.header import header
from knn_lab.shell.menu import page_link, run
from knn_lab.shell.state import PageState, open_page

BOARD = Board(tools=("add", "move", "relabel", "delete"), coordinates=True)
IDEA = (
    "KNN labels a new point by a vote of its k nearest neighbors, the way you'd guess a stranger's "
    "team from the fans sitting around them. Drag the ringed point."
)


def show() -> None:
    page = open_page("playground", Scene())
    page.hideable["data"] = "Data and details"
    extras = not (page["present"] or page.hides("data"))
    with st.container(gap="xsmall"):
        if not page["present"]:
            st.text(IDEA)
        _top_row(page, extras)
    below = "Tie rules, scaling, accuracy and code" if extras else ""
    board(page, replace(BOARD, signpost=below), follow=extras and any_open())
    if extras:
        details(page)


def _top_row(page: PageState, extras: bool) -> None:
    with header(page):
        if page["present"]:
            st.header("Which class do the nearest neighbors vote for?", anchor=False)
        elif extras:
            data_picker(page)
            page_link("how_it_works", "New to KNN? Start the lessons", icon=":material/school:")


if __name__ == "__main__":
    run()
