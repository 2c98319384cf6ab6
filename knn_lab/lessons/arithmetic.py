"""A few lines of working beside the board, which follow the test point while it is dragged.

A writer turns a model and a position into a `Sheet`. Python calls it for every position on the
board's grid, so keep `snap` coarse; js/addons/arithmetic.js shows the one under the hand.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypedDict

from knn_lab.board import Addon
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model
from knn_lab.shell.state import PageState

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


def arithmetic(
    page: PageState,
    model: Model,
    write: Callable[..., Sheet],
    *args: Hashable,
    pick: str | None = None,
    buttons: Mapping[str, Mapping[str, Any] | None] | None = None,
    ks: Sequence[int] = (),
    spoils: bool = True,
) -> Addon:
    """write: called as `write(model, query, *args)`.

    pick: the setting that a line's `value` goes to.
    buttons: by label, the settings that each changes; None disables it.
    ks: the stops of the board's k slider, if it has one.
    """

    def spelled(changes: Mapping[str, Any]) -> dict[str, str]:
        return {name: page.table[name].write(value) for name, value in changes.items()}

    query = page.scene.query
    data = {
        "resting": {k: write(model.with_rules(k=k), query, *args) for k in {*ks, model.rules.k}},
        "pick": pick and (pick, page[pick]),
        "buttons": [(label, does and spelled(does)) for label, does in (buttons or {}).items()],
    }
    return Addon("arithmetic", data, _sheets, (write, model, *args), spoils)


def _sheets(grid: Lattice, write: Callable[..., Sheet], model: Model, *args: Any) -> dict[str, Any]:
    return {"sheets": [write(model, (x, y), *args) for x, y in grid.positions.tolist()]}
