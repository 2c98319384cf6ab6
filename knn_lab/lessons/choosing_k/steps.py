"""Choosing k: what it trades, and how to pick it without fooling yourself."""

from bisect import bisect
from collections.abc import Callable
from functools import partial

from datasets import wave
from knn_lab.board import board
from knn_lab.lessons.choosing_k import boards
from knn_lab.lessons.choosing_k import locking_in as steps
from knn_lab.lessons.choosing_k.boards import SEED
from knn_lab.lessons.choosing_k.compute import bias_variance, tuning
from knn_lab.lessons.choosing_k.compute.wave_scores import fold_mistakes, fold_turns, k_curves
from knn_lab.lessons.step import Guess, Step
from knn_lab.scenes.scene import MAX_SEED, Scene
from knn_lab.scenes.settings import whole
from knn_lab.shell.state import PageState

POINTS = wave.sample(SEED)
TRIED = (1, 9, 101)
GAPS = ("Under 5 points", "5 to 20", "Over 20")
MISSES = ("About 1 in 50", "About 1 in 20", "About 1 in 8")


def which_k(find: Callable[[PageState], int]) -> Guess:
    """A guess among TRIED, whose reveal slides k to the answer."""
    name = "k = {}".format
    return Guess(
        tuple(map(name, TRIED)), lambda page: name(find(page)), lambda page: {"k": find(page)}
    )


def best_on_new_points(page: PageState) -> int:
    _, validated = k_curves(SEED, boards.rules_of(page), TRIED)
    return TRIED[validated.index(max(validated))]


def least_steady(page: PageState) -> int:
    variance = bias_variance.areas(page["sample"], boards.rules_of(page), TRIED).variance
    return TRIED[variance.index(max(variance))]


def gap_between_folds(page: PageState) -> str:
    folds = fold_turns(SEED)
    [wrong] = fold_mistakes(SEED, boards.rules_of(page), (min(page["k"], len(folds[0][0])),))
    errors = [wrong[asked].mean() for _, asked in folds]
    return _gap(max(errors) - min(errors))


def same_winner(page: PageState) -> str:
    return (
        "Yes" if len(set(tuning.winners_of_shuffles(page["split"], page["measure"]))) == 1 else "No"
    )


def many_winners(page: PageState) -> str:
    winners = tuning.winners_of_shuffles(page["split"], page["measure"])
    low, high = min(winners), max(winners)
    found = f"was always {low}" if low == high else f"ran from {low} to {high}"
    return f"In {len(winners)} shuffles the best k {found}. Pick a good one, then score it once."


def always_falls(page: PageState) -> str:
    training = tuning.iris_trial(page["split"]).training.mean()
    return "Yes" if (training[1:] < training[:-1]).all() else "No"


def gap_between_settings(page: PageState) -> str:
    scores = tuning.grid_scores([trial.validation for trial in tuning.iris_grid(page["split"])])
    return _gap(scores.max() - scores.min())


def close_race(page: PageState) -> str:
    trials = tuning.iris_grid(page["split"])
    scores, rows = tuning.grid_scores([trial.validation for trial in trials]), len(trials[0].train)
    return (
        f"Best and worst differ by {round((scores.max() - scores.min()) * rows)} of {rows} "
        "flowers. Choose by cross-validation alone."
    )


def share_missed(_: PageState) -> str:
    result = tuning.cancer_result()
    return MISSES[bisect((1 / 30, 1 / 12), result.missed / result.cancers)]


def accuracy_hides(_: PageState) -> str:
    result = tuning.cancer_result()
    return (
        f"{result.accuracy:.0%} accurate, yet {result.missed} of {result.cancers} cancers are "
        "missed. Always check recall."
    )


def _gap(size: float) -> str:
    return GAPS[int(size >= 0.05 - 1e-9) + int(size > 0.2 + 1e-9)]


STEPS = (
    Step(
        "scrub",
        "Small to large",
        "The circled points are mislabeled. Which k will do best on new points?",
        partial(board, spec=boards.scrub_board),
        "Slide k down: islands form around wrong labels. Slide it up: the biggest class wins.",
        which_k(best_on_new_points),
        Scene(given=POINTS, k=1),
    ),
    Step(
        "variance",
        "Fresh samples",
        "Dashed is the best boundary. At which k do fresh samples disagree most?",
        partial(board, spec=boards.variance_board),
        "Small k chases each sample's noise: variance. Large k always misses the shape: bias.",
        which_k(least_steady),
        Scene(given=POINTS, k=1),
        (whole("sample", 1, 1, MAX_SEED),),
    ),
    Step(
        "folds",
        "Folds",
        "Cut the rows into 5 parts, called folds. How far apart will their accuracies be?",
        partial(board, spec=boards.folds_board),
        "One fold's score is partly luck, so cross-validation averages all five.",
        Guess(GAPS, gap_between_folds),
        Scene(given=POINTS, k=5),
        (whole("round", 1, 1, 5),),
    ),
    Step(
        "curve",
        "The curve",
        "Deal the same rows into new folds. Will the same k always come out on top?",
        steps.curve,
        many_winners,
        Guess(("Yes", "No"), same_winner),
        settings=steps.CURVE_SETTINGS,
    ),
    Step(
        "iris",
        "Iris",
        "On real flowers, does training accuracy fall at every step up in k?",
        steps.iris,
        "Training accuracy only tends to fall, and it flatters k = 1. Go by cross-validation.",
        Guess(("Yes", "No"), always_falls),
        settings=steps.IRIS_SETTINGS,
    ),
    Step(
        "search",
        "Search",
        "Vary k, metric and weighting on iris. How far apart will the accuracies be?",
        steps.search,
        close_race,
        Guess(GAPS, gap_between_settings),
        settings=steps.SEARCH_SETTINGS,
    ),
    Step(
        "cancer",
        "Cancer",
        "Diagnose breast tumors from three features. How many cancers are missed?",
        steps.cancer,
        accuracy_hides,
        Guess(MISSES, share_missed),
        settings=steps.CANCER_SETTINGS,
    ),
)
