"""Scaling gone wrong: units, loud noise, scalers, an outlier, real data and a leak."""

from dataclasses import replace
from functools import partial

from datasets.scaling import CUSTOMERS
from knn_lab.board import board
from knn_lab.lessons.scaling import boards, real_data
from knn_lab.lessons.scaling.boards import FITTED
from knn_lab.lessons.scaling.compute.loudness import mean_accuracy, samples
from knn_lab.lessons.scaling.compute.scalers import KS, gain, leak
from knn_lab.lessons.scaling.penguin_steps import AS_KNN_SEES, GRAMS
from knn_lab.lessons.staging import scene_of
from knn_lab.lessons.step import Guess, Option, Step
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
    if page["units"] == "dollars":
        return f"Both boards now use dollars, so they agree: {dollars}."
    if dollars == thousands:
        return f"At this spot both units give {dollars}. Drag the customer, and they can disagree."
    return f"Only the units changed, yet it is {dollars} in dollars and {thousands} in thousands."


def _raw_and_scaled(page: PageState) -> str:
    raw, scale = boards.raw(page), page["scaler"]
    before, after = _plan(page, raw), _plan(page, boards.scaled(raw, scale))
    return (
        f"The raw numbers give {before}, and {FITTED[scale].lower()} scaling gives {after}. "
        "Dividing by the spread cancels the units."
    )


def _outlier_scores(page: PageState) -> str:
    z, minmax, robust = (f"{boards.outlier_accuracy(page, scale):.0%}" for scale in FITTED)
    scores = f"At {page['outlier']:,g}, z-score gets {z}, min-max {minmax} and robust {robust}."
    if _best_with_outlier(page) == "All alike":
        return f"{scores} The outlier is too near to matter much."
    return f"{scores} Robust scaling ignores the extremes."


def _noise_scores(page: PageState) -> str:
    loud, scale, rules = page["loud"], page["scale"], page.scene.model.rules
    raw, scaled = (mean_accuracy(rules, each, loud) for each in ("none", scale))
    said = f"With noise × {loud:,g}, raw KNN gets {raw:.0%} right."
    if scale == "none":
        return f"{said} Pick a scaler to compare."
    if scaled - raw < 0.02:
        return f"{said} Noise this quiet does little harm, and scaling gets {scaled:.0%}."
    return f"{said} Scaling turns the noise down, and gets {scaled:.0%}."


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
    return f"{verb} {abs(change):.1f} points" if change else "stays the same"


def _gains(page: PageState) -> str:
    wine, iris = (gain(data, page["scaler"], page["k"]) for data in real_data.BOTH)
    return f"Wine {_points(wine)}, and iris {_points(iris)}. Unequal ranges need scaling most."


def _leak(page: PageState) -> float:
    return leak(page["table"], page["scaler"], page["k"])


def _size_of_leak(page: PageState) -> str:
    size = abs(_leak(page))
    return "Under 3" if size < 3 else "3 to 10" if size <= 10 else "Over 10"


