"""A few lines of working beside the board, which follow the test point while it is dragged.

A writer turns a model and a position into a `Sheet`. Python calls it for every position on the
board's grid, so keep `snap` coarse; addons/arithmetic.js shows the one under the hand.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Literal

from knn_lab.board import Addon
from knn_lab.lessons.compute.sheet import Sheet, sheets_over
from knn_lab.scenes.model import Model
from knn_lab.shell.state import PageState


def arithmetic(
    page: PageState,
    model: Model,
    write: Callable[..., Sheet],
    *args: Hashable,
    pick: str | None = None,
    buttons: Mapping[str, Mapping[str, Any] | None] | None = None,
    ks: Sequence[int] = (),
    spoils: bool = True,
    runs: Literal["afterwards", "in the server"] = "afterwards",
) -> Addon:
    """write: called as `write(model, query, *args)`.

    pick: the setting that a line's `value` goes to.
    buttons: by label, the settings that each changes; None disables it.
    ks: the stops of the board's k slider, if it has one.
    runs: when the grid's sheets are written: after the picture, or in the server before it.
    """

    def spelled(changes: Mapping[str, Any]) -> dict[str, str]:
        return {name: page.table[name].write(value) for name, value in changes.items()}

    query = page.scene.query
    data = {
        "resting": {k: write(model.with_rules(k=k), query, *args) for k in {*ks, model.rules.k}},
        "pick": pick and (pick, page[pick]),
        "buttons": [(label, does and spelled(does)) for label, does in (buttons or {}).items()],
    }
    return Addon("arithmetic", data, sheets_over, (write, model, *args), spoils, runs=runs)
