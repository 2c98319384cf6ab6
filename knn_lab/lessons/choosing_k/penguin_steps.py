"""The lesson's steps in the course: three piles, both ends of k, one look at the test set."""

from functools import partial

import numpy as np

from datasets.worked import Case
from knn_lab.board import board
from knn_lab.lessons.choosing_k import penguin_boards as boards
from knn_lab.lessons.choosing_k.compute import season
from knn_lab.lessons.choosing_k.compute.season import FOLD_KS, KS, PENGUINS, PILE
from knn_lab.lessons.choosing_k.penguin_boards import tally
from knn_lab.lessons.choosing_k.scoring_addons import ROUNDS
from knn_lab.lessons.compute.checked import Checked
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Goal, Guess, Option, Step
from knn_lab.lessons.widgets import stop_setting
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import flag, whole
from knn_lab.shell.state import PageState

CASE = Case(PENGUINS, (200, 45), k=1, snap=(1, 1))
HALF, MOST, ALL = "About half", "Most of them", "All of them"
BLURRED = 41  # from this k on, most Chinstraps are outvoted


def _own_score(_: PageState) -> str:
    accuracy = season.undivided().training.accuracy(1)
    return ALL if accuracy == 1 else MOST if accuracy > 0.7 else HALF


def _new_penguins(_: PageState) -> str:
    accuracy = season.validated(PENGUINS).testing.accuracy(1)
    return (
        "A perfect score on stored penguins proves nothing. "
        f"On {PILE} that it has not stored, k = 1 gets {accuracy:.0%} right."
    )


PILES = Step(
    "piles",
    "Three piles",
    f"How many of its own {len(PENGUINS)} penguins does k = 1 get right?",
    partial(board, spec=boards.piles),
    _new_penguins,
    Guess(
        (
            Option(
                HALF,
                "That would be little better than luck, and the species hardly mix.",
                {"together": True},
            ),
            Option(
                MOST,
                "Some species do overlap. But which stored penguin is nearest to a stored penguin?",
                {"together": True},
            ),
            Option(ALL, "Each penguin's nearest neighbor is itself, at distance 0."),
        ),
        _own_score,
        lambda _: {"together": False},
    ),
    **staged(CASE, (), flag("together")),
    intro=f"By the end of the season you have labeled {len(PENGUINS)} penguins. To check your "
    "model, you store them all, set k = 1, and ask it for the species of each one.",
    explanation="[[Accuracy]] is the share of predictions that are right. To measure it honestly, "
    "deal the penguins into three piles. Only the [[training set]] is stored. The "
    "[[validation set]] is for comparing values of k. The [[test set]] stays sealed, for one "
    "final score.",
)


def _with_slips() -> Checked:
    return season.validated(season.mislabeled()).testing


def _how_it_fits(page: PageState) -> str:
    k, best = page["k"], _with_slips().best_k()
    if k == 1:
        return (
            "At k = 1 every wrong label gets its own patch of the map. The model has memorized "
            "noise, which is called [[overfitting]]."
        )
    if k >= BLURRED:
        return (
            f"At k = {k} faraway penguins outvote near ones, and the Chinstraps lose their ground. "
            "That is called [[underfitting]]."
        )
    right, rows = tally(_with_slips(), k)
    way = "larger" if k < best else "smaller"
    return (
        f"At k = {k} the model misjudges {rows - right} of the {rows} hollow penguins, which it "
        f"has not stored. You can do better: try a {way} k."
    )


def _sweet_spot(_: PageState) -> str:
    best = " or ".join(map(str, _with_slips().best_ks()))
    return (
        f"Here k = {best} does best on new penguins. A much smaller k overfits, and a much "
        "larger k underfits."
    )


OVERFITTING = Step(
    "overfitting",
    "Overfitting",
    "Slide k to where the validation error is lowest.",
    partial(board, spec=boards.overfitting),
    _sweet_spot,
    **staged(CASE, (), stop_setting("k", KS, 1)),
    intro=f"Cold fingers make mistakes: suppose that the {len(season.slips())} circled training "
    "penguins got the wrong label. The **error** is the share of predictions that are wrong.",
    explanation="[[Overfitting]] follows the accidents of one training set, so another set would "
    "give another map: high [[variance]]. [[Underfitting]] blurs the real pattern, so any set "
    "gives the same mistakes: high [[bias]]. A setting that you must choose, like k, is a "
    "[[hyperparameter]].",
    goal=Goal(
        lambda page: page["k"] in _with_slips().best_ks(),
        lambda _: {"k": _with_slips().best_k()},
        _how_it_fits,
    ),
)


def _folds(page: PageState) -> Checked:
    return season.folded(page["split"]).validation


def _how_it_scores(page: PageState) -> str:
    k, found = page["k"], _folds(page)
    said = f"k = {k} averages {found.accuracy(k):.1%}"
    if k not in found.best_ks():
        return f"{said} over the five rounds. Another k does better."
    if k != found.best_k():
        return f"{said}, and no k does better. Among equals the largest k is steadiest."
    return f"{said}, and no k does better. Lock it in: you get only one look."


def _test_score(page: PageState) -> str:
    if not page["scored"]:
        return "Choose k by cross-validation. Only then open the test set, and only once."
    right, rows = tally(season.folded(page["split"]).testing, page["k"])
    return (
        f"With k = {page['k']}, {right} of the {rows} test penguins are right. Report that score. "
        "Changing k now would be cheating."
    )


def _reading_the_matrix(page: PageState) -> str:
    terms = (
        "A [[confusion matrix]] counts what each real species was predicted as, so mistakes lie "
        "off its diagonal. [[Recall]] is the share of one species that was found."
    )
    if not page["scored"]:
        return f"Lock in a k to see both of these. {terms}"
    counts = boards.confusion(page)
    found, real = counts.diagonal(), counts.sum(axis=1)
    worst = int(np.argmin(found / real))
    if found[worst] < real[worst]:
        terms += f" Here {found[worst]} of the {real[worst]} {PENGUINS.classes[worst]}s were found."
    if page["k"] not in _folds(page).best_ks():
        terms += f" Cross-validation favored k = {_folds(page).best_k()}, but your choice stands."
    return terms


LOCK_IN = Step(
    "lock_in",
    "Cross-validation",
    "Slide k to the best average. Then lock it in, to open the test set.",
    boards.lock_in,
    _test_score,
    **staged(
        CASE,
        (),
        stop_setting("k", FOLD_KS, 1),
        whole("round", 1, 1, ROUNDS),
        whole("split", season.SPLIT, 0, MAX_SEED),
        flag("scored"),
    ),
    intro=f"One validation set can be lucky. So cut all {len(PENGUINS) - PILE} unsealed penguins "
    f"into {ROUNDS} parts, called [[folds|fold]]. Let each take a turn as the validation set, and "
    "average the accuracies: [[cross-validation]].",
    explanation=_reading_the_matrix,
    goal=Goal(
        lambda page: bool(page["scored"]),
        lambda page: {"k": _folds(page).best_k(), "scored": True},
        _how_it_scores,
    ),
)
