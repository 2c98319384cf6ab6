"""Boards that measure between two points. Either can move, so answers are listed by offset."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from datasets.distance import TWO_POINTS, UNIT_SQUARE
from knn_core import Floats
from knn_lab.board import Addon, Board, Slider
from knn_lab.board.spec import METRIC
from knn_lab.lessons.distance.compute.rulers import direct_and_detour, unit_ball
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.wording import METRICS
from knn_lab.shell.palette import GOLD, GREEN, PURPLE
from knn_lab.shell.state import PageState


class Way(NamedTuple):
    name: str
    power: str  # as in a link; empty to follow the slider
    length: str = "direct"
    sum: str = ""  # empty for the general formula
    metric: str = ""


def power_name(p: float) -> str:
    number = f"p = {p:g}".replace("inf", "∞")
    return f"{number} ({METRICS[p]})" if p in METRICS else number


PATHS = (
    Way("City blocks", "1", sum="Δx + Δy = ", metric=METRICS[1]),
    Way("Straight line", "2", sum="√(Δx² + Δy²) = ", metric=METRICS[2]),
    Way("Largest step", "inf", sum="max(Δx, Δy) = ", metric=METRICS[math.inf]),
)
TRIPS = (Way("Direct", ""), Way("Detour", "", "detour", "Δx + Δy = "))

MINKOWSKI = replace(METRIC, label="Power", text=power_name)
BALL = Slider(
    "power",
    "Power",
    (0.25, 0.33, 0.4, 0.5, 0.6, 0.7, 0.85, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 8, 16, math.inf),
    power_name,
)
LONGEST_TERM = 1e7  # beyond this, a power written out says nothing


def gaps(page: PageState) -> Floats:
    """Across and up, from the test point to the other point."""
    points = page.scene.points
    return np.abs(points.X[0] - page.scene.query) if len(points) else np.zeros(2)


def paths(page: PageState) -> Board:
    addons = _addons(page, "paths", MINKOWSKI, PATHS, (PURPLE, GREEN, GOLD))
    sliders = [MINKOWSKI] if page.revealed else []
    return replace(_BARE, sliders=sliders, snap=TWO_POINTS.snap, tools=["move"], addons=addons)


def ball(page: PageState) -> Board:
    addons = _addons(page, "ball", BALL, TRIPS, (GREEN, PURPLE))
    return replace(_BARE, sliders=[BALL], snap=UNIT_SQUARE.snap, addons=addons)


_BARE = Board(answers=False, legend=False, table="none")


def _addons(
    page: PageState, drawing: str, slider: Slider, ways: Sequence[Way], colors: Sequence[str]
) -> list[Addon]:
    if not len(page.scene.points):
        return []
    now, write = page[slider.setting], page.table[slider.setting].write
    powers = tuple(sorted({*map(float, slider.stops), now}))
    across, up = gaps(page)[:, None]
    data = {
        "setting": slider.setting,
        "power": write(now),
        "powers": [write(p) for p in powers],
        "exact": _table(across, up, powers),
        "colors": colors,
    }
    listed = data | {"ways": [way._asdict() for way in ways]}
    return [
        Addon("ways", listed, _offsets, (powers,), spoils=False),
        Addon(drawing, data, _offsets, (powers,), spoils=False),
    ]


def _offsets(grid: Lattice, powers: tuple[float, ...]) -> dict[str, Any]:
    across, up = (np.subtract(axis.values, axis.values[0]) for axis in (grid.x, grid.y))
    outlines = [unit_ball(p).round(4).tolist() for p in powers]
    return _table(across, up, powers) | {"outlines": outlines}


def _table(across: Floats, up: Floats, powers: Sequence[float]) -> dict[str, Any]:
    direct, detour = np.stack([direct_and_detour(across, up, p) for p in powers], axis=1)
    return {
        "across": [f"{gap:g}" for gap in across.round(9)],
        "up": [f"{gap:g}" for gap in up.round(9)],
        "acrossTerms": [_terms(across, p) for p in powers],
        "upTerms": [_terms(up, p) for p in powers],
        "direct": direct.ravel(),
        "detour": detour.ravel(),
        "steep": np.greater.outer(up.round(9), across.round(9)).ravel(),
    }


def _terms(values: Floats, p: float) -> list[str]:
    with np.errstate(over="ignore"):
        terms = values.round(9) ** p
    return [
        "" if term >= LONGEST_TERM else f"{term:,.0f}" if term >= 1000 else f"{term:.4g}"
        for term in terms
    ]
