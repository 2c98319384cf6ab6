"""Distance and weights: what "near" means, and how much a near neighbor counts."""

import math
from functools import partial

from datasets import distance as cases
from datasets.builtin import REAL
from knn_lab.board import board
from knn_lab.lessons.distance import boards
from knn_lab.lessons.distance import ruler_boards as rulers
from knn_lab.lessons.distance.boards import FEATURE_WEIGHTS
from knn_lab.lessons.distance.categories import ORDERS, YEARS, categories
from knn_lab.lessons.distance.compute.rulers import (
    coded,
    direct_and_detour,
    left_out_accuracy,
    takeover,
)
from knn_lab.lessons.staging import scene_of
from knn_lab.lessons.step import Guess, Step
from knn_lab.lessons.widgets import small_print
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Values, choice, number
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.state import PageState

WEIGHT_POWERS = (0.0, 1.0, 2.0)
STRETCHES = {"More on x": (5.0, 1.0), "Equal": (1.0, 1.0), "More on y": (1.0, 5.0)}


def _shortest(page: PageState) -> str:
    across, up = rulers.gaps(page)
    lengths = {way.name: direct_and_detour(across, up, float(way.power))[0] for way in rulers.PATHS}
    least = min(lengths, key=lambda name: lengths[name].item())
    return "All equal" if lengths[least] == lengths["City blocks"] else least


def _shorter_trip(page: PageState) -> str:
    across, up = rulers.gaps(page)
    direct, detour = (each.item() for each in direct_and_detour(across, up, page["power"]))
    return "Equal" if math.isclose(direct, detour) else "Direct" if direct < detour else "Detour"


def _disputed(page: PageState) -> str:
    share = boards.disputed_share(page)
    return "Nowhere" if not share else "Under a fifth" if share < 0.2 else "A fifth or more"


def _winning_power(page: PageState) -> float | None:
    model = page.scene.model
    return takeover(model, page.scene.query, WEIGHT_POWERS) if len(model.points) else None


def _takeover(page: PageState) -> str:
    power = _winning_power(page)
    return "None of these" if power is None else weighting_name(power)


def _at_takeover(page: PageState) -> Values:
    power = _winning_power(page)
    return {"w": WEIGHT_POWERS[-1] if power is None else power}


def _training_score(page: PageState) -> str:
    score = boards.own_scores(page.scene.model.with_rules(weight_power=1.0)).training
    return "100%" if score == 1 else "60% to 99%" if score >= 0.6 else "Under 60%"


def _perfect(page: PageState) -> str:
    return "Yes" if boards.own_scores(page.scene.model).training == 1 else "No"


def _twins(page: PageState) -> None:
    board(page, boards.twins)
    small_print(page, REAL["iris"].credit)


def _best_weights(page: PageState) -> str:
    if not len(page.scene.points):
        return "Equal"
    return max(
        STRETCHES, key=lambda name: left_out_accuracy(page.scene.model, STRETCHES[name]) or 0
    )


def _at_best_weights(page: PageState) -> Values:
    wx, wy = STRETCHES[_best_weights(page)]
    return {"wx": wx, "wy": wy}


def _swayed_by_codes(page: PageState) -> str:
    integers, one_hot = (
        len({coded(order, page["years"], hot).found.prediction for order in ORDERS.values()}) > 1
        for hot in (False, True)
    )
    return ("Both" if one_hot else "Integers") if integers else "One-hot" if one_hot else "Neither"


STEPS = (
    Step(
        "paths",
        "Paths",
        "How far is the ringed point from B? Which way of measuring gives the least?",
        partial(board, spec=rulers.paths),
        "One formula gives all three, with its power p at 1, 2 or ∞. Drag both points.",
        Guess((*(way.name for way in rulers.PATHS), "All equal"), _shortest),
        scene_of(cases.TWO_POINTS),
    ),
    Step(
        "ball",
        "Unit ball",
        "Measured with this power p, which way to the center is shorter?",
        partial(board, spec=rulers.ball),
        "Below p = 1 a detour can beat the direct way, so the formula is not a metric.",
        Guess(("Direct", "Detour", "Equal"), _shorter_trip),
        scene_of(cases.UNIT_SQUARE),
        (number("power", 0.5, rulers.BALL.stops[0], math.inf),),
    ),
    Step(
        "disagree",
        "Two metrics",
        "Same points, two metrics. On how much of the board do their verdicts differ?",
        partial(board, spec=boards.disagree),
        "The metric is part of the model: near a border, it can change the verdict.",
        Guess(("Nowhere", "Under a fifth", "A fifth or more"), _disputed),
        scene_of(cases.SCATTERED, p=1.0),
    ),
    Step(
        "weights",
        "Weights",
        "One neighbor is far nearer than the rest. Which weighting first lets it win?",
        partial(board, spec=boards.weights),
        "The steeper the weighting, the more a near vote counts. Slide it to compare.",
        Guess((*map(weighting_name, WEIGHT_POWERS), "None of these"), _takeover, _at_takeover),
        scene_of(cases.NEAR_AND_FAR),
    ),
    Step(
        "zero",
        "Zero",
        "Random labels, 1/d weights. What does KNN score on its own training points?",
        partial(board, spec=boards.zero),
        "With weights, a point at distance 0 takes the whole vote: the score proves nothing.",
        Guess(("Under 60%", "60% to 99%", "100%"), _training_score, lambda _: {"w": 1.0}),
        scene_of(cases.COIN_FLIPS, w=1.0),
    ),
    Step(
        "twins",
        "Twins",
        "Iris sepals, measured to the millimeter. Is the training score 100% here too?",
        _twins,
        "Identical points with different labels (circled) get one verdict, so some are missed.",
        Guess(("Yes", "No"), _perfect),
        Scene(given=Scene(data="iris").points, w=1.0, x=6.3, y=2.5),
    ),
    Step(
        "custom",
        "Your metric",
        "Make your own metric, with a weight per feature. Which weights predict best?",
        partial(board, spec=boards.custom),
        "A heavier feature's gaps count for more. Weigh the one that tells classes apart.",
        Guess(tuple(STRETCHES), _best_weights, _at_best_weights),
        scene_of(cases.BANDS),
        tuple(number(name, 1.0, FEATURE_WEIGHTS[0], FEATURE_WEIGHTS[-1]) for name in ("wx", "wy")),
    ),
    Step(
        "categories",
        "Categories",
        "Swap the codes of Bus and Car. With which coding does the prediction change?",
        categories,
        "Integer codes invent an order. One-hot keeps all categories equally far apart.",
        Guess(
            ("Integers", "One-hot", "Both", "Neither"),
            _swayed_by_codes,
            lambda _: {"second": "car"},
        ),
        settings=(choice("second", "bus", ORDERS), number("years", 2.0, *YEARS)),
    ),
)
