"""Regression: the neighbors' average in place of their vote."""

from dataclasses import replace

import streamlit as st

from datasets.builtin import REAL
from datasets.curves import LINE, TRAIL, TRAIL_HILLS, diabetes
from datasets.points import Points
from knn_lab.board import Board, board
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.regression.boards import regression_board
from knn_lab.lessons.regression.compute.regression import errors, prediction
from knn_lab.lessons.step import Guess, Step
from knn_lab.lessons.widgets import small_print
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Values
from knn_lab.shell.state import PageState

HILLS = "True height", TRAIL_HILLS


def average(page: PageState) -> None:
    def spec(now: PageState) -> Board:
        shown = regression_board(now, model_on(now), unit=" m", curve=False)
        # At k = 1 every option of the guess would be right.
        return shown if now.revealed else replace(shown, sliders=())

    board(page, spec)


def steps(page: PageState) -> None:
    board(page, lambda now: regression_board(now, model_on(now), unit=" m", truth=HILLS))


def weighted(page: PageState) -> None:
    def model(now: PageState) -> Model:
        return model_on(now) if now.revealed else model_on(now).with_rules(weight_power=0)

    board(page, lambda now: regression_board(now, model(now), unit=" m", weighting=True))


def error(page: PageState) -> None:
    board(
        page,
        lambda now: regression_board(now, model_on(now), unit=" m", truth=HILLS, error=True),
    )


def best_k(page: PageState) -> str:
    k = errors(model_on(page)).best_k
    return "k = 1" if k == 1 else f"k = {len(TRAIL)}" if k >= len(TRAIL) - 1 else "A k in between"


def at_best_k(model: Model) -> Values:
    return {"k": errors(model).best_k}


def error_takeaway(page: PageState) -> str:
    found = errors(model_on(page))
    return f"k = {found.best_k} misses least. Too small copies noise; too large flattens the hills."


def beyond(page: PageState) -> None:
    line = "y = x", [(-2, -2), (22, 22)]
    board(page, lambda now: regression_board(now, model_on(now), truth=line))


def beyond_takeaway(page: PageState) -> str:
    at_100 = prediction(model_on(page).with_rules(k=3, weight_power=0), 100)
    return f"Past the data, neighbors stop changing: at x = 100 the 3 nearest average {at_100:g}."


def patients(page: PageState) -> Model:
    with st.spinner("Loading the patients…"):
        return model_on(page, diabetes())


def real(page: PageState) -> None:
    patients(page)
    board(page, lambda now: regression_board(now, model_on(now, diabetes()), error=True))
    small_print(
        page,
        "Many patients share a body mass index, so ties for k-th place are common. "
        f"{REAL['diabetes'].credit}",
    )


def real_gain(page: PageState) -> str:
    found = errors(patients(page))
    left = found.left_out.min() / found.baseline
    return "No" if left >= 1 else "Somewhat" if left > 0.5 else "It halves the error"


def real_takeaway(page: PageState) -> str:
    found = errors(patients(page))
    return (
        f"The average misses by {found.baseline:.0f}, and k = {found.best_k} by "
        f"{found.left_out.min():.0f}. Most of the scatter remains."
    )


STEPS = (
    Step(
        "average",
        "Predict",
        "Noisy heights along a trail. What do the lit neighbors predict?",
        average,
        "For a number, KNN averages the neighbors' values. Drag the test point.",
        Guess(("The nearest's value", "Their average", "The highest"), lambda _: "Their average"),
        Scene(given=TRAIL, k=5, x=3.9),
    ),
    Step(
        "steps",
        "Curve",
        "Predict at every spot. What line do the predictions trace?",
        steps,
        "The average moves only when a neighbor is swapped. Larger k, smaller steps.",
        Guess(("A straight line", "A smooth curve", "A staircase"), lambda _: "A staircase"),
        Scene(given=TRAIL, k=2, x=3.9),
    ),
    Step(
        "weighted",
        "Weights",
        "Weight by 1/distance. What will the curve do at a training point?",
        weighted,
        "Weights bend the flat steps, and pin the curve to every point, noise and all.",
        Guess(("Stay as it is", "Pass through it", "Avoid it"), lambda _: "Pass through it"),
        Scene(given=TRAIL, k=8, w=1, x=3.9),
    ),
    Step(
        "error",
        "Error",
        "Predict each point from all the others. Which k misses least?",
        error,
        error_takeaway,
        Guess(
            ("k = 1", "A k in between", f"k = {len(TRAIL)}"),
            best_k,
            lambda page: at_best_k(model_on(page)),
        ),
        Scene(given=TRAIL, k=1, x=3.9),
    ),
    Step(
        "beyond",
        "Beyond",
        "The points climb in a line. What do predictions do past the last?",
        beyond,
        beyond_takeaway,
        Guess(("Keep climbing", "Go flat", "Fall to zero"), lambda _: "Go flat"),
        Scene(given=LINE, k=3, x=18),
    ),
    Step(
        "real",
        "Real data",
        "Real diabetes patients. Does KNN beat guessing the average?",
        real,
        real_takeaway,
        Guess(
            ("No", "Somewhat", "It halves the error"),
            real_gain,
            lambda page: at_best_k(patients(page)),
        ),
        # The patients load only when this step is opened.
        Scene(given=Points.of([], []), k=20, dties="all", x=30),
    ),
)