STEPS = (
    GRAMS,
    AS_KNN_SEES,
    Step(
        "units",
        "Changing units",
        "With income in thousands instead of dollars, does the new customer get the same plan?",
        partial(board, spec=boards.units),
        _both_units,
        Guess(
            (
                Option(
                    "Same plan",
                    "The customers are the same, but every gap in income is 1,000 times smaller. "
                    "Compare the two bars.",
                ),
                Option(
                    "Different plan",
                    "Age counts for much more once the gaps in income shrink. That can change the "
                    "vote.",
                ),
            ),
            _same_in_thousands,
            lambda _: {"units": "thousands"},
        ),
        CUSTOMER,
        (choice("units", "thousands", boards.UNITS),),
        intro="A phone company offers a new customer, the ringed point, the plan of the nearest "
        "customers by age and income. Both boards show the same six people.",
        explanation="In dollars, incomes differ by thousands and ages by tens, so age hardly "
        "counts. In thousands, age has the wider spread. What matters is the size of the gaps in "
        "a [[feature]], and not the size of its numbers.",
    ),
    Step(
        "noise",
        "Loud noise",
        "One feature is pure noise. How often is KNN right on the raw numbers?",
        partial(board, spec=boards.noise),
        _noise_scores,
        Guess(
            (
                Option(
                    "About 9 in 10",
                    "That is what the useful feature gives when it can be heard. See the share of "
                    "the distance that it gets.",
                ),
                Option(
                    "In between",
                    "That happens while the useful feature still has a small say in who is "
                    "nearest.",
                ),
                Option(
                    "A coin flip",
                    "That happens once noise alone picks the neighbors, since they are then a "
                    "random handful.",
                ),
            ),
            _accuracy_in_noise,
        ),
        replace(NOISY, scale="zscore"),
        (number("loud", boards.LOUDEST, 1, boards.LOUDEST),),
        intro=lambda page: (
            "Only the feature across tells these two classes apart. The numbers of the other "
            f"are multiplied by {page['loud']:,g}."
        ),
        explanation="KNN cannot tell a useful feature from a useless one. It listens to whichever "
        "has the wider spread. [[Scaling]] makes them equally loud, but the noise is still there. "
        "Each figure is the [[accuracy]], or share of right predictions, on a [[test set]].",
    ),
    Step(
        "scalers",
        "Three scalers",
        "Raw KNN listens almost only to income. How many of the scalers change this customer's "
        "plan?",
        partial(board, spec=boards.scalers),
        _raw_and_scaled,
        Guess(
            (
                Option(
                    "None",
                    "A scaler lets age count too. The plan stays only if the new neighbors vote "
                    "as the old ones did.",
                ),
                Option(
                    "Only some",
                    "The three stretch these axes almost alike, so they disagree only near a "
                    "boundary.",
                ),
                Option(
                    "All three",
                    "Each gives age about as much say as income. That changes the plan where the "
                    "two point different ways.",
                ),
            ),
            _scalers_that_change_it,
        ),
        CUSTOMER,
        (SCALER,),
        intro="A scaler divides each feature by its spread. [[Z-score|standardization]] uses the "
        "standard deviation, [[min-max|min-max scaling]] the whole range, and "
        "[[robust|robust scaling]] the range of the middle half of the values.",
        explanation="Dollars divided by dollars leave a plain number, and so do years divided by "
        "years. Each scaler also subtracts a center first, which moves all points alike and so "
        "changes no distance. The middle half's range is called the **interquartile range**.",
    ),
    Step(
        "outlier",
        "An outlier",
        "The arrow points to the outlier. Which scaler copes best with it?",
        partial(board, spec=boards.outlier),
        _outlier_scores,
        Guess(
            (
                Option(
                    FITTED["zscore"],
                    "A far value inflates the standard deviation, and all the others are divided "
                    "by it.",
                ),
                Option(
                    FITTED["minmax"],
                    "A far value becomes 1, and all the others are squeezed in near 0.",
                ),
                Option(
                    FITTED["robust"],
                    "The middle half of the values stays put, however far one of them goes.",
                ),
                Option(
                    "All alike",
                    "They are alike only while the outlier is near enough to leave the spread "
                    "almost as it was.",
                ),
            ),
            _best_with_outlier,
        ),
        NOISY,
        (number("outlier", 1000, boards.OUTLIER.stops[0], boards.OUTLIER.stops[-1]),),
        intro="A typo moves one value of the useful feature, making an "
        "[[outlier]]. Z-score divides by the standard deviation, min-max by the whole range, and "
        "robust by the range of the middle half.",
        explanation="If one value inflates a feature's spread, dividing by that spread squashes "
        "the feature, and the noise takes over again. [[Robust scaling]] never looks at the "
        "extremes. Slide the outlier out to see min-max fail first, and then z-score.",
    ),
    Step(
        "real",
        "Wine and iris",
        "Which data set gets more accurate with a scaler?",
        real_data.real,
        _gains,
        Guess(
            (
                Option(
                    "Both",
                    "That needs a drowned-out feature that is worth hearing in each data set.",
                ),
                Option(
                    "Only wine",
                    "Proline makes nearly all of wine's raw distance. Iris is in centimeters "
                    "throughout.",
                ),
                Option(
                    "Only iris",
                    "The iris features already have similar ranges, while one feature rules wine.",
                ),
                Option(
                    "Neither",
                    "Look at wine's gray bars: twelve of its thirteen features have almost no say.",
                ),
            ),
            _who_gains,
        ),
        settings=(SCALER, K),
        intro="KNN sorts real wines by their chemistry, and real irises by the sizes of their "
        "flowers. Compare the ranges of the features within each data set.",
        explanation="[[Scaling]] evens out the spread of the features, and not their usefulness. "
        "In iris the widest feature, petal length, is also one of the best, so turning it down "
        "can hurt. The scores come from [[cross-validation]]: each fifth of the rows is predicted "
        "in turn from the rest.",
    ),
    Step(
        "leak",
        "Data leakage",
        "If the scaler peeks at the scored rows, by how many percentage points does accuracy move?",
        real_data.leak,
        lambda page: (
            f"With peeking, accuracy {_points(_leak(page))}. Whatever it does to the score, fit "
            "the scaler on the training rows only."
        ),
        Guess(
            (
                Option(
                    "Under 3",
                    "One more fold changes the spread only a little, so few neighbors change.",
                ),
                Option(
                    "3 to 10",
                    "That takes a clearly different spread. Compare the dots and the diamonds on "
                    "the right.",
                ),
                Option(
                    "Over 10",
                    "That takes a peek at the labels, and a scaler sees only the features.",
                ),
            ),
            _size_of_leak,
        ),
        settings=(choice("table", "wine", real_data.TABLES), SCALER, K),
        intro="The rows are cut into 5 parts, called [[folds|fold]]. Each in turn is predicted "
        "from the other four. An honest scaler learns the spread without the fold being predicted.",
        explanation="Scaling before you split is [[data leakage]]: the rows that judge the model "
        "have helped to build it. The harm is small for a scaler. It can be huge for steps that "
        "see the labels, such as picking features, so make a habit of splitting first.",
    ),
)
