"""The pictures on a phone that need the server: a lesson step's, and any after the reveal."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from knn_lab.board import board
from knn_lab.classroom.deck import QuestionRef, SceneRef, StepRef, SurveyRef, read_ref
from knn_lab.classroom.live.forms import form_of
from knn_lab.classroom.live.pictures import ALIVE, worked_picture
from knn_lab.classroom.live.room import Screen
from knn_lab.classroom.questions import step_of, step_page
from knn_lab.classroom.survey import scaling_board
from knn_lab.quiz.pictures import picture_board
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.menu import HOME, page_link
from knn_lab.shell.state import PageState, scratch_page


class _HeldBack(PageState):
    """Only the projector reveals, whatever a phone's board asks for."""

    def set(self, **changes: Any) -> None:
        super().set(**{name: value for name, value in changes.items() if name != "reveal"})


@shared_cache(256)
def picture_name(screen: Screen) -> str:
    """It changes when a phone needs another picture, and is empty when it needs none."""
    if not screen.stop:
        return ""
    ref, revealed = read_ref(*screen.stop), screen.phase == "revealed"
    form = form_of(ref)
    if form.kind == "goal":  # a student keeps their own work
        parts: object = screen.stop, screen.ballot
    elif isinstance(ref, StepRef) or (isinstance(ref, SceneRef) and form.kind == "watch"):
        parts = screen.stop, revealed, screen.link
    elif revealed and (not isinstance(ref, QuestionRef) or worked_picture(ref)):
        parts = screen.stop, screen.link
    else:
        return ""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def show_picture(screen: Screen, vote: str | None, reach: Callable[[list[float]], None]) -> None:
    """reach: told how the student stands with a step's goal, each time that changes."""
    assert screen.stop
    ref, key = read_ref(*screen.stop), f"live/{picture_name(screen)}"
    match ref:
        case StepRef():
            _step(ref, screen, key, reach)
        case SceneRef():
            board(scratch_page(key, ref.scene), ALIVE)
        case SurveyRef():
            scene = SceneRef(screen.link).scene
            x, y, _ = json.loads(vote)[1] if vote else (None, None, None)
            board(scratch_page(key, replace(scene, x=x, y=y)), scaling_board)
            page_link(
                HOME, "Keep our data: open it in the playground", dict(parse_qsl(screen.link))
            )
        case QuestionRef():
            picture = worked_picture(ref)
            assert picture
            if picture.verdict and picture.test_point and not picture.maps:
                board(scratch_page(key, picture.scene), ALIVE)
            else:
                spec = picture_board(picture, "maps" if picture.maps else "column")
                board(scratch_page(key, picture.scene), spec)


def _step(ref: StepRef, screen: Screen, key: str, reach: Callable[[list[float]], None]) -> None:
    step, revealed = step_of(ref), screen.phase == "revealed"
    page: PageState | None = st.session_state.get("live step")
    if not page or page.key != key:
        page = step_page(step, PageState(key) if revealed or not step.guess else _HeldBack(key))
        if revealed and step.guess:
            page.adopt(dict(parse_qsl(screen.link)) | {"reveal": "1"})
        st.session_state["live step"] = page

    def check_goal() -> None:
        if step.goal and page.touched:
            names, met = form_of(ref).reached, step.goal.met(page)
            if names or met:
                at = page.scene.query if "x" in names else [page[name] for name in names]
                reach([*at, int(met)])

    page.watched = check_goal  # the board calls it whenever the hand comes to rest
    check_goal()
    with st.container(key=f"picture-{ref.key.replace('/', '-')}"):
        step.body(page)
