"""The scaling lesson's linked boards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from datasets.scaling import CUSTOMERS
from knn_lab.board import Addon, Board, Mark, Panel, Slider
from knn_lab.lessons.comparing import Gauge, changed, gauges, shares, switch
from knn_lab.lessons.scaling.compute.loudness import (
    OUTLIER_ROW,
    SAMPLES,
    mean_accuracy,
    with_outlier,
)
from knn_lab.lessons.scaling.compute.scalers import TERMS, center_and_spread
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import SCALERS, Model, stretch_of
from knn_lab.shell.state import PageState

UNITS = {"dollars": "Dollars", "thousands": "Thousands"}
SCALER_TITLES = {scale: title for scale, (title, _) in SCALERS.items()}
FITTED = {scale: SCALER_TITLES[scale] for scale in TERMS}
LOUDEST = 1000

LOUDNESS = Slider("loud", "Loudness", (1, 3, 10, 30, 100, 300, LOUDEST), "× {:,g}".format)
OUTLIER = Slider(
    "outlier", "Outlier at", (5, 20, 50, 100, 200, 500, 1000, 3000, 10_000), "{:,g}".format
)

_FEATURES = ("Age", "Income")
_AVERAGED = f"mean of {SAMPLES} samples"


def raw(page: PageState) -> Model:
    return replace(page.scene.model, stretch=(1.0, 1.0))


def in_thousands(page: PageState) -> Model:
    model = raw(page)
    points = replace(model.points, axes=(model.points.axes[0], "Income ($ thousands)"))
    return Model(points, model.rules, (1.0, 1 / 1000))


def scaled(model: Model, scale: str) -> Model:
    """A scaler cancels whatever the features were multiplied by."""
    return replace(model, stretch=stretch_of(model.points, scale))


def units(page: PageState) -> Board:
    dollars = other = Panel(raw(page), "Income in dollars")
    if page["units"] == "thousands":
        other = Panel(in_thousands(page), "Income in thousands", units=(1, 1000))
    choices = switch(page, "units", "Second board", UNITS)
    return _pair(page, dollars, other, _FEATURES, [choices], snap=CUSTOMERS.snap)


def noise(page: PageState) -> Board:
    loudness, scale, rules = page["loud"], page["scale"], page.scene.model.rules
    loud, ticks = replace(page.scene.model, stretch=(1.0, loudness)), (1, 1 / loudness)
    fixed = loud if scale == "none" else scaled(loud, scale)
    addons = [switch(page, "scale", "Scaler", SCALER_TITLES)]
    if page.revealed:
        scores = (
            Gauge(f"Test accuracy, {_AVERAGED}", mean_accuracy(rules, each, loudness), panel)
            for panel, each in enumerate(("none", scale))
        )
        addons.append(gauges(*scores))
    panels = Panel(loud, "Raw", units=ticks), Panel(fixed, _title(scale), units=ticks)
    features = () if page["present"] else ("Useful", "Noise")  # a projector needs the height
    return _pair(page, *panels, features, addons, sliders=[LOUDNESS], snap=(0.1, 0.1))


def scalers(page: PageState) -> Board:
    scale, model = page["scaler"], raw(page)
    addons = [switch(page, "scaler", "Scaler", FITTED)]
    if len(model.points):
        x, y = page.scene.query
        working = {"formula": formula(scale), **_working(model, scale, [x], [y])}
        addons.append(Addon("working", working, _working_across, (model, scale), spoils=False))
    panels = Panel(model, "Raw"), Panel(scaled(model, scale), _title(scale))
    return _pair(page, *panels, _FEATURES, addons, snap=CUSTOMERS.snap)


def outlier(page: PageState) -> Board:
    value, model = page["outlier"], page.scene.model
    points = with_outlier(model.points, value)
    panels, scores = [], []
    for i, (scale, title) in enumerate(FITTED.items()):
        moved = scaled(Model(points, model.rules), scale)
        panels.append(Panel(moved, title, _pointer(moved, value), units=(1, 1 / LOUDEST)))
        if page.revealed and len(points):
            center, spread = (each[0] for each in center_and_spread(points.X, scale))
            note = f"{formula(scale, 'x')}\n= {_fraction('x', center, spread)}"
            scores.append(Gauge("Accuracy", outlier_accuracy(page, scale), i, note))
    bars = gauges(*scores, caption=f"Test accuracy, {_AVERAGED}" if scores else "")
    return Board(
        panels,
        [OUTLIER],
        handle="none",
        table="none",
        legend=False,
        addons=[replace(bars, spoils=False)],  # empty until the reveal, but it lays out the plots
    )


def outlier_accuracy(page: PageState, scale: str) -> float:
    return mean_accuracy(page.scene.model.rules, scale, LOUDEST, page["outlier"])


def _pair(
    page: PageState,
    one: Panel,
    other: Panel,
    features: Sequence[str],
    addons: Sequence[Addon],
    *,
    snap: tuple[float, float],
    sliders: Sequence[Slider] = (),
) -> Board:
    models = one.model, other.model
    bars = shares(page, models, features) if features else []
    every = [*bars, *addons, *changed(page, *models)]
    return Board([one, other], sliders, snap=snap, table="none", addons=every)


def _title(scale: str) -> str:
    return FITTED.get(scale, "No scaler")


def _pointer(model: Model, value: float) -> list[Mark]:
    """An arrow to the outlier, or to where it left the board."""
    if not len(model.points):
        return []
    edge, y = model.points.window.right, model.points.X[OUTLIER_ROW, 1]
    tip = min(value, edge) - 0.25
    head = [(tip - 0.3, y + 0.25), (tip, y), (tip - 0.3, y - 0.25)]
    return [Mark([(tip - 1.1, y), (tip, y), (np.nan, np.nan), *head], width=3)]


def formula(scale: str, value: str = "value") -> str:
    return "({} − {}) / {}".format(value, *TERMS[scale])


def number(value: float) -> str:
    text = f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 2) + 0:g}"
    return text.replace("-", "−")


def _fraction(value: str, center: float, spread: float) -> str:
    return f"({value} {'+' if center < 0 else '−'} {number(abs(center))}) / {number(spread)}"


def _working(model: Model, scale: str, xs: Sequence[float], ys: Sequence[float]) -> dict[str, Any]:
    """The scaler's sum written out, for each of the `xs` and each of the `ys`."""
    learned = zip(_FEATURES, (xs, ys), *center_and_spread(model.points.X, scale), strict=True)
    across, up = (
        [
            f"{name}: {_fraction(number(value), center, spread)} = "
            + number((value - center) / spread)
            for value in values
        ]
        for name, values, center, spread in learned
    )
    return {"across": across, "up": up}


def _working_across(grid: Lattice, model: Model, scale: str) -> dict[str, Any]:
    return _working(model, scale, grid.x.values, grid.y.values)
