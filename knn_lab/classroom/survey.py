"""The class as a data set: its answers as a playground scene, and what their units do to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import streamlit as st

from knn_lab.board import Board, Panel, board
from knn_lab.classroom.deck import SurveyRef
from knn_lab.quiz.questions.tasks import Response
from knn_lab.scenes.edits import Edits
from knn_lab.scenes.scene import Scene
from knn_lab.shell import address
from knn_lab.shell.clicker import Action
from knn_lab.shell.state import PageState, open_page

TITLE = "The class is the data set"
SCALING = "Do both questions count equally in who is near whom?"
_MARGIN = 0.04  # of an axis, so that a point at 0 or at the largest answer shows whole


def survey_scene(survey: SurveyRef, responses: Iterable[Response] = ()) -> Scene:
    """The points are sorted, so their order says nothing of who answered when."""
    points = sorted((x, y, int(group)) for x, y, group in responses)
    mosts = survey.across_most, survey.up_most
    edits = Edits(
        added=tuple(points),
        classes=survey.groups,
        axes=(survey.across, survey.up),
        window=tuple(round(most * edge, 2) for most in mosts for edge in (-_MARGIN, 1 + _MARGIN)),
    )
    return Scene(data="blank", edits=edits)


def scaled(scene: Scene) -> Scene:
    return replace(scene, scale="zscore")


def finding(scene: Scene) -> str:
    """Which question outweighs the other in its own units, and whom scaling changes."""
    points = scene.points
    if len(points) < 3 or not points.X.var(axis=0).all():
        return "Scaling needs at least three students, with different answers to both questions."
    variances = points.X.var(axis=0)  # the mean squared difference of a pair is twice this
    loud = int(variances.argmax())
    share = variances[loud] / variances.sum()
    k = min(scene.k, len(points) - 1)
    raw, even = (each.model.each_k(None, [k]).winners for each in (scene, scaled(scene)))
    return (
        f"“{points.axes[loud]}” makes up {'over 99%' if share > 0.99 else f'{share:.0%}'} of "
        f"the squared distance between two of us. With k = {k}, scaling changes the prediction "
        f"for {(raw != even).sum()} of {len(points)}."
    )


def scaling_board(page: PageState) -> Board:
    panels = [
        Panel(page.scene.model, "In our own units"),
        Panel(scaled(page.scene).model, "Scaled"),
    ]
    return Board(panels, sliders=("k",), table="none", explained=("scale",))


@dataclass(frozen=True)
class SurveyStop:
    """Without a room, the instructor asks around and adds the points by hand."""

    key: str
    survey: SurveyRef
    title = TITLE

    def open(self, fixed: address.Params) -> PageState:
        return open_page(self.key, survey_scene(self.survey), fixed=fixed)

    def question(self, page: PageState) -> str:
        return SCALING if page["reveal"] else "Ask a dozen students, and add a point for each."

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        if not page["present"]:
            st.header(self.question(page), anchor=False)
        if page["reveal"]:
            page.watched = lambda: finding(page.scene)
            st.text(finding(page.scene))
            board(page, scaling_board)
        else:
            board(page, Board(sliders=("k",), table="none", tools=("add", "delete")))
        if not (page["present"] or page["reveal"]):
            st.button("Compare with scaling", on_click=page.setter(reveal=True), type="primary")
        else:
            next_button()

    def forward(self, page: PageState) -> Action | None:
        return None if page["reveal"] else page.setter(reveal=True)

    def backward(self, page: PageState) -> Action | None:
        return page.setter(reveal=False) if page["reveal"] else None
