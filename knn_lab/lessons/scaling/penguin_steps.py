"""The lesson's steps in the course: grams turn the map to bands, and scaling mends it."""

from dataclasses import replace
from functools import partial

import numpy as np

from datasets.worked import Case
from knn_lab.board import Addon, Board, Panel, board
from knn_lab.board.true_distances import AXES, true_distances
from knn_lab.lessons.comparing import Gauge, gauges, shares, switch
from knn_lab.lessons.compute.comparing import first_feature_share
from knn_lab.lessons.scaling.boards import formula, number
from knn_lab.lessons.scaling.compute import weighing
from knn_lab.lessons.scaling.compute.weighing import PENGUINS, PLAIN, K
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Goal, Guess, Option, Step
from knn_lab.scenes.settings import choice
from knn_lab.shell.state import PageState

CASE = Case(PENGUINS, (3800, 50), K, snap=(25, 0.1))
FEATURES = ("Mass", "Bill")
MASS_UNITS = {"grams": "Grams", "kilograms": "Kilograms"}
UNITS = MASS_UNITS | {"zscore": "Z-score", "minmax": "Min-max"}
PATCHES, UPRIGHT, FLAT = "Three patches", "Upright bands", "Flat bands"
TARGET = 0.9


def accuracy(units: str) -> float:
    return weighing.on_the_others(units).accuracy(K)


def grams_board(page: PageState) -> Board:
    panel = _panel(page)
    addons = [*shares(page, [panel.model], FEATURES), _score(page)]
    if page.revealed:
        addons.append(switch(page, "units", "Mass in", MASS_UNITS))
    return Board([panel], (), table="none", addons=addons)


def cloud_board(page: PageState) -> Board:
    panel, units = _panel(page), page["units"]
    addons = [
        _score(page),
        true_distances(page, panel.model, "none" if units in PLAIN else units),
        switch(page, "units", "Units", UNITS),
        _before_and_after(units),
    ]
    return Board([panel], (), table="none", addons=addons, explained=("k", "scale"))


def _panel(page: PageState) -> Panel:
    units = page["units"]
    return Panel(weighing.model(units), units=(1000, 1) if units == "kilograms" else (1, 1))


def _score(page: PageState) -> Addon:
    counts = weighing.on_the_others(page["units"]).confusion[0, 0]
    note = "" if page["present"] else f"{counts.trace()} of {counts.sum()} that are not stored"
    return gauges(Gauge("Right on new penguins", accuracy(page["units"]), 0, note))


def _before_and_after(units: str) -> Addon:
    """The first penguin of each species, and how far each whole column reaches."""
    table = np.hstack([PENGUINS.X, weighing.converted(units)])
    species, firsts = np.unique(PENGUINS.y, return_index=True)
    rows = zip([*species, "Range"], [*table[firsts], np.ptp(table, axis=0)], strict=True)
    plain = {"grams": "Nothing has changed yet.", "kilograms": "After = mass / 1,000"}
    data = {
        "features": FEATURES,
        "note": f"Three of the {len(table)} stored penguins are shown.",
        "formula": plain.get(units) or f"After = {formula(units)}",
        "rows": [(head, [number(value) for value in row]) for head, row in rows],
    }
    return Addon("before_after", data)


def _ranges(units: str) -> tuple[str, str]:
    mass, bill = np.ptp(weighing.converted(units), axis=0)
    return number(mass), number(bill)


def _shape_of_the_map(page: PageState) -> str:
    """In grams. Where one feature makes all of the distance, only it can change the verdict."""
    x, y = page.scene.query
    share = first_feature_share(weighing.model("grams"), [x], [y]).item()
    return UPRIGHT if share > 0.9 else FLAT if share < 0.1 else PATCHES


GRAMS = Step(
    "grams",
    "Mass in grams",
    "With mass in grams, what will the map of predictions look like?",
    partial(board, spec=grams_board),
    "In grams, mass drowns out bill length. The feature with the biggest gaps takes "
    "over the distance.",
    Guess(
        (
            Option(
                PATCHES,
                "Your eye sees three groups because the axes are stretched to fit. KNN sees only "
                "the numbers.",
                {"units": "grams"},
            ),
            Option(UPRIGHT, "Moving up or down hardly changes any distance, so only mass decides."),
            Option(
                FLAT,
                "The chart now shows mass in kilograms, where its gaps are tiny and bill length "
                "leads. In grams they are 1,000 times larger.",
                {"units": "kilograms"},
            ),
        ),
        _shape_of_the_map,
        lambda _: {"units": "grams"},
    ),
    **staged(CASE, (), choice("units", "grams", MASS_UNITS)),
    intro="Flippers are hard to hold still, so you weigh the penguins instead. Two penguins often "
    "differ by hundreds of grams, and by only a few millimeters of bill. KNN counts a gap of 1 g "
    "the same as a gap of 1 mm.",
    explanation="In grams the ring is stretched so tall that you see only its sides, as upright "
    "lines. A penguin far up or down the chart is still near, if its mass is similar. So the "
    "units decide which [[feature]] counts. Try kilograms: the penguins are the same, yet bill "
    "length takes over.",
)


def _how_wide(page: PageState) -> str:
    mass, bill = _ranges(page["units"])
    if page["units"] == "kilograms":
        return (
            f"Now it is the other way around: mass spans {mass} units, and bill length {bill}. "
            "Try Z-score or Min-max, two ways to even out the spans."
        )
    return (
        f"Mass spans {mass} units, and bill length only {bill}. Try kilograms. Then try Z-score "
        "or Min-max, two ways to even out the spans."
    )


AS_KNN_SEES = Step(
    "as_knn_sees",
    "As KNN sees it",
    f"Pick units that spread the penguins out, until KNN gets {TARGET:.0%} of new ones right.",
    partial(board, spec=cloud_board),
    "Scaling gives every feature a similar spread, so that all of them count in the distance.",
    **staged(CASE, (), choice("units", "grams", UNITS), replace(AXES, default="true")),
    intro="“As KNN sees it” draws 1 g as long as 1 mm. In grams, the bill axis then covers "
    "thousands of millimeters, and the penguins are squashed into a line. [[Scaling]] changes "
    "the units.",
    explanation="A z-score says how far a value is above or below the mean, counted in standard "
    "deviations (typical gaps from the mean). Using z-scores is [[standardization]]. "
    "[[Min-max scaling]] puts the smallest value at 0 and the largest at 1. Work out the mean, "
    "spread and extremes from the training set only: letting the test set shape them is "
    "[[data leakage]].",
    goal=Goal(
        lambda page: accuracy(page["units"]) >= TARGET,
        lambda _: {"units": "zscore", "axes": "true"},
        _how_wide,
    ),
)
