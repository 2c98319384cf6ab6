"""The rules that a board states in words, because no control shows them."""

from collections.abc import Sequence
from typing import Any

from knn_lab.board.spec import Board, Slider
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import unusual_rules
from knn_lab.shell.state import PageState


def statement(spec: Board, page: PageState, models: Sequence[Model]) -> dict[str, Any]:
    """For a reply's header. Rules in which panels differ are left to their titles."""
    if not spec.answers:
        return {"stated": [], "statesK": False}
    sliders = {each.setting if isinstance(each, Slider) else each for each in spec.sliders}
    shown = {name for name in sliders if not page.hides(name)} | set(spec.explained)
    scaled = page.scene.model.stretch
    first, *others = (
        unusual_rules(model.rules, page.scene.scale if model.stretch == scaled else "none")
        for model in models
    )
    shared = {
        name: words
        for name, words in first.items()
        if all(other.get(name) == words for other in others)
    }
    one_k = len({model.rules.k for model in models}) == 1
    return {
        "stated": [words for name, words in shared.items() if name not in shown],
        "statesK": one_k and "k" not in shown and spec.handle != "none",
    }
