"""Distance and weights: what "near" means, and how much a near neighbor counts."""

import math
from functools import partial

from datasets import distance as cases
from datasets.builtin import REAL
from knn_lab.board import board
from knn_lab.lessons.distance import boards
from knn_lab.lessons.distance import ruler_boards as rulers
from knn_lab.lessons.distance.boards import FEATURE_WEIGHTS
from knn_lab.lessons.distance.by_hand import BY_HAND
from knn_lab.lessons.distance.categories import ORDERS, YEARS, categories
from knn_lab.lessons.distance.compute.rulers import (
    COMMUTER_RULES,
    coded,
    direct_and_detour,
    left_out_accuracy,
    takeover,
)
from knn_lab.lessons.distance.penguin_steps import FOUR_FEATURES, NEAR_VOTES, RULER
from knn_lab.lessons.staging import scene_of
from knn_lab.lessons.step import Guess, Option, Step
from knn_lab.lessons.widgets import small_print
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Values, choice, number
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.state import PageState

WEIGHT_POWERS = (0.0, 1.0, 2.0)
NOWHERE, BORDERS, MOSTLY = "Nowhere", "Near the borders between classes", "Almost everywhere"
STRETCHES = {"More on x": (5.0, 1.0), "Equal": (1.0, 1.0), "More on y": (1.0, 5.0)}


def _shortest(page: PageState) -> str:
    across, up = rulers.gaps(page)
    lengths = {way.name: direct_and_detour(across, up, float(way.power))[0] for way in rulers.PATHS}
    least = min(lengths, key=lambda name: lengths[name].item())
    return "All equal" if lengths[least] == lengths["City blocks"] else least


def _length(page: PageState, way: rulers.Way) -> str:
    across, up = rulers.gaps(page)
    length = direct_and_detour(across, up, float(way.power))[0].item()
    return f"With gaps of {across:.4g} and {up:.4g}, the {way.metric} distance is {length:.2f}."


def _trips(page: PageState) -> list[float]:
    across, up = rulers.gaps(page)
    return [each.item() for each in direct_and_detour(across, up, page["power"])]


def _two_trips(page: PageState) -> str:
    direct, detour = _trips(page)
    return f"The direct way measures {direct:.2f}, and the detour measures {detour:.2f}."


def _shorter_trip(page: PageState) -> str:
    direct, detour = _trips(page)
    return "Equal" if math.isclose(direct, detour) else "Direct" if direct < detour else "Detour"


def _disputed(page: PageState) -> str:
    share = boards.disputed_share(page)
    return NOWHERE if not share else BORDERS if share < 0.5 else MOSTLY


def _disputed_area(page: PageState) -> str:
    return f"They disagree on {boards.disputed_share(page):.1%} of the board."


def _neighbors_distances(page: PageState) -> str:
    rule = "A neighbor's vote can be 1 (uniform), 1/d or 1/d², where d is its distance."
    if not len(page.scene.points):
        return rule
    nearest, *rest = page.scene.model.explain(page.scene.query).distances
    others = f", and the other {len(rest)} are {rest[0]:.3g} to {rest[-1]:.3g} away" if rest else ""
    return f"{rule} The nearest neighbor is {nearest:.3g} away{others}."


def _share_of_nearest(page: PageState) -> str:
    if not len(page.scene.points):
        return ""
    found = page.scene.model.explain(page.scene.query)
    label = page.scene.points.labels[found.neighbors[0]]
    wins = found.prediction == label
    gentler = " A gentler weighting is enough, though." * (
        wins and _winning_power(page) != page["w"]
    )
    return (
        f"With {weighting_name(page['w']).lower()} weights, {label} gets "
        f"{found.shares[label]:.0%} of the vote and {'wins' if wins else 'loses'}.{gentler}"
    )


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
    return "All of them" if score == 1 else "Most of them" if score >= 0.6 else "About half"


def _perfect(page: PageState) -> str:
    score = boards.own_scores(page.scene.model.with_rules(weight_power=1.0)).training
    return "Yes" if score == 1 else "No"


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


def _stretched_score(page: PageState) -> str:
    weights = page["wx"], page["wy"]
    score = left_out_accuracy(page.scene.model, weights) if len(page.scene.points) else None
    if score is None:
        return ""
    return f"With × {weights[0]:g} on x and × {weights[1]:g} on y, KNN gets {score:.0%} right."


