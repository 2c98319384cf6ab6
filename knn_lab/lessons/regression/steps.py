"""Regression: the neighbors' average in place of their vote."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from datasets.builtin import REAL
from datasets.curves import LINE, TRAIL, TRAIL_HILLS, diabetes
from datasets.penguin_cases import MASSES
from datasets.points import Points
from knn_lab.board import Board, board
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.regression.boards import regression_board
from knn_lab.lessons.regression.compute.regression import errors, neighbors, prediction
from knn_lab.lessons.step import Guess, Option, Step
from knn_lab.lessons.widgets import small_print
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Values
from knn_lab.shell.state import PageState

HILLS = "True height", TRAIL_HILLS

# The settings that each question names.
FIVE_PENGUINS = {"k": 5, "w": 0.0}
TWO_READINGS = {"k": 2, "w": 0.0}
EIGHT_WEIGHTED = {"k": 8, "w": 1.0}


def plot(held: Values | None = None, **looks: Any) -> Callable[[PageState], None]:
    """A step's picture. Until the guess, it keeps to the settings in `held` and has no sliders."""

    def spec(page: PageState) -> Board:
        if page.revealed or not held:
            return regression_board(page, model_on(page), **looks)
        shown = regression_board(page, model_on(page.previewing(**held)), **looks)
        return replace(shown, sliders=())

    return partial(board, spec=spec)


def grams(page: PageState) -> str:
    return f"{prediction(model_on(page), page.scene.query[0]):,.0f} g"


def neighbors_range(page: PageState) -> str:
    model, x = model_on(page), page.scene.query[0]
    found = neighbors(model, [x], [model.rules.k])
    heights = model.points.X[found.rows[0, : found.voters.item()], 1]
    return (
        f"Here the lowest neighbor is at {heights.min():g} m and the highest at "
        f"{heights.max():g} m. The prediction is {prediction(model, x):.1f} m."
    )


def staircase_takeaway(page: PageState) -> str:
    rules = model_on(page).rules
    if rules.weight_power:
        return "With equal weights the predictions form a staircase. These weights bend its steps."
    if rules.k == len(TRAIL):
        return f"At k = {rules.k} every reading is always a neighbor, so one flat step is left."
    return "The prediction changes only when a neighbor is swapped, so it moves in steps."


def weighted_takeaway(page: PageState) -> str:
    rules = model_on(page).rules
    if rules.k == 1:
        return "At k = 1 there is only one neighbor, so weights change nothing."
    if not rules.weight_power:
        return "With uniform weights the curve is flat in steps. Any other weighting bends it."
    return "Weights bend the flat steps, and pull the curve through every reading, noise and all."


def best_k(page: PageState) -> str:
    k = errors(model_on(page)).best_k
    return "k = 1" if k == 1 else f"k = {len(TRAIL)}" if k >= len(TRAIL) - 1 else "A k in between"


def at_best_k(model: Model) -> Values:
    return {"k": errors(model).best_k}


def off_by(page: PageState, why: str) -> str:
    model = model_on(page)
    miss = errors(model).left_out[model.rules.k - 1]
    return f"At k = {model.rules.k}, a left-out reading is missed by about {miss:.0f} m. {why}"


def error_takeaway(page: PageState) -> str:
    k = errors(model_on(page)).best_k
    return f"Here k = {k} misses least. A tiny k copies noise, and a huge k flattens the hills."


def beyond_takeaway(page: PageState) -> str:
    model = model_on(page)
    return (
        f"Past the last point, the neighbors stop changing. With k = {model.rules.k}, KNN predicts "
        f"{prediction(model, 100):.3g} even at x = 100."
    )


def patients(page: PageState) -> Model:
    return model_on(page, diabetes())


def real(page: PageState) -> None:
    with st.spinner("Loading the patients…"):
        patients(page)
    board(page, lambda now: regression_board(now, patients(now), error=True))
    small_print(page, REAL["diabetes"].credit)


def error_left(page: PageState) -> float:
    """At the best k, as a share of the error of guessing the average."""
    found = errors(patients(page))
    return float(found.left_out.min() / found.baseline)


