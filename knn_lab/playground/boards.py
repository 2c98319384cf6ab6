"""The board that shows a playground scene."""

import math
from dataclasses import replace

from datasets.points import ASPECT
from knn_lab.board import Board
from knn_lab.board.true_distances import true_distances
from knn_lab.shell.state import PageState

EDITABLE = Board(tools=("add", "move", "relabel", "delete"))


def with_axes_switch(spec: Board, page: PageState) -> Board:
    """Offer "As KNN sees it" wherever that is another picture."""
    model = page.scene.model
    left, right, bottom, top = model.points.window
    shape = (right - left) * model.stretch[0] / ((top - bottom) * model.stretch[1])
    if page["scale"] == "none" and math.isclose(shape, ASPECT, rel_tol=0.01):
        return spec
    return replace(spec, addons=[true_distances(page)])
