"""The boards of a live class: before the reveal, with the class's answers, and after it."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, nan

from knn_lab.board import Addon, Board, Mark, Panel
from knn_lab.board.reply import reply
from knn_lab.board.request import Exchange
from knn_lab.classroom.deck import QuestionRef
from knn_lab.classroom.live.forms import Form
from knn_lab.classroom.live.results import Tally
from knn_lab.classroom.questions import question_of
from knn_lab.quiz.pictures import picture_board
from knn_lab.quiz.questions.question import Picture
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import words
from knn_lab.shell.state import PageState

PICKED = words("picked")
ASKING = Board(sliders=(), answers=False, handle="fixed", table="none")
ALIVE = Board(sliders=("k",), table="none")


def with_answers(spec: Board, form: Form, rounds: Sequence[Tally]) -> Callable[[PageState], Board]:
    """Taps land as dots, and picked points glow. Each round has a panel of its own."""
    crowds: list[dict[str, object]] = []
    for tally in rounds:
        if form.kind == "pick":
            rows = Counter(int(row) for response in tally.responses for row in response)
            crowds.append({"glows": [(row, n, n / tally.answered) for row, n in rows.items()]})
        else:
            parts = 3 if form.kind == "add" else 2  # a place, and perhaps a class
            dots = Counter(response[:parts] for response in tally.responses)
            crowds.append({"dots": [(n, *response) for response, n in dots.items()]})
    titles = ("Before discussion", "After discussion") if len(rounds) == 2 else ("",)

    def crowded(page: PageState) -> Board:
        panel = spec.panels[0] if spec.panels else Panel(page.scene.model)
        return replace(
            spec,
            panels=[replace(panel, title=title) for title in titles],
            addons=[*spec.addons, Addon("crowd", {"panels": crowds})],
        )

    return crowded


@shared_cache(64)
def phone_board(form: Form | None, with_code: bool) -> bytes:
    """A question's board as one reply for every phone. It holds no answers and needs no server.

    with_code: add the board's script, which a phone fetches once, as it joins.
    """
    picture = form.picture if form and form.picture else Picture(Scene(data="blank"))
    kind = form.kind if form else "watch"
    spec = picture_board(picture, "maps" if picture.maps else "column")
    page = PageState("phones")
    page.declare(picture.scene, [PICKED])
    if kind in ("move", "add"):
        spec = replace(spec, handle="free")
    if kind == "add":  # the handle is the new point, so the test point is drawn in its place
        [panel], (x, y) = spec.panels, picture.scene.query
        cross = [(x + 0.2, y + 0.2), (x - 0.2, y - 0.2), (nan, nan), (x - 0.2, y + 0.2)]
        mark = Mark([*cross, (x + 0.2, y - 0.2)], "Test point", width=3)
        spec = replace(spec, panels=[replace(panel, marks=[*panel.marks, mark])])
        left, _, bottom, _ = picture.scene.points.window
        page.set(x=ceil(left), y=ceil(bottom))
    spec = replace(spec, pick=PICKED.name if kind == "pick" else None)
    whole = reply(spec, page, Exchange(), ())
    header = json.loads(whole[4 : 4 + int.from_bytes(whole[:4], "little")])
    return whole if with_code else reply(spec, page, Exchange(), {header["code"]})


def worked_picture(ref: QuestionRef) -> Picture | None:
    """The picture that goes with a quiz question's answer."""
    question = question_of(ref)
    assert question
    return question.grade(()).working.picture or question.picture
