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
        f"Each stored penguin is its own nearest neighbor, so {len(PENGUINS)} of {len(PENGUINS)} "
        f"proves nothing. On {PILE} that are not stored, KNN gets {accuracy:.0%} right."
    )


PILES = Step(
    "piles",
    "Three piles",
    f"With k = 1, how many of the {len(PENGUINS)} stored penguins does KNN get right?",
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
            Option(ALL, "Each penguin finds itself, at distance 0."),
        ),
        _own_score,
        lambda _: {"together": False},
    ),
    **staged(CASE, (), flag("together")),
    intro=f"By the end of the season you have labeled {len(PENGUINS)} penguins. To check KNN, "
    "you store them all, and then ask it for the species of each one.",
    explanation="[[Accuracy]] is the share of predictions that are right. To measure it honestly, "
    f"deal the {len(PENGUINS)} into three piles. Only the [[training set]] is stored. The "
    "[[validation set]] is for comparing values of k. The [[test set]] (a pile, not the test "
    "point that you drag) stays sealed, for one final score.",
)


def _with_slips() -> Checked:
    return season.validated(season.mislabeled()).testing


def _how_it_fits(page: PageState) -> str:
    k, best = page["k"], _with_slips().best_k()
    if k == 1:
        return (
            "At k = 1 every wrong label decides the spots nearest to it. KNN has memorized "
            "the mistakes, which is called [[overfitting]]."
        )
    if k >= BLURRED:
        return (
            f"At k = {k} faraway penguins outvote near ones, and the Chinstraps lose their ground. "
            "That is called [[underfitting]]."
        )
    right, rows = tally(_with_slips(), k)
    way = "larger" if k < best else "smaller"
    return (
        f"At k = {k} KNN misjudges {rows - right} of the {rows} hollow penguins, which it "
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
    "penguins were mislabeled. The **error** is the share of predictions that are wrong.",
    explanation="A tiny k copies single mistakes: [[overfitting]]. Other training penguins would "
    "give a different map, which is called high [[variance]]. "
    "A huge k lets the commonest species win everywhere: [[underfitting]]. Other penguins would "
    "give the same wrong map, which is called high [[bias]]. "
    "A setting that you choose, like k, is a [[hyperparameter]].",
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
    tied = len(found.best_ks())
    rank = (
        f"{tied} values of k tie for the best, and any will do" if tied > 1 else "No k does better"
    )
    return f"{said}. {rank}. Lock it in: you get only one look."


def _test_score(page: PageState) -> str:
    if not page["scored"]:
        return "Choose k by cross-validation. Only then open the test set, and only once."
    right, rows = tally(season.folded(page["split"]).testing, page["k"])
    return (
        f"KNN gets {right} of the {rows} test penguins right with k = {page['k']}. Report that "
        f"score: changing k now would tailor it to these {rows}."
    )


def _reading_the_matrix(page: PageState) -> str:
    terms = (
        "In the [[confusion matrix]], rows are real species and columns are predictions, so pink "
        "cells are mistakes. [[Recall]] is the share of one species that KNN gets right."
    )
    if not page["scored"]:
        return f"Lock in a k to see both of these. {terms}"
    counts = boards.confusion(page)
    found, real = counts.diagonal(), counts.sum(axis=1)
    worst = int(np.argmin(found / real))
    if found[worst] < real[worst]:
        terms += f" Here it gets {found[worst]} of the {real[worst]} {PENGUINS.classes[worst]}s."
    if page["k"] not in _folds(page).best_ks():
        terms += f" Cross-validation favored k = {_folds(page).best_k()}, but your choice stands."
    return terms


LOCK_IN = Step(
    "lock_in",
    "Cross-validation",
    "Slide k to the highest average accuracy. Then lock it in, to open the test set.",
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
    intro="The labels are correct again, so the best k may change. One validation set can be "
    f"lucky, so cut all {len(PENGUINS) - PILE} unsealed penguins into {ROUNDS} parts, called "
    "[[folds|fold]]. Each takes a turn as the validation set, and you average the accuracies: "
    "[[cross-validation]].",
    explanation=_reading_the_matrix,
    goal=Goal(
        lambda page: bool(page["scored"]),
        lambda page: {"k": _folds(page).best_k(), "scored": True},
        _how_it_scores,
    ),
)
