"""Addons for boards that measure the same points in different ways."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from knn_lab.board import Addon
from knn_lab.board.blobs.wire import MAX_LINES
from knn_lab.lessons.compute.comparing import first_feature_share, only_in, voters, voters_across
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model
from knn_lab.shell.palette import GOLD, PURPLE
from knn_lab.shell.state import PageState


class Gauge(NamedTuple):
    label: str
    value: float  # from 0 to 1
    panel: int = 0
    note: str = ""


def gauges(*rows: Gauge, caption: str = "") -> Addon:
    """Percentages as bars, each with its panel. `caption` goes with the controls."""
    return Addon("gauges", {"rows": [row._asdict() for row in rows], "caption": caption})


def switch(page: PageState, setting: str, label: str, options: Mapping[str, str]) -> Addon:
    """A row of choices among the board's own controls, so that only the board reruns."""
    data = {"setting": setting, "label": label, "options": options, "value": page[setting]}
    return Addon("switch", data, spoils=False)


def shares(page: PageState, models: Sequence[Model], features: Sequence[str]) -> list[Addon]:
    """For each panel, a bar of how much each feature adds to the distances."""
    if not len(models[0].points):
        return []
    x, y = page.scene.query
    resting = [_percent(model, [x], [y]).item() for model in models]
    data = {"features": features, "colors": (PURPLE, GOLD), "percent": resting}
    return [Addon("shares", data, _shares, tuple(models))]


def changed(page: PageState, one: Model, other: Model) -> list[Addon]:
    """Rings around the neighbors that the other panel lacks, wherever lines are drawn."""
    if not len(one.points) or one.rules.k > MAX_LINES:
        return []
    resting = _swapped(*(voters(model, [page.scene.query]) for model in (one, other)))
    return [Addon("changed", {"rows": resting.ravel()}, _changed, (one, other))]


def _percent(model: Model, xs: Sequence[float], ys: Sequence[float]) -> np.ndarray[Any, Any]:
    return np.rint(100 * first_feature_share(model, xs, ys)).astype(np.uint8)


def _shares(grid: Lattice, *models: Model) -> dict[str, Any]:
    """(panels, cells)"""
    return {"percent": np.array([_percent(m, grid.x.values, grid.y.values) for m in models])}


def _swapped(one: np.ndarray[Any, Any], other: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """(queries, panels, slots)"""
    return np.stack([only_in(one, other), only_in(other, one)], axis=1)


def _changed(grid: Lattice, one: Model, other: Model) -> dict[str, Any]:
    return {"rows": _swapped(voters_across(one, grid), voters_across(other, grid))}
