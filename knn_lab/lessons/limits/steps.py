"""Where KNN struggles, one experiment at a time, and then what it is good at."""

from functools import partial

import streamlit as st

from datasets.weaknesses import FRUIT, PATIENTS, RINGS, STRAY
from knn_lab.board import board
from knn_lab.lessons.limits import boards, digit_images, timing
from knn_lab.lessons.limits.boards import LARGE_K, SMALL_K
from knn_lab.lessons.limits.compute import awkward, dimensions
from knn_lab.lessons.limits.compute.cost import SIZES, cost
from knn_lab.lessons.limits.compute.digits import reader
from knn_lab.lessons.limits.compute.selection_leak import KEPT, TABLES, attempts
from knn_lab.lessons.limits.spread import spread_board
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.step import Guess, Option, Step
from knn_lab.lessons.widgets import small_print, stop_setting
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState

STRENGTHS = {
    "Easy to explain": "The neighbors are the reason for each answer.",
    "Flexible": "It fits any shape of boundary and any number of classes, or predicts a number.",
    "No retraining": "A new row counts as soon as it is stored.",
    "A strong baseline": "It has few settings, and gives fancier models a score to beat.",
}


def note_once_revealed(page: PageState, text: str) -> None:
    if page.revealed:
        small_print(page, text)


def closest_option(share: float, options: dict[str, float]) -> str:
    return min(options, key=lambda option: abs(options[option] - share))


RATIOS = {"A tenth as far": 0.1, "Half as far": 0.5, "Nearly as far": 0.9}


def ratio(count: int) -> float:
    return dimensions.spread(count).nearest_over_farthest


def ratio_reply(page: PageState) -> str:
    count = page["dims"]
    said = f"With {count:,} features, the nearest is {ratio(count):.0%} as far as the farthest."
    return said if count == 1000 else f"{said} That is shown now, but 1,000 is many more."


def dimensions_step(page: PageState) -> None:
    board(page, spread_board)
    note_once_revealed(
        page,
        "Every feature here is a random number from 0 to 1. Real features often rise and fall "
        "together, and then the effect sets in more slowly.",
    )


DAMAGE = {"Hardly at all": 1.0, "To about 75%": 0.75, "To a coin flip": 0.5}


def accuracy_with(extra: int) -> float:
    return dimensions.accuracies()[dimensions.IRRELEVANT.index(extra)]


def accuracy_reply(page: PageState) -> str:
    extra = page["extra"]
    return (
        f"With {extra} random feature{'s' * (extra != 1)}, as shown now, accuracy is "
        f"{accuracy_with(extra):.0%}."
    )


def irrelevant_step(page: PageState) -> None:
    board(page, boards.irrelevant_board)
    note_once_revealed(page, "The lines go to the 5 points that are nearest by all the features.")


FOUND = {"Most of them": 0.8, "About half": 0.5, "Few or none": 0.1}
RARE_K = 31


def recall_at(page: PageState, k: int) -> float:
    return float(awkward.accuracy_and_recall(model_on(page).with_rules(k=1), (k,))[1].item())


def found_reply(page: PageState) -> str:
    k = model_on(page).rules.k
    return f"At k = {k}, as shown now, KNN finds {recall_at(page, k):.0%} of the sick patients."


def losses(page: PageState) -> list[float]:
    """How much accuracy the wrong labels cost the small k and the large one."""
    return [
        awkward.accuracy_despite(0, k) - awkward.accuracy_despite(page["wrong"], k)
        for k in (SMALL_K, LARGE_K)
    ]


def hurt_more(page: PageState) -> str:
    small, large = losses(page)
    return "Neither" if small == large else f"k = {SMALL_K if small > large else LARGE_K}"


def loss_reply(page: PageState, k: int) -> str:
    clean, now = (f"{awkward.accuracy_despite(wrong, k):.0%}" for wrong in (0, page["wrong"]))
    change = f"stays at {now}" if clean == now else f"goes from {clean} to {now}"
    return f"With {page['wrong']}% of the labels wrong, the accuracy of k = {k} {change}."


def mislabeled_takeaway(page: PageState) -> str:
    if not page["wrong"]:
        return (
            "With no wrong labels, both values of k do well. Slide some in to see the difference."
        )
    return "At k = 1, every wrong label claims a patch. A larger k outvotes them, up to a point."


