"""Numbers and a small chart beside the board, worked out for every stop of a slider."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from datasets.points import Points
from knn_lab.board import Addon
from knn_lab.board.spec import Slider, k_slider
from knn_lab.scenes.edits import NO_EDITS
from knn_lab.scenes.model import Model
from knn_lab.shell.state import PageState

K_ENDS = ("Few neighbors", "Many neighbors")


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]  # one per stop
    text: Callable[[float], str] = "{:.0%}".format
    color: str = ""  # with a color, `trend` draws it as a line


def model_on(page: PageState, points: Points | None = None) -> Model:
    """The page's rules on these points, or on its own, for a board that offers no editing."""
    given = page.scene.given if points is None else points
    return replace(page.scene, given=given, edits=NO_EDITS).model


def k_stops(model: Model, slider: Slider | None = None) -> tuple[int, ...]:
    """What the board's k slider offers: its own stops, and the k that a link asked for."""
    stops = (slider or k_slider(len(model.points))).stops
    return tuple(sorted({*map(int, stops), model.rules.k}))


def figures(setting: str, stops: Sequence[float], *series: Series, spoils: bool = True) -> Addon:
    """Each series' value at the slider's stop."""
    rows = [
        {"name": each.name, "color": each.color, "texts": [each.text(v) for v in each.values]}
        for each in series
    ]
    data = {"setting": setting, "stops": _written(stops), "rows": rows}
    return Addon("figures", data, spoils=spoils)


def trend(
    setting: str,
    stops: Sequence[float],
    *series: Series,
    title: str,
    x_ticks: Sequence[float],
    y_ticks: Sequence[float],
    note: str = "",
    ends: tuple[str, str] | None = None,
) -> list[Addon]:
    """The figures, and under them their lines on a log axis. `y_ticks` rise and span the chart.

    ends: a word or two for each end of the axis. A chart against k always has some.
    """
    lines = [each for each in series if each.color]
    shift = 1 - min(stops[0], 1)  # so that a first stop of 0 has a logarithm

    def across(values: ArrayLike) -> list[float]:
        ends = np.log(np.add([stops[0], stops[-1]], shift))
        return list(np.interp(np.log(np.add(values, shift)), ends, (0, 100)).round(2).tolist())

    def down(values: ArrayLike) -> list[float]:
        heights = np.asarray(values, dtype=float)
        return list(np.interp(heights, (y_ticks[0], y_ticks[-1]), (100, 0)).round(2).tolist())

    courses = (
        f"{each.name} goes from {each.text(each.values[0])} to {each.text(each.values[-1])}."
        for each in lines
    )
    data = {
        "setting": setting,
        "stops": _written(stops),
        "title": title,
        "note": note,
        "ends": ends or (K_ENDS if setting == "k" else ()),
        "alt": f"A chart against {title}, from {stops[0]:g} to {stops[-1]:g}. {' '.join(courses)}",
        "across": across(stops),
        "xTicks": list(zip(across(x_ticks), map("{:,g}".format, x_ticks), strict=True)),
        "yTicks": [
            (at, re.sub(r"\.0\b| .*", "", lines[0].text(tick)))  # the figures give the unit
            for at, tick in zip(down(y_ticks), y_ticks, strict=True)
        ],
        "lines": [{"color": each.color, "down": down(each.values)} for each in lines],
    }
    return [figures(setting, stops, *series), Addon("trend", data)]


def _written(stops: Sequence[float]) -> list[str]:
    """As in a link."""
    return [repr(float(stop)).removesuffix(".0") for stop in stops]
