"""The boards of the steps that work out one prediction by hand."""

from datasets.worked import DOGS_AND_HORSES, FOUR_POINTS
from knn_lab.board import Addon, Board, Slider
from knn_lab.lessons.arithmetic import arithmetic
from knn_lab.lessons.how_it_works import sheets
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.state import PageState

_SNAP = FOUR_POINTS.snap
_WEIGHTING = Slider("w", "Weighting", (0, 1, 2), weighting_name)


def _every_k(page: PageState) -> range:
    return range(1, len(page.scene.points) + 1)


def measure(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.measuring, page["point"], pick="point")
    return Board(sliders=(), answers=False, snap=_SNAP, addons=[sheet])


def sort(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.sorting)
    return Board(sliders=(), answers=False, snap=_SNAP, addons=[sheet])


def take(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.taking, ks=_every_k(page))
    return Board(sliders=["k"], answers=False, snap=_SNAP, addons=[sheet])


def vote(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.voting, ks=_every_k(page))
    return Board(sliders=["k", _WEIGHTING], snap=_SNAP, table="none", addons=[sheet])


def probability(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.estimating, ks=_every_k(page))
    return Board(sliders=["k"], snap=DOGS_AND_HORSES.snap, table="none", addons=[sheet])


def storing(page: PageState) -> Board:
    table = Addon("arithmetic", {"fixed": sheets.stored(page.scene.model)})
    return Board(
        sliders=(), snap=_SNAP, table="none", tools=("add", "move", "delete"), addons=[table]
    )
