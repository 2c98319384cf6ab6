"""What the browser asks for. Nothing in it is trusted."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from knn_lab.board.blobs.jobs import PRIVATE_BYTES, Blobs
from knn_lab.scenes.edits import Edits, as_index, as_point
from knn_lab.scenes.pasted import with_pasted
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.typed import loses_test_point, with_axis_name, with_class_name, with_typed_rows
from knn_lab.shell.state import PageState

MAX_OPS = 200


@dataclass
class Exchange:
    """Where one board's conversation with the browser stands."""

    ack: str = ""  # the last request that was carried out
    draft: bool = False  # a hand is still on a control, so it needs only the picture
    changed: Collection[str] = ()  # the settings in that request
    held: Any = None  # the move of a training point that has not been let go
    preview: Edits | None = None  # the edits with that move in them
    resting: bool = False  # the hand has let go, and the address is yet to be written
    reruns_page: bool = False  # undo, reset or reveal: widgets outside the board are affected
    notice: str = ""
    name: object = field(default_factory=object)  # stands for this board in the prefetch line
    private: Blobs = field(default_factory=lambda: Blobs(PRIVATE_BYTES))


def carry_out(request: dict[str, Any], page: PageState, exchange: Exchange) -> None:
    """Apply a request once, however often it is resent. One that makes no sense is refused."""
    if (ack := str(request.get("id"))[:40]) == exchange.ack:
        return
    exchange.ack, exchange.draft = ack, request.get("draft") is True
    exchange.held, exchange.preview, exchange.notice = None, None, ""
    try:
        ops = request.get("ops", [])[:MAX_OPS]
        page.set(**{name: _read(page, name, text) for name, text in request.get("set", {}).items()})
        exchange.changed = set(request.get("set", {}))
        for op in ops:
            try:
                _do(op, page, exchange)
            except ValueError as error:  # what was done after it still counts
                exchange.notice = str(error)[:200]
        if held := request.get("held"):
            edits = _edited(page.scene, held)
            edits.apply(page.scene.base)
            exchange.preview, exchange.held = edits, [held["row"], *as_point(held["point"])]
    except ValueError as error:
        exchange.notice = str(error)[:200]
    except TypeError, KeyError, AttributeError, OverflowError:
        exchange.notice = "The board sent something that could not be read."


def _do(op: dict[str, Any], page: PageState, exchange: Exchange) -> None:
    commands = {"undo": page.undo, "reset": page.reset, "reveal": page.setter(reveal=True)}
    if op["op"] in commands:
        exchange.reruns_page = True
        commands[op["op"]]()
    else:
        edits = _edited(page.scene, op)
        lost = edits.window != page["edits"].window and loses_test_point(page.scene, edits)
        page.set(edits=edits, **{name: page.table[name].default for name in "xy" if lost})


def _read(page: PageState, name: str, text: Any) -> Any:
    setting = page.table[name]
    try:
        return setting.read(str(text))
    except ValueError:
        raise ValueError(f"“{name}” must be {setting.wanted}.") from None


def _edited(scene: Scene, op: dict[str, Any]) -> Edits:
    row = None if op.get("row") is None else as_index(op["row"])
    match op["op"]:
        case "type":
            x, y, label = op["cells"]
            return with_typed_rows(scene, [(x, y, str(label))], row)
        case "paste":
            return with_pasted(scene, str(op["text"]))
        case "class":
            return with_class_name(scene, as_index(op["index"]), str(op["text"]))
        case "axis":
            return with_axis_name(scene, as_index(op["index"]), str(op["text"]))
    point = op.get("point")
    return scene.edits.with_row(scene.base, row, None if point is None else as_point(point))