def _after_a_swap(page: PageState, one_hot: bool) -> str:
    before, after = (
        coded(order, page["years"], one_hot).found.prediction for order in ORDERS.values()
    )
    change = f"stays {before}" if before == after else f"changes from {before} to {after}"
    return f"With {'one-hot columns' if one_hot else 'integers'}, the prediction {change}."


def _swayed_by_codes(page: PageState) -> str:
    integers, one_hot = (
        len({coded(order, page["years"], hot).found.prediction for order in ORDERS.values()}) > 1
        for hot in (False, True)
    )
    return ("Both" if one_hot else "Integers") if integers else "One-hot" if one_hot else "Neither"


STEPS = (
    RULER,
    NEAR_VOTES,
    FOUR_FEATURES,
    BY_HAND,
    Step(
        "paths",
        "Three metrics",
        intro="Here are three [[metrics|metric]] for the trip from the test point to B. You can "
        "walk both gaps like city blocks, fly in a straight line, or count only the larger gap.",
        question="Which way of measuring gives the smallest distance?",
        guess=Guess(
            (
                *(Option(way.name, partial(_length, way=way)) for way in rulers.PATHS),
                Option("All equal", "They agree only when one of the two gaps is 0."),
            ),
            _shortest,
        ),
        body=partial(board, spec=rulers.paths),
        takeaway="One formula gives all three distances, with its power p set to 1, 2 or ∞.",
        explanation="It is the [[Minkowski distance]]: raise each gap to the power p, add, and "
        "take the p-th root. As p grows, the larger gap counts for more and more, until it alone "
        "is left, which is the [[Chebyshev distance]]. You can drag both points.",
        scene=scene_of(cases.TWO_POINTS),
    ),
    Step(
        "ball",
        "Powers below 1",
        intro="The outline joins all the spots at distance 1 from the center, measured with the "
        "power p. Where it caves in, distances grow quickly. The detour goes around the corner.",
        question="With this power p, which way to the center is shorter?",
        guess=Guess(
            tuple(Option(text, _two_trips) for text in ("Direct", "Detour", "Equal")),
            _shorter_trip,
        ),
        body=partial(board, spec=rulers.ball),
        takeaway="A detour can beat the direct way only when p is below 1, so such a p gives no "
        "true distance.",
        explanation="A [[metric]] must obey the **triangle inequality**: going by way of a third "
        "point is never shorter than going directly. The outline is called the **unit ball**. It "
        "is a diamond at p = 1, a circle at p = 2 and a square at p = ∞.",
        scene=scene_of(cases.UNIT_SQUARE),
        settings=(number("power", 0.5, rulers.BALL.stops[0], math.inf),),
    ),
    Step(
        "disagree",
        "Where metrics disagree",
        intro="Both boards hold the same points. The first measures in straight lines, and the "
        "second uses the [[metric]] on the slider.",
        question="Where will the two boards predict different classes?",
        guess=Guess(
            (
                Option(NOWHERE, "They agree everywhere only if they measure in the same way."),
                Option(BORDERS, _disputed_area),
                Option(MOSTLY, "Right beside a point, that point is nearest by any metric."),
            ),
            _disputed,
        ),
        body=partial(board, spec=boards.disagree),
        takeaway="The metric matters only in close calls, where two classes are about equally "
        "near.",
        explanation="Wherever the boards disagree, they are painted purple. Those slivers run "
        "along the [[decision boundary]], the border between two classes. Like k, the metric is "
        "a [[hyperparameter]]: a setting that you choose.",
        scene=scene_of(cases.SCATTERED, p=1.0),
    ),
    Step(
        "weights",
        "Steeper weights",
        intro=_neighbors_distances,
        question="Which is the gentlest weighting that lets the nearest neighbor's class win?",
        guess=Guess(
            (
                *(
                    Option(weighting_name(power), _share_of_nearest, {"w": power})
                    for power in WEIGHT_POWERS
                ),
                Option("None of these", _share_of_nearest),
            ),
            _takeover,
            _at_takeover,
        ),
        body=partial(board, spec=boards.weights),
        takeaway="The steeper the weighting, the more the nearest neighbor decides alone.",
        explanation="With 1/d [[weighting]], a neighbor three times as far away gets a third of "
        "the vote. With 1/d² it gets a ninth. At the far end of the slider, KNN behaves almost as "
        "it does at k = 1.",
        scene=scene_of(cases.NEAR_AND_FAR),
    ),
    Step(
        "zero",
        "Distance zero",
        intro="These labels were dealt at random, so there is nothing to learn. Now KNN is asked "
        "about its own training points. Each one finds itself among its neighbors, at distance 0.",
        question="With 1/d weights, how many of its own training points does KNN get right?",
        guess=Guess(
            (
                Option(
                    "About half",
                    "That is how it does on points that it has not seen. What is 1/d at d = 0?",
                ),
                Option("Most of them", "No other neighbor can match the vote of one at d = 0."),
                Option("All of them", "Each point's own vote outweighs all the others."),
            ),
            _training_score,
            lambda _: {"w": 1.0},
        ),
        body=partial(board, spec=boards.zero),
        takeaway="With weights, a point at distance 0 takes the whole vote, so a perfect "
        "training score proves nothing.",
        explanation="[[Accuracy]] is the share of predictions that are right. To measure it "
        "honestly, predict each point from all the others, which is called [[leave-one-out]]. By "
        "that measure, KNN does no better here than tossing a coin.",
        scene=scene_of(cases.COIN_FLIPS, w=1.0),
    ),
    Step(
        "twins",
        "Identical points",
        intro="These are 150 real iris flowers, measured to the nearest millimeter. Some flowers "
        "of different species have exactly the same two measurements.",
        question="With 1/d weights, does KNN get all of these training points right?",
        guess=Guess(
            (
                Option("Yes", "Flowers on the same spot are all at distance 0, so they all vote."),
                Option("No", "On each circled spot, at least one flower gets the wrong species."),
            ),
            _perfect,
            lambda _: {"w": 1.0},
        ),
        body=_twins,
        takeaway="Identical points get the same prediction. If their labels differ, some of them "
        "must be wrong.",
        explanation="The circles mark such spots. No choice of k or [[weighting]] can separate "
        "flowers whose features are the same. Only another [[feature]], such as petal length, can.",
        scene=Scene(given=Scene(data="iris").points, w=1.0, x=6.3, y=2.5),
    ),
    Step(
        "custom",
        "Feature weights",
        intro="You can make a [[metric]] of your own: multiply each feature's gap by a weight "
        "before squaring it. Look at how the two classes are laid out here.",
        question="Which weights will give the best predictions?",
        guess=Guess(
            tuple(
                Option(name, _stretched_score, {"wx": wx, "wy": wy})
                for name, (wx, wy) in STRETCHES.items()
            ),
            _best_weights,
            _at_best_weights,
        ),
        body=partial(board, spec=boards.custom),
        takeaway="Give more weight to the feature that tells the classes apart. Here that is y.",
        explanation="With more weight on y, a step up or down costs more than a step across. The "
        "neighborhood flattens, and stays within one band. The score is by [[leave-one-out]]: "
        "each point is predicted from all the others.",
        scene=scene_of(cases.BANDS),
        settings=tuple(
            number(name, 1.0, FEATURE_WEIGHTS[0], FEATURE_WEIGHTS[-1]) for name in ("wx", "wy")
        ),
    ),
    Step(
        "categories",
        "Categories",
        intro="Will a new customer who bikes to work pick the Basic or the Plus plan? To measure "
        "distance, a commute needs numbers: either 0, 1 or 2, or a 0-or-1 column for each kind, "
        "called [[one-hot|one-hot encoding]].",
        question="Swap the codes of Bus and Car. With which coding does the prediction change?",
        guess=Guess(
            (
                Option("Integers", partial(_after_a_swap, one_hot=False)),
                Option("One-hot", partial(_after_a_swap, one_hot=True)),
                Option("Both", partial(_after_a_swap, one_hot=True)),
                Option("Neither", partial(_after_a_swap, one_hot=False)),
            ),
            _swayed_by_codes,
            lambda _: {"second": "car"},
        ),
        body=categories,
        takeaway="Integer codes invent an order. One-hot encoding keeps all categories equally "
        "far apart.",
        explanation="Whichever commute is coded 2 is twice as far from Bike as the one coded 1, "
        "although you chose that order by chance. With one-hot columns, any two commutes differ "
        f"in exactly two columns. The {COMMUTER_RULES.k} nearest customers vote.",
        settings=(choice("second", "bus", ORDERS), number("years", 2.0, *YEARS)),
    ),
)
