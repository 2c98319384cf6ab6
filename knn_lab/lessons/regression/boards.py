"""The board as a regression plot: js/addons/regression.js, and what it looks up."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_lab.board import Addon, Board, Mark, Panel
from knn_lab.board.spec import WEIGHTING
from knn_lab.lessons.readouts import Series, k_stops, trend
from knn_lab.lessons.regression.compute.regression import (
    errors,
    neighbors,
    predictions,
    scikit_errors,
    scikit_predictions,
)
from knn_lab.scenes.lattice import Lattice, lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.palette import GRAY, ORANGE, PURPLE
from knn_lab.shell.score_colors import TRAINING, VALIDATED
from knn_lab.shell.state import PageState

TIES = {"first": "the earliest row counts", "all": "all of them count", "random": "a draw decides"}

CURVE_POINTS = 640  # about one per pixel, so that a step looks like one
LEVELS = 2000  # heights in a window: whole numbers deflate far better than floats


def regression_board(
    page: PageState,
    model: Model,
    *,
    unit: str = "",
    decimals: int = 1,
    curve: bool = True,
    weighting: bool = False,
    truth: tuple[str, ArrayLike] | None = None,
    error: bool = False,
) -> Board:
    """Until the reveal, it lights the neighbors but holds back all that they predict.

    weighting: offer that slider, and keep the uniform curve in view to compare with.
    truth: the name and the path of the line that the points came from.
    error: chart the error against k.
    """
    ks, x, told = k_stops(model), page.scene.query[0], page.revealed
    weighted, anyk = model.rules.weight_power > 0, model.with_rules(k=1)
    curves: tuple[str, ...] = ("curve",) if curve and told else ()
    key = [(truth[0], f"dashed {GRAY}")] if truth else []
    if weighting and (weighted or not told):
        curves += ("uniform",)
        key += [("Uniform", f"solid {PURPLE}")]
    if "curve" in curves:
        name = weighting_name(model.rules.weight_power) if weighting else "KNN's prediction"
        key += [(name, f"solid {ORANGE}")]
    on_lattice = x in lattice_over(model.points.window).x.values
    data = {
        "exact": None if on_lattice else answers(anyk, [x], ks, told, decimals),
        "unit": unit,
        "decimals": decimals,
        "weighted": weighted,
        "tie": f"Distance tie: {TIES[model.rules.distance_ties]}.",
        "key": key,
        "color": ORANGE,
        "uniformColor": PURPLE,
    }
    addons = [Addon("regression", data, _lookup, (anyk, ks, told, decimals, curves), spoils=False)]
    if error and told:
        addons += _error_chart(model, ks, unit)
    marks = [Mark(np.asarray(truth[1]).tolist(), color=GRAY, dashed=True)] if truth else []
    return Board(
        panels=[Panel(model, marks=marks)],
        sliders=(WEIGHTING, "k") if weighting and told else ("k",),
        answers=False,
        legend=False,
        handle="x",
        table="none",
        addons=addons,
    )


def answers(
    model: Model, xs: ArrayLike, ks: tuple[int, ...], told: bool, decimals: int
) -> dict[str, Any]:
    """Flat arrays, position by position."""
    found = neighbors(model, xs, ks)
    arrays: dict[str, NDArray[Any]] = {
        "rows": found.rows.astype(np.uint16),
        "weights": np.rint(found.weights * 255).astype(np.uint8),
        "voters": found.voters.astype(np.uint16),
        "lead": np.rint(found.lead * 100).astype(np.uint8),
        "tied": found.tied,
    }
    if told:  # in units of the last digit, rounded here so that the browser shows just that
        means = predictions(model, xs, ks).T
        theirs = np.where(found.tied, scikit_predictions(model, xs, ks, found.tied), means)
        for name, values in ("means", means), ("theirs", theirs):
            arrays[name] = np.rint(10**decimals * values).astype(np.int32)
    return {name: array.ravel() for name, array in arrays.items()}


def _lookup(
    grid: Lattice,
    model: Model,
    ks: tuple[int, ...],
    told: bool,
    decimals: int,
    curves: tuple[str, ...],
) -> dict[str, Any]:
    left, right, bottom, top = model.points.window
    # The training points are among the samples, because a weighted curve has its spikes there.
    along = np.union1d(np.linspace(left, right, CURVE_POINTS), model.points.X[:, 0])

    def heights(of: Model) -> NDArray[np.uint16]:
        levels = (predictions(of, along, ks) - bottom) / (top - bottom) * LEVELS
        return np.rint(levels).astype(np.uint16)

    models = {"curve": model, "uniform": model.with_rules(weight_power=0)}
    return (
        answers(model, grid.x.values, ks, told, decimals)
        | {"ks": ks, "along": along.astype(np.float32), "levels": LEVELS}
        | {name: heights(models[name]) for name in curves}
    )


def _error_chart(model: Model, ks: tuple[int, ...], unit: str) -> list[Addon]:
    found, at, text = errors(model), np.array(ks) - 1, f"{{:.1f}}{unit}".format
    both = np.concatenate([found.left_out, found.training]) / 20
    low, high = 20 * np.floor(both.min()), 20 * np.ceil(both.max())
    ours = [f"{found.left_out[k - 1]:.1f}, {found.training[k - 1]:.1f}" for k in ks]
    theirs = [f"{left_out:.1f}, {training:.1f}" for left_out, training in scikit_errors(model, ks)]
    tied = Series("With scikit-learn's ties", range(len(ks)), lambda stop: theirs[int(stop)])
    return trend(
        "k",
        ks,
        Series("Error on left-out points", found.left_out[at].tolist(), text, VALIDATED),
        Series("Error on training points", found.training[at].tolist(), text, TRAINING),
        *([tied] if theirs != ours else []),
        title="k",
        ends=("Overfitting", "Underfitting"),
        x_ticks=[k for k in (1, 3, 10, 30, 100, 300) if k <= ks[-1]],
        y_ticks=(low, (low + high) / 2, high),
        note="The error is the typical miss (RMSE): square each miss, average, and take the root.",
    )
