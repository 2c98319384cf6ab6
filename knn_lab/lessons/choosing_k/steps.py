"""Choosing k: what it trades, and how to pick it without fooling yourself."""

from collections.abc import Callable
from functools import partial

import numpy as np

from datasets import wave
from knn_lab.board import board
from knn_lab.lessons.choosing_k import boards, locking_in
from knn_lab.lessons.choosing_k.boards import SEED
from knn_lab.lessons.choosing_k.compute import bias_variance, tuning
from knn_lab.lessons.choosing_k.compute.wave_scores import fold_mistakes, fold_turns, k_curves
from knn_lab.lessons.choosing_k.penguin_steps import LOCK_IN, OVERFITTING, PILES
from knn_lab.lessons.choosing_k.scoring_addons import ROUNDS
from knn_lab.lessons.step import Guess, Option, Step
from knn_lab.scenes.scene import MAX_SEED, Scene
from knn_lab.scenes.settings import whole
from knn_lab.scoring.validation import best_k
from knn_lab.shell.state import PageState

POINTS = wave.sample(SEED)
TRIED = (1, 9, 101)
TIMES = {1: "Once", ROUNDS - 1: "Four times", ROUNDS: "Five times"}
GAPS = ("A few flowers", "About a quarter", "About half")
SHARES = ("Lower", "The same", "Higher")


def which_k(find: Callable[[PageState], int], *replies: str) -> Guess:
    """A guess among TRIED, each of which slides k there. The replies describe equal votes."""

    def option(k: int, reply: str) -> Option:
        return Option(f"k = {k}", lambda page: "" if page["w"] else reply, {"k": k})

    options = tuple(map(option, TRIED, replies, strict=True))
    return Guess(options, lambda page: f"k = {find(page)}", lambda page: {"k": find(page)})


def best_on_new_points(page: PageState) -> int:
    _, validated = k_curves(SEED, boards.rules_of(page), TRIED)
    return best_k(TRIED, validated)


def least_steady(page: PageState) -> int:
    variance = bias_variance.areas(page["sample"], boards.rules_of(page), TRIED).variance
    return TRIED[variance.index(max(variance))]


def times_scored(_: PageState) -> str:
    [times] = set(np.bincount(np.concatenate([asked for _, asked in fold_turns(SEED)])).tolist())
    return TIMES[times]


def spread_of_folds(page: PageState) -> str:
    folds = fold_turns(SEED)
    k = min(page["k"], len(folds[0][0]))
    [wrong] = fold_mistakes(SEED, boards.rules_of(page), (k,))
    scores = [1 - wrong[asked].mean() for _, asked in folds]
    low, high = f"{min(scores):.0%}", f"{max(scores):.0%}"
    found = f"all score {low}" if low == high else f"score from {low} to {high}"
    return f"At k = {k} the folds {found}. One fold can be lucky, so we average all five."


def same_winner(page: PageState) -> str:
    winners = tuning.winners_of_shuffles(page["split"], page["measure"])
    return "Yes" if len(set(winners)) == 1 else "No"


def many_winners(page: PageState) -> str:
    winners = tuning.winners_of_shuffles(page["split"], page["measure"])
    low, high = min(winners), max(winners)
    found = f"was always {low}" if low == high else f"ran from {low} to {high}"
    return f"In {len(winners)} shuffles the best k {found}. Pick a good one, then score it once."


def first_exception(page: PageState) -> str:
    """The first step up in k at which training accuracy does not fall, in words."""
    trial = tuning.iris_trial(page["split"])
    for at, change in enumerate(np.diff(trial.training.mean())):
        if change >= 0:
            verb = "rises" if change else "stays level"
            return f"From k = {trial.ks[at]} to k = {trial.ks[at + 1]}, training accuracy {verb}."
    return ""


def tends_to_fall(page: PageState) -> str:
    found = first_exception(page) or "On this split, training accuracy does fall at every step."
    return f"{found} Falling is a tendency, not a law."


