"""A question's picture on the board, to look at or to answer on."""

from dataclasses import replace
from typing import Any

import streamlit as st

from knn_lab.board import Addon, Board, Mark, Panel, Slider, board
from knn_lab.quiz.draft import Draft
from knn_lab.quiz.questions.maps import maps
from knn_lab.quiz.questions.question import Picture
from knn_lab.quiz.questions.tasks import OnBoard
from knn_lab.shell.address import presenting
from knn_lab.shell.palette import styles
from knn_lab.shell.state import PageState, scratch_page

_HOW = {
    "pick": "Tap the points. Tap one again to let it go.",
    "move": "Drag the ringed test point, or tap where it should go.",
    "add": "",  # the tool says it
    "k": "Slide k to your answer.",
    "shade": "Tap squares or drag across them. Tap one again to clear it.",
}


def show_picture(picture: Picture) -> None:
    layout = "maps" if picture.maps else "column"
    page = scratch_page(f"quiz/{layout}", picture.scene)
    page.set(present=presenting())
    board(page, _fitted(picture_board(picture, layout), picture))


def show_hand_board(picture: Picture, task: OnBoard, draft: Draft, button: str) -> None:
    gesture = task.gesture

    def spec(now: PageState) -> Board:
        data = {
            "gesture": gesture,
            "how": _HOW[gesture],
            "given": len(picture.scene.points),
            "button": button,
            "complaint": draft.complaint,
        }
        shown = _fitted(picture_board(replace(picture, scene=now.scene), "hand", data), picture)
        return replace(
            shown,
            handle="free" if gesture == "move" else shown.handle,
            pick="picked" if gesture in ("pick", "shade") else None,
            addons=[*shown.addons, *[Addon("quiz_shade")] * (gesture == "shade")],
            tools=("add",) if gesture == "add" else (),
            sliders=(Slider("k", "k", task.stops),) if task.stops else (),
        )

    with st.container(key=f"hand-{gesture}"):
        board(draft, spec)


def picture_board(picture: Picture, layout: str, more: dict[str, Any] | None = None) -> Board:
    model = picture.scene.model
    colors = [style.color for style in styles(model.points.classes)]
    marks = [
        Mark(s.path, s.text, "" if s.of_class is None else colors[s.of_class], dashed=s.dashed)
        for s in picture.strokes
    ]
    data = {"alt": picture.alt, "layout": layout, "how": "", "complaint": ""} | (more or {})
    addons = [Addon("quiz", data)]
    if picture.maps:
        addons.append(
            Addon(
                "quiz_maps",
                lookup=maps,
                args=(model, *dict(picture.maps).values()),
                runs="in the worker",
            )
        )
    return Board(
        panels=[Panel(model, title) for title, _ in picture.maps] or [Panel(model, marks=marks)],
        sliders=(),
        answers=picture.verdict,
        handle="fixed" if picture.test_point else "none",
        snap=picture.grid,
        table="none",
        legend=not picture.maps,
        explained=("k", "p", "w", "dties", "vties"),  # by the question, which may be asking for k
        addons=addons,
    )


def _fitted(spec: Board, picture: Picture) -> Board:
    if picture.maps:
        return replace(spec, max_height=290)  # the options go underneath
    return spec if presenting() else replace(spec, max_height=500)
