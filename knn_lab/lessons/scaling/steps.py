"""Scaling gone wrong: units, loud noise, scalers, an outlier, real data and a leak."""

from dataclasses import replace
from functools import partial

from datasets.scaling import CUSTOMERS
from knn_lab.board import board
from knn_lab.lessons.scaling import boards, real_data
from knn_lab.lessons.scaling.boards import FITTED
from knn_lab.lessons.scaling.compute.loudness import mean_accuracy, samples
from knn_lab.lessons.scaling.compute.scalers import KS, gain, leak
from knn_lab.lessons.staging import scene_of
from knn_lab.lessons.step import Guess, Step
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import choice, number, whole
from knn_lab.shell.state import PageState

CUSTOMER = scene_of(CUSTOMERS)
NOISY = Scene(given=samples()[0].points, x=4.5, y=-1.5)
SCALER = choice("scaler", "zscore", FITTED)
K = whole("k", 5, KS[0], KS[-1])


def _verdict(page: PageState, model: Model) -> object:
    return model.explain(page.scene.query).prediction if len(model.points) else None


def _same_in_thousands(page: PageState) -> str:
    same = _verdict(page, boards.raw(page)) == _verdict(page, boards.in_thousands(page))
    return "Same plan" if same else "Different plan"


def _plan(page: PageState, model: Model) -> object:
    return _verdict(page, model) or "No plan"


def _both_units(page: PageState) -> str:
    dollars, thousands = (_plan(page, unit(page)) for unit in (boards.raw, boards.in_thousands))
    return f"{dollars} in dollars, {thousands} in thousands. The wider spread counts more."


def _raw_and_scaled(page: PageState) -> str:
    raw, scale = boards.raw(page), page["scaler"]
    before, after = _plan(page, raw), _plan(page, boards.scaled(raw, scale))
    return f"Raw: {before}. {FITTED[scale]}: {after}. Dividing by the spread cancels the units."


def _outlier_scores(page: PageState) -> str:
    scores = (
        f"{title} {boards.outlier_accuracy(page, scale):.0%}" for scale, title in FITTED.items()
    )
    return f"{', '.join(scores).capitalize()}. Only robust ignores extremes."


def _accuracy_in_noise(page: PageState) -> str:
    accuracy = mean_accuracy(page.scene.model.rules, "none", page["loud"])
    return (
        "About 9 in 10" if accuracy > 0.85 else "In between" if accuracy > 0.55 else "A coin flip"
    )


def _scalers_that_change_it(page: PageState) -> str:
    raw = boards.raw(page)
    flips = [_verdict(page, boards.scaled(raw, scale)) != _verdict(page, raw) for scale in FITTED]
    return "All three" if all(flips) else "Only some" if any(flips) else "None"


def _best_with_outlier(page: PageState) -> str:
    scores = {title: boards.outlier_accuracy(page, scale) for scale, title in FITTED.items()}
    if max(scores.values()) - min(scores.values()) < 0.01:
        return "All alike"
    return max(scores, key=scores.__getitem__)


def _who_gains(page: PageState) -> str:
    wine, iris = (gain(data, page["scaler"], page["k"]) > 0 for data in real_data.BOTH)
    return ("Both" if iris else "Only wine") if wine else ("Only iris" if iris else "Neither")


def _points(change: float) -> str:
    verb = "gains" if change > 0 else "loses"
    return f"{verb} {abs(change):.1f} points" if change else "stays put"


def _gains(page: PageState) -> str:
    wine, iris = (_points(gain(data, page["scaler"], page["k"])) for data in real_data.BOTH)
    return f"Wine {wine}, iris {iris}. Scaling is no sure win."


def _leak(page: PageState) -> float:
    return leak(page["table"], page["scaler"], page["k"])


def _size_of_leak(page: PageState) -> str:
    size = abs(_leak(page))
    return "Under 3 points" if size < 3 else "3 to 10 points" if size <= 10 else "Over 10 points"


STEPS = (
    Step(
        "units",
        "Units",
        "Income in thousands, not dollars: does the new customer get the same plan?",
        partial(board, spec=boards.units, follow=True),
        _both_units,
        Guess(
            ("Same plan", "Different plan"), _same_in_thousands, lambda _: {"units": "thousands"}
        ),
        CUSTOMER,
        (choice("units", "thousands", boards.UNITS),),
    ),
    Step(
        "noise",
        "Loud noise",
        "One feature is useful, the other is loud noise. How often is raw KNN right?",
        partial(board, spec=boards.noise),
        "Loud noise drowns the useful feature. A scaler evens the two out.",
        Guess(("About 9 in 10", "In between", "A coin flip"), _accuracy_in_noise),
        replace(NOISY, scale="zscore"),
        (number("loud", boards.LOUDEST, 1, boards.LOUDEST),),
    ),
    Step(
        "scalers",
        "Scalers",
        "Z-score, min-max and robust scaling: how many change this customer's plan?",
        partial(board, spec=boards.scalers, follow=True),
        _raw_and_scaled,
        Guess(("None", "Only some", "All three"), _scalers_that_change_it),
        CUSTOMER,
        (SCALER,),
    ),
    Step(
        "outlier",
        "An outlier",
        "A typo sends one useful value far away (arrow). Which scaler copes best?",
        partial(board, spec=boards.outlier, follow=True),
        _outlier_scores,
        Guess((*FITTED.values(), "All alike"), _best_with_outlier),
        NOISY,
        (number("outlier", 1000, boards.OUTLIER.stops[0], boards.OUTLIER.stops[-1]),),
    ),
    Step(
        "real",
        "Real data",
        "Two real data sets, wine and iris. Which gets more accurate with a scaler?",
        real_data.real,
        _gains,
        Guess(("Both", "Only wine", "Only iris", "Neither"), _who_gains),
        settings=(SCALER, K),
    ),
    Step(
        "leak",
        "A leak",
        "Let the scaler peek at the rows we score on. How far does accuracy move?",
        real_data.leak,
        lambda page: f"Accuracy {_points(_leak(page))}. Peeking is a leak: use training rows only.",
        Guess(("Under 3 points", "3 to 10 points", "Over 10 points"), _size_of_leak),
        settings=(choice("table", "wine", real_data.TABLES), SCALER, K),
    ),
)
