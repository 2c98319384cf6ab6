"""A question's picture on the board, and the answers that are given there."""

from dataclasses import replace
from typing import Any

import streamlit as st

from knn_lab.board import Addon, Board, Mark, Panel, Slider, board
from knn_lab.quiz.questions.maps import maps
from knn_lab.quiz.questions.question import Picture, Question
from knn_lab.quiz.questions.tasks import NoAttempt, OnBoard, Response
from knn_lab.scenes.settings import words
from knn_lab.shell.address import presenting
from knn_lab.shell.palette import styles
from knn_lab.shell.state import PageState, scratch_page

_HOW = {
    "pick": "Tap the points. Tap one again to let it go.",
    "move": "Drag the ringed test point, or tap where it should go.",
    "add": "",  # the tool says it
    "k": "Slide k to your answer.",
}


def show_picture(picture: Picture, place: str) -> None:
    """`place` names its spot in the page's layout."""
    page = scratch_page(f"quiz/{place}", picture.scene)
    page.set(present=presenting())
    board(page, _board(picture, "maps" if picture.maps else "column"))


def hand_page(picture: Picture) -> PageState:
    """The state of a board that takes an answer."""
    page = scratch_page("quiz/hand", picture.scene, [words("picked")])
    page.set(present=presenting())
    return page


def handed_in(question: Question) -> Response | None:
    """The board's answer, once, after its "Check" was pressed. May raise `NoAttempt`."""
    task = question.task
    if not (isinstance(task, OnBoard) and question.picture):
        return None
    page = hand_page(question.picture)
    if not page["reveal"]:
        return None
    page.set(reveal=False)
    scene = page.scene
    if task.gesture == "move" and scene.query == question.picture.scene.query:
        raise NoAttempt("Move the test point first.")
    entries: dict[str, Response] = {
        "pick": tuple(sorted(int(row) for row in page["picked"] if row.isdecimal())),
        "move": scene.query,
        "add": tuple(number for point in scene.edits.added for number in point),
        "k": (scene.k,),
    }
    return entries[task.gesture]


def show_hand_board(picture: Picture, task: OnBoard, complaint: str) -> None:
    page, gesture = hand_page(picture), task.gesture
    complained_of = dict(page.values)

    def spec(now: PageState) -> Board:
        data = {
            "gesture": gesture,
            "how": _HOW[gesture],
            "given": len(picture.scene.points),
            "complaint": complaint if now.values == complained_of else "",
        }
        return replace(
            _board(replace(picture, scene=now.scene), "hand", data),
            handle="free" if gesture == "move" else "fixed",
            pick="picked" if gesture == "pick" else None,
            tools=("add",) if gesture == "add" else (),
            sliders=(Slider("k", "k", task.stops),) if task.stops else (),
        )

    with st.container(key=f"hand-{gesture}"):
        board(page, spec)


def _board(picture: Picture, layout: str, more: dict[str, Any] | None = None) -> Board:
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
        addons=addons,
        max_height=_tallest(picture),
    )


def _tallest(picture: Picture) -> int | None:
    if picture.maps:
        return 290  # the options go underneath
    return None if presenting() else 500
