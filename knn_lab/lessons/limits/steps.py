"""Where KNN struggles, one experiment at a time, and then what it is good at."""

import streamlit as st

from datasets.weaknesses import FRUIT, PATIENTS, RINGS, STRAY
from knn_lab.board import board
from knn_lab.lessons.limits import boards, digit_images, timing
from knn_lab.lessons.limits.boards import LARGE_K, SMALL_K
from knn_lab.lessons.limits.compute import awkward, dimensions
from knn_lab.lessons.limits.compute.cost import SIZES, measurement
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.step import Guess, Step
from knn_lab.lessons.widgets import small_print, stop_setting
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState
lazy from knn_lab.lessons.limits.compute.selection_leak import attempts

STRENGTHS = {
    "Easy to explain": "The neighbors are the reason for each answer.",
    "Flexible": "Any shape of boundary, any number of classes, or a number to predict.",
    "No retraining": "A new row counts as soon as it is stored.",
    "A strong baseline": "It has few settings, and gives fancier models a score to beat.",
}


def note_once_revealed(page: PageState, text: str) -> None:
    if page.revealed:
        small_print(page, text)


def closest_option(share: float, options: dict[str, float]) -> str:
    return min(options, key=lambda option: abs(options[option] - share))


RATIOS = {"A tenth as far": 0.1, "Half as far": 0.5, "Nearly as far": 0.9}


def dimensions_step(page: PageState) -> None:
    board(page, boards.dimensions_board)
    note_once_revealed(
        page,
        f"{dimensions.POINTS} random points in a cube. Each is drawn at its true distance from the "
        "test point, in the direction of its first two features.",
    )


def dimensions_takeaway(_: PageState) -> str:
    low, high = map(dimensions.nearest_over_farthest, (2, 1000))
    return (
        f"The nearest is {low:.0%} as far as the farthest in 2 dimensions, but {high:.0%} in 1,000."
    )


DAMAGE = {"Hardly at all": 1.0, "By a quarter": 0.75, "To a coin flip": 0.5}


def accuracies() -> tuple[float, ...]:
    with st.spinner("Adding features…"):
        return dimensions.accuracies()


def irrelevant_step(page: PageState) -> None:
    accuracies()
    board(page, boards.irrelevant_board)
    note_once_revealed(
        page, "Every feature is z-scored. Lines go to the 5 nearest by all of the features."
    )


def irrelevant_takeaway(_: PageState) -> str:
    clean, *_rest, worst = accuracies()
    return f"From {clean:.0%} to {worst:.0%}. Scaling gives noise an equal say, so drop the noise."


FOUND = {"Most": 0.8, "About half": 0.5, "Few or none": 0.1}


def sick_found(page: PageState) -> str:
    model = model_on(page)
    return closest_option(awkward.accuracy_and_recall(model, (model.rules.k,))[1].item(), FOUND)


def hurt_more(page: PageState) -> str:
    small, large = (
        awkward.accuracy_despite(0, k) - awkward.accuracy_despite(page["wrong"], k)
        for k in (SMALL_K, LARGE_K)
    )
    return "Neither" if small == large else f"k = {SMALL_K if small > large else LARGE_K}"


AREAS = {"Next to none": 0.0, "Its share, 2%": 0.02, "Over a tenth": 0.18}


def outlier_area(page: PageState) -> str:
    return closest_option(awkward.territory(model_on(page), (1,)).item(), AREAS)


def far_vote(page: PageState) -> str:
    tally = model_on(page).explain(page.scene.query).tally
    return "All for one class" if len(tally) == 1 else "A split vote"


SCORES = {"About 50%": 0.5, "About 65%": 0.65, "About 80%": 0.8}


def leak_scores() -> list[float]:
    with st.spinner("Sifting the noise…"):
        return [attempt.accuracy for attempt in attempts(2000)]


def leak_step(page: PageState) -> None:
    leak_scores()
    board(page, boards.leak_board)
    small_print(
        page,
        "100 rows of noise, labeled heads or tails. The best features are those that correlate "
        "most with the labels. Scores come from 5-fold cross-validation at k = 5, averaged "
        "over 10 such tables.",
    )
    note_once_revealed(
        page, "In the second plot, each row is drawn by the features picked without its fold."
    )


def leak_takeaway(_: PageState) -> str:
    leaky, honest = leak_scores()
    return (
        f"Picking before the split leaks, and scores {leaky:.0%}. Inside each fold: {honest:.0%}."
    )


