"""The boards on which KNN's weaknesses show, each with one slider."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from datasets.points import Points, Window
from datasets.weaknesses import FRUIT, RINGS, moons
from knn_core import Rules
from knn_lab.board import Addon, Board, Mark, Panel, Slider
from knn_lab.lessons.limits.compute import awkward, dimensions
from knn_lab.lessons.limits.compute import selection_leak as leak
from knn_lab.lessons.readouts import Series, figures, k_stops, model_on, trend
from knn_lab.lessons.rings import rings
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model
from knn_lab.shell.palette import ORANGE
from knn_lab.shell.score_colors import HELD_OUT
from knn_lab.shell.state import PageState

IRRELEVANT = Slider("extra", "Random features", dimensions.IRRELEVANT)
RARE_K = Slider("k", "k", range(1, 42, 2))
WRONG = Slider("wrong", "Wrong labels", range(0, 45, 5), "{}%".format)
OUTLIER_K = Slider("k", "k", range(1, 10))
WIDTH = Slider("x", "Test fruit's width", (6, 8, 10, 15, 25, 50, 100, 300, 1000), "{:,g} cm".format)
CANDIDATES = Slider("features", "Features to pick from", (20, 50, 200, 500, 2000), "{:,}".format)

SMALL_K, LARGE_K = 1, 15
SIDES = "Really heads", "Really tails"
SHARES = 0, 0.5, 1


def irrelevant_board(page: PageState) -> Board:
    count = page["extra"] if page.revealed else 0
    here = _true_neighbors(count, [page.scene.query]) | {"k": dimensions.RULES.k}
    return Board(
        panels=[Panel(Model(RINGS, dimensions.RULES), f"Features: x, y and {count or 'no'} more")],
        legend=False,
        sliders=[IRRELEVANT] if page.revealed else [],
        answers=False,
        table="none",
        addons=[
            Addon("wide", here, _true_neighbors_on, (count,), spoils=False),
            *trend(
                "extra",
                IRRELEVANT.stops,
                Series("Accuracy on new points", dimensions.accuracies(), color=HELD_OUT),
                title="random features",
                x_ticks=(0, 3, 10, 100),
                y_ticks=(0.5, 0.75, 1),
            ),
        ],
    )


def _true_neighbors(count: int, spots: ArrayLike) -> dict[str, Any]:
    rows, winners = dimensions.true_neighbors(count, spots)
    return {"rows": rows.astype(np.uint8).ravel(), "winners": winners.astype(np.uint8)}


def _true_neighbors_on(grid: Lattice, count: int) -> dict[str, Any]:
    return _true_neighbors(count, grid.positions)


def rare_board(page: PageState) -> Board:
    model = model_on(page)
    ks = k_stops(model, RARE_K)
    accuracy, recall = awkward.accuracy_and_recall(model.with_rules(k=1), ks)
    return Board(
        panels=[Panel(model)],
        sliders=[RARE_K],
        handle="none" if page["present"] else "free",  # a projector has no room for both readouts
        table="none",
        addons=trend(
            "k",
            ks,
            Series("Accuracy on new patients", accuracy.tolist(), color=HELD_OUT),
            Series("Recall: sick patients found", recall.tolist(), color=ORANGE),
            title="k",
            x_ticks=(1, 3, 10, 30),
            y_ticks=SHARES,
        ),
    )


def mislabeled_board(page: PageState) -> Board:
    wrong = page["wrong"]
    points = moons(wrong)
    ringed = rings(points.X[awkward.wrong_rows(wrong)], 0.17)

    def title(k: int) -> str:
        score = f": {awkward.accuracy_despite(wrong, k):.0%} right on new points"
        return f"k = {k}{score if page.revealed else ''}"

    return Board(
        panels=[Panel(Model(points, Rules(k)), title(k), [ringed]) for k in (SMALL_K, LARGE_K)],
        sliders=[WRONG],
        handle="none",
        legend=False,
        table="none",
    )


def outlier_board(page: PageState) -> Board:
    model = model_on(page)
    ks = k_stops(model, OUTLIER_K)
    area = awkward.territory(model.with_rules(k=1), ks).tolist()
    return Board(
        panels=[Panel(model)],
        sliders=[OUTLIER_K],
        table="none",
        addons=[figures("k", ks, Series("Area that the outlier flips", area, "{:.1%}".format))],
    )


def far_board(page: PageState) -> Board:
    x, y = page.scene.query
    model, widths = model_on(page, awkward.zoomed_out(FRUIT, (x, y))), sorted({*WIDTH.stops, x})
    in_cm = Model(FRUIT, model.rules)
    gaps = [float(in_cm.explain((width, y)).distances[0]) for width in widths]
    return Board(
        panels=[Panel(model)],
        sliders=[WIDTH],
        handle="fixed",
        table="none",
        addons=[figures("x", widths, Series("Nearest fruit", gaps, "{:,.1f} cm away".format))],
    )


def leak_board(page: PageState) -> Board:
    """The noise itself until the guess, and then how the neighbors voted on every row."""
    bare = Board(answers=False, handle="none", table="none")
    if not page.revealed:
        labels, axes = np.array(SIDES)[leak.LABELS], ("noise feature 1", "noise feature 2")
        points = Points.of(leak.noise(2), labels, axes, window=Window(-4.4, 4.4, -3.3, 3.3))
        return replace(bare, panels=[Panel(Model(points, Rules()), "Pure noise")], sliders=[])
    attempts, top, middle = leak.attempts(page["features"]), 240, leak.K / 2
    axes = f"votes for tails, of {leak.K} neighbors", f"rows, over {leak.TABLES} noise tables"
    empty = Points.of([], [], axes, classes=SIDES, window=Window(-0.9, leak.K + 0.45, 0, top))
    marks = [
        Mark([(middle, 0), (middle, top)], width=1.5, dashed=True),
        Mark([(middle - 2, 0.84 * top)], "says heads"),
        Mark([(middle + 0.6, 0.84 * top)], "says tails"),
    ]
    titles = "Picked on all rows", "Picked inside each fold"
    return replace(
        bare,
        panels=[
            Panel(Model(empty, Rules(leak.K)), f"{title}: {attempt.accuracy:.0%} right", marks)
            for attempt, title in zip(attempts, titles, strict=True)
        ],
        sliders=[CANDIDATES],
        addons=[Addon("columns", {"counts": [attempt.counts.tolist() for attempt in attempts]})],
    )