def flowers_apart(page: PageState) -> tuple[int, int]:
    """How many more flowers the best setting gets right than the worst, and of how many."""
    trials = tuning.iris_grid(page["split"])
    scores, rows = tuning.grid_scores([trial.validation for trial in trials]), len(trials[0].train)
    return round(np.ptp(scores) * rows), rows


def gap_between_settings(page: PageState) -> str:
    apart, rows = flowers_apart(page)
    return GAPS[min(round(4 * apart / rows), 2)]


def share_found(_: PageState) -> str:
    result = tuning.cancer_result()
    return SHARES[1 + int(np.sign(1 - result.missed / result.cancers - result.accuracy))]


def accuracy_hides(_: PageState) -> str:
    result = tuning.cancer_result()
    return (
        f"The model is {result.accuracy:.1%} accurate, yet {result.missed} of {result.cancers} "
        "cancers are missed. Check the class that matters."
    )


STEPS = (
    PILES,
    OVERFITTING,
    LOCK_IN,
    Step(
        "scrub",
        "Wrong labels",
        "The circled points have the wrong label. Which k will do best on new points?",
        partial(board, spec=boards.scrub_board),
        lambda page: (
            f"Of the three, k = {best_on_new_points(page)} does best on points that the model "
            "has not stored."
        ),
        which_k(
            best_on_new_points,
            "At k = 1 every circled point gets its own island. New points that land there are "
            "usually misjudged.",
            "Nine voters can outvote most wrong labels, and are few enough to follow the wave.",
            "At k = 101 two thirds of all points vote, so the bigger class wins almost everywhere.",
        ),
        Scene(given=POINTS, k=1),
        intro="These made-up points should be Orange under a wave and Blue above it. A good model "
        "finds that wave, and is not fooled by a few exceptions.",
        explanation="Training accuracy is measured on the stored points, so it flatters k = 1. "
        "Validation accuracy comes from [[cross-validation]]: each fifth of the points is set "
        "aside in turn, and predicted from the rest. Slide k down to see [[overfitting]], and up "
        "to see [[underfitting]].",
    ),
    Step(
        "variance",
        "Bias and variance",
        "At which k will the three maps differ most from each other?",
        partial(board, spec=boards.variance_board),
        "Very small k changes with the sample: high variance. Very large k misses the wave: high "
        "bias.",
        which_k(
            least_steady,
            "At k = 1 each map has islands around its own sample's wrong labels.",
            "At k = 9 most wrong labels are outvoted, so all three maps roughly follow the wave.",
            "At k = 101 all three maps miss the wave, but they miss it in much the same way.",
        ),
        Scene(given=POINTS, k=1),
        (whole("sample", 1, 1, MAX_SEED),),
        intro="Here are three separate samples of the same wave, each with its own wrong labels. "
        "KNN draws one map from each. The dashed line is the true boundary.",
        explanation="Here [[variance]] is the part of the board where one map differs from most, "
        f"and [[bias]] is the part where most maps are wrong. Both are areas, measured over "
        f"{bias_variance.SAMPLES} samples. No k gets the error under {wave.FLIPPED:.0%}, because "
        "that many labels are wrong by chance. This floor is the **Bayes error**.",
    ),
    Step(
        "folds",
        "Folds",
        "Over all five rounds, how many times is each point scored?",
        partial(board, spec=boards.folds_board),
        spread_of_folds,
        Guess(
            (
                Option(
                    TIMES[1], "Each point lies in one fold, and each fold is scored in one round."
                ),
                Option(
                    TIMES[ROUNDS - 1],
                    "That is how often each point votes. Each column of the table is one fold.",
                ),
                Option(
                    TIMES[ROUNDS],
                    "A point takes part in every round, but it is not scored while it votes.",
                ),
            ),
            times_scored,
        ),
        Scene(given=POINTS, k=5),
        (whole("round", 1, 1, ROUNDS),),
        intro=f"[[Cross-validation]] cuts these {len(POINTS)} points into {ROUNDS} equal parts, "
        "called [[folds|fold]]. In each round, one fold is predicted from the other four.",
        explanation="No point ever votes on itself, and yet every point helps to judge k. Step "
        "through the rounds to see each fold take its turn. Five or ten folds are usual. With as "
        "many folds as points, the method is called [[leave-one-out]].",
    ),
    Step(
        "curve",
        "The best k",
        "Shuffle the same points into new folds. Will the same k always come out on top?",
        locking_in.curve,
        many_winners,
        Guess(
            (
                Option("Yes", "That takes one k whose lead is bigger than the luck of the folds."),
                Option(
                    "No", "Where several values of k score almost alike, luck picks the winner."
                ),
            ),
            same_winner,
        ),
        settings=locking_in.CURVE_SETTINGS,
        intro=f"The line is each k's score on {len(POINTS)} made-up points, by "
        "[[cross-validation]]. The band is one **standard error** either side: about how far luck "
        "alone can move that score.",
        explanation="Each faint line is one shuffle, and its star is its best k. Among equal "
        "scores we take the largest k. Any k whose band reaches the best score is a fair choice. "
        f"Lock one in to open the [[test set]]: {tuning.WAVE_TEST_ROWS} points that had no say in "
        "it.",
    ),
    Step(
        "iris",
        "Iris flowers",
        "Does accuracy on the training set fall at every step up in k?",
        locking_in.iris,
        tends_to_fall,
        Guess(
            (
                Option(
                    "Yes",
                    "More voters do weaken a flower's own vote, but they can also mend a mistake.",
                ),
                Option("No", "Extra voters can mend a mistake as well as cause one."),
            ),
            lambda page: "No" if first_exception(page) else "Yes",
        ),
        settings=locking_in.IRIS_SETTINGS,
        intro="These are real iris flowers of three species. The line is their accuracy by "
        "[[cross-validation]]. Now imagine scoring the [[training set]] on itself, from k = 1 up.",
        explanation="At k = 1 each flower votes for itself, so training accuracy says nothing "
        "about new flowers. Choose k by the cross-validated line instead. Then lock it in, and "
        "open the [[test set]] once.",
    ),
    Step(
        "search",
        "Grid search",
        "By how many flowers will the best setting beat the worst?",
        locking_in.search,
        lambda page: (
            "The best and the worst setting differ by {} of {} flowers. Choose by "
            "cross-validation alone.".format(*flowers_apart(page))
        ),
        Guess(
            (
                Option(GAPS[0], "Only flowers on the border between two species can change sides."),
                Option(
                    GAPS[1],
                    "That many would have to lie near a border, but most lie far from one.",
                ),
                Option(
                    GAPS[2],
                    "Then the worst setting would be little better than guessing.",
                ),
            ),
            gap_between_settings,
        ),
        settings=locking_in.SEARCH_SETTINGS,
        intro="KNN has two more settings: the [[metric]], or how distance is measured, and "
        "[[weighting]], or whether near votes count more. We try every mix on irises, whose "
        "species hardly overlap.",
        explanation="Trying every mix of [[hyperparameters|hyperparameter]] is a **grid search**. "
        "Each cell is one mix, scored by [[cross-validation]]. Picking the best [[test set]] "
        "score instead would report luck as skill, so lock in a cell before you look.",
    ),
    Step(
        "cancer",
        "Missed cancers",
        "Will KNN's accuracy on the cancers alone be lower or higher than on all tumors?",
        locking_in.cancer,
        accuracy_hides,
        Guess(
            (
                Option(
                    SHARES[0],
                    "Where the two kinds overlap, the more common kind tends to win the vote.",
                ),
                Option(
                    SHARES[1],
                    "That takes mistakes that fall evenly on both kinds. Compare the two rows.",
                ),
                Option(
                    SHARES[2], "KNN does not know which mistake is worse. It only counts votes."
                ),
            ),
            share_found,
        ),
        settings=locking_in.CANCER_SETTINGS,
        intro="KNN now sorts real breast tumors into malignant (cancer) and benign (harmless). "
        "Benign tumors are more common, so they have more votes to cast.",
        explanation="The [[confusion matrix]] counts what each true kind was predicted as. "
        "[[Recall]] is the share of one kind that was found. Accuracy blends both kinds, so it can "
        "hide the costly mistake. Compare it with a [[baseline]] too, like always saying benign.",
    ),
)