AREAS = {"Next to none": 0.0, "Its fair share, 2%": 0.02, "Over a tenth": 0.18}


def outlier_area(page: PageState) -> float:
    return float(awkward.territory(model_on(page).with_rules(k=1), (1,)).item())


FAR_WIDTH = 25.0


def far_vote(page: PageState) -> str:
    tally = model_on(page).explain((FAR_WIDTH, page.scene.query[1])).tally
    return "All for one class" if len(tally) == 1 else "A split vote"


def far_takeaway(page: PageState) -> str:
    found = model_on(page).explain(page.scene.query)
    return (
        f"Something is always nearest. This fruit is {found.distances[0]:,.1f} cm from the "
        f"closest known one, and {max(found.shares.values()):.0%} of the vote goes to one class."
    )


SCORES = {"Well below 50%": 0.2, "About 50%": 0.5, "Well above 50%": 0.8}


def leak_step(page: PageState) -> None:
    with st.spinner("Sifting the noise…"):
        attempts(page["features"])
    board(page, boards.leak_board)
    note_once_revealed(
        page,
        f"The experiment is run on {TABLES} such tables, with k = 5 and 5 folds. KNN says tails "
        "when 3 or more neighbors do, so it is right about heads on the left of the dashed line, "
        "and about tails on the right.",
    )


def leak_takeaway(page: PageState) -> str:
    count = page["features"]
    leaky, honest = (attempt.accuracy for attempt in attempts(count))
    if count == KEPT:
        return f"Keeping {KEPT} of {KEPT} features is no choice at all, so both score {leaky:.0%}."
    return (
        f"Picking from {count:,} features on all rows scores {leaky:.0%} on pure noise. "
        f"Picking inside each fold gives an honest {honest:.0%}."
    )


def slower(page: PageState) -> str:
    found = cost("brute", SIZES[-1], page["features"])
    return "Predicting" if found.predict > found.fit else "Fitting"


READ = {"1 in 10, like guessing": 0.1, "About half": 0.5, "Nearly all": 0.97}


def strengths_step(page: PageState) -> None:
    digit_images.digits_step(page)
    if page.revealed and page["present"]:
        st.markdown(" ".join(f":gray-badge[{name}]" for name in STRENGTHS))
    elif page.revealed:
        lines = (f"- **{name}.** {why}" for name, why in STRENGTHS.items())
        st.markdown("\n".join(["What KNN is good at:", *lines]))


def strengths_takeaway(_: PageState) -> str:
    found = reader()
    return (
        f"KNN reads {found.accuracy:.1%} of the {len(found.truth)} test images correctly, and its "
        "neighbors show the reason for every answer."
    )


