"""A playground scene as a stop in a deck."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import streamlit as st

from datasets import catalog
from knn_lab.board import Board, board
from knn_lab.board.true_distances import AXES
from knn_lab.playground.boards import EDITABLE, with_axes_switch
from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import read_link, words
from knn_lab.shell import address
from knn_lab.shell.clicker import Action
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.text import plain

QUESTION = "Which class do the nearest neighbors vote for?"


def reveal_answer(page: PageState) -> Action | None:
    return None if page.revealed else page.setter(reveal=True)


@dataclass(frozen=True)
class SceneStop:
    """With a question of the instructor's, or `hide=answer`, the answer waits for Reveal."""

    key: str
    scene: Scene  # the defaults, which Reset restores
    asked: str = ""  # plain text
    hidden: tuple[str, ...] = ()  # as in a link's `hide`
    axes: str = AXES.default

    @classmethod
    def linked(cls, key: str, params: Mapping[str, str], asked: str = "") -> Self:
        """From a playground link. A value that cannot be used has its default."""
        values, _ = read_link(params, (*SETTINGS, words("hide"), AXES))
        hidden, axes = values.pop("hide"), values.pop("axes")
        return cls(key, Scene(**values), asked, hidden, axes)

    @property
    def title(self) -> str:
        scene = self.scene
        data = "Own points" if scene.data == "blank" else catalog.TITLES[scene.data]
        return f"{data}, k = {scene.model.rules.k}"

    def open(self, fixed: address.Params) -> PageState:
        page = open_page(self.key, self.scene, [replace(AXES, default=self.axes)], fixed=fixed)
        page.asks = bool(self.asked) or "answer" in self.hidden
        return page

    def question(self, page: PageState) -> str:
        return self.asked or QUESTION

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        page.watched = lambda: page.revealed
        if not page["present"]:
            with st.container(horizontal=True, vertical_alignment="center", key="asked"):
                st.header(plain(self.question(page)), anchor=False)
                if page.revealed:
                    next_button()
                else:
                    st.button("Reveal", on_click=page.setter(reveal=True), type="primary")
        board(page, partial(with_axes_switch, self.board))

    @property
    def board(self) -> Board:
        """Without the controls that the link hides."""
        hidden = self.hidden
        return Board(
            sliders=[name for name in Board().sliders if name not in hidden],
            table="none" if "table" in hidden else "closed",
            tools=() if "edit" in hidden else EDITABLE.tools,
        )

    def forward(self, page: PageState) -> Action | None:
        return reveal_answer(page)

    def backward(self, page: PageState) -> Action | None:
        return page.setter(reveal=False) if page.asks and page["reveal"] else None