def real_gain(page: PageState) -> str:
    left = error_left(page)
    return "Not at all" if left >= 1 else "By less than half" if left > 0.5 else "By more than half"


def real_takeaway(page: PageState) -> str:
    found = errors(patients(page))
    return (
        f"Guessing the average is off by about {found.baseline:.0f} units. KNN with k = "
        f"{found.best_k} is off by {found.left_out.min():.0f}, so the neighbors help."
    )


STEPS = (
    Step(
        "penguin_mass",
        "Predicting a number",
        intro="Your weighing scale has broken, so you must estimate a penguin's body mass from its "
        "flipper length. With one feature, the ring becomes a gray band. The neighbors in it are "
        "marked in orange.",
        question="With k = 5, what will KNN predict for its mass?",
        guess=Guess(
            (
                Option(
                    "The nearest one's mass",
                    lambda page: (
                        f"That is k = 1, which says {grams(page)}. Everything then hangs "
                        "on a single penguin."
                    ),
                    {"k": 1},
                ),
                Option(
                    "The average of all five",
                    lambda page: f"Add up the five masses and divide by 5, to get {grams(page)}.",
                ),
                Option(
                    "The colony's average",
                    lambda page: (
                        f"That is k = {len(MASSES)}, which says {grams(page)} for every "
                        "penguin, whatever its flipper length."
                    ),
                    {"k": len(MASSES)},
                ),
            ),
            lambda _: "The average of all five",
            lambda _: FIVE_PENGUINS,
        ),
        body=plot(FIVE_PENGUINS, unit=" g", decimals=0),
        takeaway="To predict a number, KNN finds the same k neighbors, and averages their values "
        "in place of a vote.",
        explanation="Predicting a number is called [[regression]]. The orange line shows the "
        "prediction at every flipper length. Drag the test point along it, and then slide k: the "
        "line is jumpy when k is small, and flat when k takes in the whole colony.",
        scene=Scene(given=MASSES, k=5, x=221),
    ),
    Step(
        "average",
        "The average",
        intro="A hiker's altimeter took 50 noisy readings along a trail. KNN estimates the height "
        "at any spot from the readings nearest to it, which are marked in orange.",
        question="Can the prediction be higher than every one of the marked readings?",
        guess=Guess(
            (
                Option(
                    "Yes, on a hilltop",
                    lambda page: f"An average cannot overshoot. {neighbors_range(page)}",
                ),
                Option("No, never", neighbors_range),
            ),
            lambda _: "No, never",
        ),
        body=plot(unit=" m", curve=False),
        takeaway="An average is never above its highest value or below its lowest, and neither is "
        "KNN's prediction.",
        explanation="In [[regression]], KNN predicts the average of its k neighbors' values. Drag "
        "the test point to a hilltop and raise k. Readings from the slopes join in, so peaks come "
        "out too low, and valleys too high.",
        scene=Scene(given=TRAIL, k=5, x=3.9),
    ),
    Step(
        "steps",
        "The prediction curve",
        intro="Imagine sliding the test point along the whole trail, and marking the average of "
        "its neighbors at every spot. Watch the orange neighbors change as you drag it.",
        question="With k = 2, what kind of line will the marks make?",
        guess=Guess(
            (
                Option(
                    "A straight line",
                    f"That takes k = {len(TRAIL)}, as shown now, where the neighbors never change.",
                    {"k": len(TRAIL)},
                ),
                Option(
                    "A smooth curve",
                    "While the same two readings are nearest, their average cannot change.",
                ),
                Option("A staircase", "Each flat step belongs to one pair of neighbors."),
            ),
            lambda _: "A staircase",
            lambda _: TWO_READINGS,
        ),
        body=plot(TWO_READINGS, unit=" m", truth=HILLS),
        takeaway=staircase_takeaway,
        explanation="With more neighbors, swapping one of them moves the average less, so the "
        "steps get smaller. KNN assumes no formula for the curve, and lets the data shape it. A "
        "model like that is called [[non-parametric]].",
        scene=Scene(given=TRAIL, k=2, x=3.9),
    ),
    Step(
        "weighted",
        "Weighted averages",
        intro="The purple line is the plain average of the neighbors. Now give each neighbor the "
        "[[weight|weighting]] 1/d, where d is its distance, so that near readings count for more.",
        question="With k = 8 and 1/d weights, what will the curve do at each reading?",
        guess=Guess(
            (
                Option("Stay as it is", "Think of how large 1/d gets as d shrinks toward 0."),
                Option("Move halfway to it", "At d = 0, its weight is larger than any other's."),
                Option("Pass through it", "At d = 0, that one reading takes all of the weight."),
            ),
            lambda _: "Pass through it",
            lambda _: EIGHT_WEIGHTED,
        ),
        body=plot(EIGHT_WEIGHTED | {"w": 0.0}, unit=" m", weighting=True),
        takeaway=weighted_takeaway,
        explanation="A weighted average multiplies each value by its weight, adds them up, and "
        "divides by the sum of the weights. A curve that hits every training point looks perfect, "
        "but it has also copied every mistake of the altimeter.",
        scene=Scene(given=TRAIL, k=8, w=1, x=3.9),
    ),
    Step(
        "error",
        "Choosing k by error",
        intro="To judge a k fairly, hide one reading, predict it from all the others, and note the "
        "miss. Doing that for every reading is called [[leave-one-out]].",
        question="Which k will miss the hidden readings by the least?",
        guess=Guess(
            (
                Option("k = 1", partial(off_by, why="One neighbor passes on its noise."), {"k": 1}),
                Option("A k in between", partial(off_by, why="The noise mostly averages out.")),
                Option(
                    f"k = {len(TRAIL)}",
                    partial(off_by, why="The whole trail is averaged."),
                    {"k": len(TRAIL)},
                ),
            ),
            best_k,
            lambda page: at_best_k(model_on(page)),
        ),
        body=plot(unit=" m", truth=HILLS, error=True),
        takeaway=error_takeaway,
        explanation="Copying the noise is called [[overfitting]], and flattening the real pattern "
        "is [[underfitting]]. The error on the training points cannot choose k: it is 0 at k = 1, "
        "because each reading is its own nearest neighbor.",
        scene=Scene(given=TRAIL, k=1, x=3.9),
    ),
    Step(
        "beyond",
        "Beyond the data",
        intro="These ten points lie exactly on the line y = x, and the last one is at x = 9. The "
        "test point can go far beyond it.",
        question="What do KNN's predictions do past the last point?",
        guess=Guess(
            (
                Option("Keep climbing", "No average of these values can be more than 9."),
                Option("Stay flat", "However far right you go, the same points are nearest."),
                Option("Fall to zero", "Far neighbors still count, since no others are nearer."),
            ),
            lambda _: "Stay flat",
        ),
        body=plot(truth=("y = x", [(-2, -2), (22, 22)])),
        takeaway=beyond_takeaway,
        explanation="Continuing a trend past the data is called **extrapolation**, and KNN cannot "
        "do it. It only averages values that it has seen. A model with a formula, such as a "
        "fitted straight line, would keep climbing.",
        scene=Scene(given=LINE, k=3, x=18),
    ),
    Step(
        "real",
        "Real patients",
        intro="Each point is a real patient with diabetes: body mass index across, and how far the "
        "disease had advanced a year later up. The simplest guess for everyone is the average.",
        question="How much will KNN, at its best k, cut the error of that guess?",
        guess=Guess(
            (
                Option(
                    "Not at all", "The cloud rises to the right, so neighbors do tell something."
                ),
                Option(
                    "By less than half",
                    lambda page: f"The error falls by {1 - error_left(page):.0%}.",
                ),
                Option("By more than half", "Patients with the same index still differ widely."),
            ),
            real_gain,
            lambda page: at_best_k(patients(page)),
        ),
        body=real,
        takeaway=real_takeaway,
        explanation="A guess that ignores the features is a [[baseline]], and a useful model must "
        "beat it. Most of the scatter remains, because one feature says little. Many patients "
        "share an index, so [[distance ties|distance tie]] are common. This step lets all who tie "
        "count, while scikit-learn keeps exactly k.",
        # The patients load only when this step is opened.
        scene=Scene(given=Points.of([], []), k=20, dties="all", x=30),
    ),
)
