"""The playground: any data, every setting."""

from dataclasses import replace

import streamlit as st

from scenes.scene import Scene
from ui.board import Board, board
from ui.header import header
from ui.playground.details import any_open, details
from ui.playground.picker import data_picker
from ui.shell import run
from ui.state import open_page

BOARD = Board(tools=("add", "move", "relabel", "delete"), coordinates=True)


def show() -> None:
    page = open_page("playground", Scene())
    page.hideable["data"] = "Data and details"
    extras = not (page["present"] or page.hides("data"))
    with st.container(gap="xsmall"):
        if not page["present"]:
            st.markdown(
                "**KNN labels a new point by a vote of its k nearest neighbors**, the way you'd "
                "guess a stranger's team from the fans sitting around them. Drag the ringed point."
            )
        with header(page):
            if page["present"]:
                st.header("Which class do the nearest neighbors vote for?", anchor=False)
            elif extras:
                data_picker(page)
    below = "Tie rules, scaling, accuracy and code" if extras else ""
    board(page, replace(BOARD, signpost=below), follow=extras and any_open())
    if extras:
        details(page)


if __name__ == "__main__":
    run()