STEPS = (
    Step(
        "dimensions",
        "Many features",
        intro="A useful feature helps. But what if you add many that are just random numbers? "
        "Each dot is one of 500 made-up penguins, and the farther right it is, the farther from "
        "yours.",
        question="With 1,000 random features, how far is the nearest, compared with the farthest?",
        guess=Guess(
            (
                Option("A tenth as far", ratio_reply, {"dims": 3}),
                Option("Half as far", ratio_reply, {"dims": 20}),
                Option("Nearly as far", ratio_reply),
            ),
            lambda _: closest_option(ratio(1000), RATIOS),
            lambda _: {"dims": 1000},
        ),
        body=dimensions_step,
        takeaway="Add many random features, and all distances become alike, until “nearest” means "
        "very little.",
        explanation="Each feature adds one squared gap to the sum. With two, a penguin can be "
        "close in both by luck. With 1,000, every penguin has some small gaps and some large ones, "
        "and the sums even out. Features are also called dimensions, so this is the "
        "[[curse of dimensionality]].",
        scene=Scene(given=RINGS),
        settings=(stop_setting("dims", dimensions.DIMENSIONS, 1000),),
    ),
    Step(
        "irrelevant",
        "Useless features",
        intro=lambda _: (
            f"With x and y alone, KNN's [[accuracy]] is {accuracy_with(0):.0%}: "
            "it gets that share of new points right. Now add features that are random numbers, "
            "each with the same spread as the real two."
        ),
        question="With 100 random features added, how far does accuracy fall?",
        guess=Guess(
            (
                Option("Hardly at all", accuracy_reply, {"extra": 1}),
                Option("To about 75%", accuracy_reply, {"extra": 5}),
                Option("To a coin flip", accuracy_reply),
            ),
            lambda _: closest_option(accuracy_with(100), DAMAGE),
            lambda _: {"extra": 100},
        ),
        body=irrelevant_step,
        takeaway=lambda _: (
            f"KNN cannot tell useful features from useless ones. Adding 100 takes "
            f"its accuracy from {accuracy_with(0):.0%} to {accuracy_with(100):.0%}."
        ),
        explanation="Every feature has an equal say in the distance, so 100 random ones drown out "
        "the two that matter, and the “neighbors” come from all over the plot. [[Scaling]] does "
        "not help, since it evens out spread and not usefulness. Leave such features out.",
        scene=Scene(given=RINGS, x=6.3, y=3.2),
        settings=(stop_setting("extra", boards.IRRELEVANT.stops, 100),),
    ),
    Step(
        "rare",
        "A rare class",
        intro=f"Of these {len(PATIENTS)} patients, only {PATIENTS.y.sum()} are sick. KNN must now "
        "screen new patients, and calls one sick if most of the k neighbors are.",
        question=f"With k = {RARE_K}, how many of the new sick patients will it find?",
        guess=Guess(
            (
                Option("Most of them", "Count how many sick neighbors it takes to win the vote."),
                Option("About half", found_reply, {"k": 5}),
                Option("Few or none", found_reply),
            ),
            lambda page: closest_option(recall_at(page, RARE_K), FOUND),
            lambda _: {"k": RARE_K},
        ),
        body=partial(board, spec=boards.rare_board),
        takeaway="A large k outvotes a rare class, yet accuracy stays high. Check the recall too.",
        explanation="[[Recall]] is the share of the sick who are found, and [[precision]] is the "
        f"share of alarms that are right. At k = {RARE_K}, a win takes {RARE_K // 2 + 1} sick "
        "neighbors, more than there are. Calling everyone healthy is still 90% accurate, so that "
        "is the [[baseline]] to beat.",
        scene=Scene(given=PATIENTS, k=RARE_K, x=5.5, y=3.5),
    ),
    Step(
        "mislabeled",
        "Wrong labels",
        intro="People make mistakes when they label data. Both boards learn from the same points, "
        "and any point with a wrong label has a ring around it.",
        question="Which k loses more accuracy to the wrong labels?",
        guess=Guess(
            (
                *(Option(f"k = {k}", partial(loss_reply, k=k)) for k in (SMALL_K, LARGE_K)),
                Option("Neither", partial(loss_reply, k=SMALL_K)),
            ),
            hurt_more,
        ),
        body=partial(board, spec=boards.mislabeled_board),
        takeaway=mislabeled_takeaway,
        explanation="A model that follows such accidents in its training set is [[overfitting]]. "
        "Fifteen neighbors are safe while most of them are labeled correctly, but as the share of "
        "wrong labels nears half, they fail too.",
        scene=Scene(given=RINGS),
        settings=(stop_setting("wrong", boards.WRONG.stops, 15),),
    ),
    Step(
        "outlier",
        "An outlier",
        intro=f"One of these {len(STRAY)} points is an [[outlier]]: it lies far from all the "
        "others. The nearest other points are blue, but it is orange.",
        question="At k = 1, how much of the board does this one point turn orange?",
        guess=Guess(
            (
                Option("Next to none", "It wins every spot to which it is the nearest point."),
                Option("Its fair share, 2%", "A point's area depends on the room around it."),
                Option("Over a tenth", lambda page: f"It takes {outlier_area(page):.0%}."),
            ),
            lambda page: closest_option(outlier_area(page), AREAS),
            lambda _: {"k": 1},
        ),
        body=partial(board, spec=boards.outlier_board),
        takeaway="At k = 1, an outlier rules all the empty space around it. From k = 3 on, other "
        "points outvote it.",
        explanation="The area that is nearer to a point than to any other is its [[Voronoi cell]]. "
        "In a crowd the cells are tiny, but an outlier has no rivals close by. At k = 2 its vote "
        "ties with a blue one, and the tie rule decides.",
        scene=Scene(given=STRAY, k=1, x=2.2, y=4),
    ),
    Step(
        "far",
        "Far from all data",
        intro="KNN has only ever seen plums and oranges, none of them even 10 cm wide. Now "
        "someone hands it a new fruit to name.",
        question=f"How will the 5 neighbors vote on a fruit that is {FAR_WIDTH:g} cm wide?",
        guess=Guess(
            (
                Option("A split vote", "Seen from far away, one class is still the nearer one."),
                Option("All for one class", "Oranges are wider than plums, so they are nearest."),
                Option("They refuse to vote", "KNN has no rule for “too far”. It takes any k."),
            ),
            far_vote,
            lambda _: {"x": FAR_WIDTH},
        ),
        body=partial(board, spec=boards.far_board),
        takeaway=far_takeaway,
        explanation="The [[vote share]] says how well the neighbors agree with each other, and not "
        "how near they are. So 5 votes of 5 do not mean that KNN is certain. To catch a case that "
        "is unlike anything known, check the distance to its nearest neighbor too.",
        scene=Scene(given=FRUIT, x=FAR_WIDTH, y=6),
    ),
    Step(
        "leak",
        "A leak in feature selection",
        intro=f"Take 100 rows of pure noise, and label half heads and half tails. Keep the {KEPT} "
        "features that best match the labels. Only then [[cross-validate|cross-validation]]: "
        "predict each fifth of the rows, or [[fold]], from the rest.",
        question="With 2,000 noise features to pick from, what accuracy will that report?",
        guess=Guess(
            (
                Option("Well below 50%", "These features were kept because they match the labels."),
                Option("About 50%", "That is the truth. But did the picking see the test rows?"),
                Option("Well above 50%", "Among 2,000 features, some match the labels by luck."),
            ),
            lambda _: closest_option(attempts(2000)[0].accuracy, SCORES),
            lambda _: {"features": 2000},
        ),
        body=leak_step,
        takeaway=leak_takeaway,
        explanation="Picking on all rows uses the labels of the rows that are predicted later. "
        "That is [[data leakage]]. Make every choice, of features and of scaling too, from the "
        "training rows of each fold alone.",
        scene=Scene(given=RINGS),
        settings=(stop_setting("features", boards.CANDIDATES.stops, 2000),),
    ),
    Step(
        "cost",
        "Time and memory",
        intro="A model has two jobs. **Fitting** is learning from the training set, and "
        "**predicting** is answering for new points. Plain KNN searches by **brute force**: it "
        "measures the distance to every row.",
        question="For plain KNN on 50,000 rows, which job takes longer?",
        guess=Guess(
            (
                Option("Fitting", "There is nothing to work out yet. KNN only stores the rows."),
                Option("Predicting", "Every new point must be compared with every stored row."),
            ),
            slower,
            lambda _: {"rows": SIZES[-1]},
        ),
        body=timing.cost_step,
        takeaway="Plain KNN fits almost for free, and then pays in time and memory whenever it "
        "predicts.",
        explanation="Putting off the work like this is called [[lazy learning]]. A **k-d tree** "
        "sorts the rows into boxes while fitting, so that a search can skip most of them. That "
        "pays off with many rows and few features. With 20 features, few boxes can be skipped.",
        settings=timing.SETTINGS,
    ),
    Step(
        "strengths",
        "Strengths",
        intro="Each of these handwritten digits is 64 pixels, so it has 64 features. KNN knows "
        "nothing of strokes or loops. It only looks for the 5 stored images with the most similar "
        "pixels.",
        question="How many digits that it has never seen will KNN read correctly?",
        guess=Guess(
            (
                Option("1 in 10, like guessing", "Images with similar pixels do look alike."),
                Option("About half", "Slide through the images, and count how often it fails."),
                Option("Nearly all", "Choose **Mistakes** to see the few that it gets wrong."),
            ),
            lambda _: closest_option(reader().accuracy, READ),
        ),
        body=strengths_step,
        takeaway=strengths_takeaway,
        explanation="These images are a [[test set]]: none of them is among the stored ones. So "
        "why do 64 features do no harm? Pixels next to each other rise and fall together, so real "
        "digits vary in far fewer ways than 64 random numbers would.",
        settings=digit_images.SETTINGS,
    ),
)