def slower(page: PageState) -> str:
    cost = measurement(page["features"]).future.result()["brute"][SIZES[-1]]
    return "Predicting" if cost.predict > cost.fit else "Fitting"


READ = {"About 60%": 0.6, "About 85%": 0.85, "Over 95%": 0.97}


def strengths_step(page: PageState) -> None:
    digit_images.digits_step(page)
    if page.revealed and page["present"]:
        st.markdown(" ".join(f":gray-badge[{name}]" for name in STRENGTHS))
    elif page.revealed:
        lines = (f"- **{name}.** {why}" for name, why in STRENGTHS.items())
        st.markdown("\n".join(["What KNN is good at:", *lines]))


def strengths_takeaway(_: PageState) -> str:
    reader = digit_images.loaded()
    return (
        f"{reader.accuracy:.1%} of {len(reader.truth)} held-out digits, and the neighbors explain "
        f"all {len(reader.mistakes)} mistakes."
    )


STEPS = (
    Step(
        "dimensions",
        "Dimensions",
        "In 1,000 dimensions, how does the nearest compare to the farthest?",
        dimensions_step,
        dimensions_takeaway,
        Guess(
            tuple(RATIOS), lambda _: closest_option(dimensions.nearest_over_farthest(1000), RATIOS)
        ),
        Scene(given=RINGS),
        (stop_setting("dims", boards.DIMENSIONS.stops, 1000),),
    ),
    Step(
        "irrelevant",
        "Noise",
        "Add 100 random features, all scaled. How far does accuracy fall?",
        irrelevant_step,
        irrelevant_takeaway,
        Guess(tuple(DAMAGE), lambda _: closest_option(dimensions.accuracies()[-1], DAMAGE)),
        Scene(given=RINGS, x=6.3, y=3.2),
        (stop_setting("extra", boards.IRRELEVANT.stops, 100),),
    ),
    Step(
        "rare",
        "Rare",
        "One patient in ten is sick. At this k, how many of them are found?",
        lambda page: board(page, boards.rare_board),
        "A large k outvotes a rare class, yet accuracy stays high. Check recall instead.",
        Guess(tuple(FOUND), sick_found),
        Scene(given=PATIENTS, k=31, x=5.5, y=3.5),
    ),
    Step(
        "mislabeled",
        "Labels",
        "The ringed points have the wrong label. Which k suffers more?",
        lambda page: board(page, boards.mislabeled_board),
        "At k = 1 each wrong label claims a patch. A larger k outvotes them, up to a point.",
        Guess((f"k = {SMALL_K}", f"k = {LARGE_K}", "Neither"), hurt_more),
        Scene(given=RINGS),
        (stop_setting("wrong", boards.WRONG.stops, 15),),
    ),
    Step(
        "outlier",
        "Outlier",
        "One point in 51 is an outlier. At k = 1, how much area does it flip?",
        lambda page: board(page, boards.outlier_board),
        "At k = 1 an outlier rules the empty space around it. A larger k outvotes it.",
        Guess(tuple(AREAS), outlier_area, lambda _: {"k": 1}),
        Scene(given=STRAY, k=1, x=2.2, y=4),
    ),
    Step(
        "far",
        "Far",
        "KNN knows only plums and oranges. How will it vote on this fruit?",
        lambda page: board(page, boards.far_board),
        "Something is always nearest, so a vote can be unanimous far from all data.",
        Guess(("A split vote", "All for one class", "It refuses to vote"), far_vote),
        Scene(given=FRUIT, x=25, y=6),
    ),
    Step(
        "leak",
        "Picking",
        "Pick the best 20 of 2,000 noise features, then split. What will KNN score?",
        leak_step,
        leak_takeaway,
        Guess(tuple(SCORES), lambda _: closest_option(leak_scores()[0], SCORES)),
        Scene(given=RINGS),
        (stop_setting("features", boards.CANDIDATES.stops, 2000),),
    ),
    Step(
        "cost",
        "Cost",
        "Plain KNN on 50,000 rows: is fitting slower, or predicting?",
        timing.cost_step,
        "Plain KNN just stores, then pays to predict. With few features, a tree helps.",
        Guess(("Fitting", "Predicting"), slower),
        settings=timing.SETTINGS,
    ),
    Step(
        "strengths",
        "Strengths",
        "KNN compares 64 pixels, no more. How many digits can it read?",
        strengths_step,
        strengths_takeaway,
        Guess(tuple(READ), lambda _: closest_option(digit_images.loaded().accuracy, READ)),
        settings=digit_images.SETTINGS,
    ),
)
