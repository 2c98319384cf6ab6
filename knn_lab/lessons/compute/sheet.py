"""A few lines of working for one position of the test point, and for a whole grid of them."""

from collections.abc import Callable
from typing import Any, TypedDict

from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model

Query = tuple[float, float]
Words = list[str | int]  # a number stands for the marker of the class in that position


class Line(TypedDict, total=False):
    head: Words
    work: Words
    result: Words
    bar: float  # from 0 to 1, in place of `work`
    look: str  # "out" is faint, "part" is indented
    value: str  # picking this line gives the sheet's setting this value


class Spoke(TypedDict, total=False):
    """A line from the test point to a training point."""

    row: int
    text: str
    dashed: bool


class Sheet(TypedDict, total=False):
    heading: str
    lines: list[Line]
    note: str  # prose, so not shown to a lecture hall
    spokes: list[Spoke]
    ring: float  # the radius of a circle around the test point
    legs: tuple[int, str, str]  # a row, and the labels of the way across and up to it


def sheets_over(
    grid: Lattice, write: Callable[..., Sheet], model: Model, *args: Any
) -> dict[str, Any]:
    return {"sheets": [write(model, (x, y), *args) for x, y in grid.positions.tolist()]}
