"""The steps in which a student chooses by cross-validation, locks that in, and scores once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from datasets.builtin import REAL
from knn_core import Rules
from knn_lab.lessons.choosing_k import charts, seal
from knn_lab.lessons.choosing_k.boards import SEED
from knn_lab.lessons.choosing_k.compute import tuning
from knn_lab.lessons.choosing_k.compute.exercise import exercise
from knn_lab.lessons.compute.checked import Checked, tie_note
from knn_lab.lessons.widgets import segments, small_print, stop_setting
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import choice, flag, whole
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.scoring.validation import MEASURES
from knn_lab.shell.charts import show_chart
from knn_lab.shell.state import PageState

PARTS = {"features": "Pick features", "k": "Choose k", "score": "Score once"}
METRICS = {p: metric_name(p) for p in (2, 1)}
WEIGHTINGS = {w: weighting_name(w) for w in (0, 1)}


_SPLIT = whole("split", tuning.SPLIT, 0, MAX_SEED), flag("scored")
CURVE_SETTINGS = (
    whole("k", 30, 1, tuning.WAVE_KS[-1]),
    choice("measure", "accuracy", MEASURES),
    whole("shuffle", 0, 0, MAX_SEED),
    whole("split", SEED, 0, MAX_SEED),
    flag("scored"),
)
IRIS_SETTINGS = stop_setting("k", tuning.IRIS_SCAN, 1), *_SPLIT
SEARCH_SETTINGS = (
    stop_setting("k", tuning.IRIS_GRID_KS, 1),
    stop_setting("p", tuple(METRICS), 2),
    stop_setting("w", tuple(WEIGHTINGS), 0),
    *_SPLIT,
)
# What is on view before the reveal, and after it: so the reveal always opens on the score.
CANCER_SETTINGS = choice("preview", "features", list(PARTS)[:-1]), choice("part", "score", PARTS)


def curve(page: PageState) -> None:
    seal.keep_open(page, "k", "shuffle")
    measure, shuffle = page["measure"], page["shuffle"] or None
    trial = tuning.wave_trial(page["split"], shuffle)
    chart = charts.curve(page["split"], shuffle, measure, page["k"], page.revealed)
    best = trial.validation.best_ks(measure, tuning.WAVE_POSITIVE)
    alt = f"Cross-validated {MEASURES[measure]} against k. It is best at k = {best[-1]}."
    with _beside(chart, alt, above=partial(_shuffle_button, page)):
        if page["present"]:
            st.selectbox(
                "Measure",
                MEASURES,
                format_func=MEASURES.__getitem__,
                label_visibility="collapsed",
                **page.bind("measure"),
            )
        else:
            st.pills(
                "Measure",
                MEASURES,
                format_func=MEASURES.__getitem__,
                required=True,
                wrap=True,
                **page.bind("measure", place="pills"),
            )
            st.caption(_MEANINGS[measure])
        _k_slider(page, trial.ks)
        if page.revealed:
            _score_once(page, trial, measure, tuning.WAVE_POSITIVE)


def _shuffle_button(page: PageState) -> None:
    if page.revealed:
        again = page.setter(shuffle=page["shuffle"] % MAX_SEED + 1)
        st.button(
            "Shuffle the folds", on_click=again, disabled=page["scored"], icon=":material/shuffle:"
        )


_MEANINGS = {
    "accuracy": "The share of predictions that are right.",
    "error": "The share of predictions that are wrong. Lower is better.",
    "precision": "Of the points called Orange, the share that are. With none, it counts as 0.",
    "recall": "Of the Orange points, the share that are found.",
    "f1": "Precision and recall in one number, high only if both are.",
}


def iris(page: PageState) -> None:
    seal.keep_open(page, "k")
    trial = tuning.iris_trial(page["split"])
    chart = charts.iris_scan(
        page["split"], page["k"], page.revealed, page.revealed and page["scored"]
    )
    with _beside(chart, "Accuracy on iris against k."):
        _k_slider(page, trial.ks)
        if page.revealed:
            _figures({"Training accuracy": f"{trial.training.accuracy(page['k']):.1%}"})
            _tie_note(page, trial.training)
            _score_once(page, trial)
            _peeking(page, [trial])
        small_print(
            page,
            f"All four measurements of {len(trial.train)} training flowers. {REAL['iris'].credit}",
        )


def search(page: PageState) -> None:
    seal.keep_open(page, "k", "p", "w")
    column = tuning.IRIS_GRID_RULES.index(Rules(p=page["p"], weight_power=page["w"]))
    trials = tuning.iris_grid(page["split"])
    if page.revealed:
        chart = charts.iris_grid(page["split"], column, tuning.IRIS_GRID_KS.index(page["k"]))
        alt = "A heat map of cross-validated accuracy on iris, by k, metric and weighting."
    else:
        chart = charts.iris_flowers(page["split"])
        alt = "The training flowers by petal size. One species stands apart, and two just touch."
    key = f"{_SEARCH_TERMS} {_marks(trials) if page.revealed else ''}"
    with _beside(chart, alt, below=partial(small_print, page, key)):
        if page.revealed:
            _k_slider(page, tuning.IRIS_GRID_KS)
            with st.container(horizontal=True):
                segments(page, "p", "Metric", METRICS, disabled=page["scored"])
                segments(page, "w", "Weighting", WEIGHTINGS, disabled=page["scored"])
            _score_once(page, trials[column])
            if page["split"] == tuning.SPLIT:
                small_print(page, "The step on iris flowers starts with this same test set.")
            _peeking(page, trials)
        else:
            ks = tuning.IRIS_GRID_KS
            _figures(
                {
                    "k": f"odd, {ks[0]} to {ks[-1]}",
                    "Metric": " or ".join(METRICS.values()),
                    "Weighting": " or ".join(WEIGHTINGS.values()),
                    "Settings to cross-validate": f"{len(ks) * len(trials)}",
                }
            )
        if not page["present"]:
            _downloads(page)


_SEARCH_TERMS = (
    "Euclidean distance is the straight line, and Manhattan adds up the gaps. "
    "With 1/d, a vote is divided by its distance."
)


def _marks(trials: list[tuning.Trial]) -> str:
    columns = [trial.validation for trial in trials]
    ours, theirs = tuning.grid_scores(columns), tuning.their_grid_scores(columns)
    if np.allclose(ours, theirs):
        return "★ is the best score."
    return (
        f"★ is the best score. At a †, scikit-learn gets another: its table runs from "
        f"{theirs.min():.1%} to {theirs.max():.1%}."
    )


def _downloads(page: PageState) -> None:
    st.markdown("**Now code it.** Five short tasks in scikit-learn, each with a check.")
    with st.container(horizontal=True):
        for label, solved in (("Starter notebook", False), ("Solution", True))[: 1 + page.revealed]:
            st.download_button(
                label,
                partial(exercise, solved),
                f"iris_search_{'solution' if solved else 'starter'}.ipynb",
                "application/x-ipynb+json",
                on_click="ignore",
                icon=":material/download:",
            )


def cancer(page: PageState) -> None:
    parts = list(PARTS)[: 2 + page.revealed]
    setting = "part" if page.revealed else "preview"
    part = page[setting]
    trial, result = tuning.cancer_trial(), tuning.cancer_result()
    rows, validated = len(trial.train), trial.validation.mean().max()
    if part == "features":
        if page.revealed:
            chart = charts.cancer_features()
            alt = "The ten features most correlated with the diagnosis."
        else:
            chart = charts.cancer_tumors()
            alt = (
                "The training tumors by the two strongest features. The diagnoses overlap a little."
            )
        figures = {"Training tumors": f"{rows}", "Test tumors": f"{len(trial.test)}"}
        note = (
            "Correlation, from 0 to 1, says how closely a feature goes with the diagnosis. The top "
            "three are kept, and scaled to run from 0 to 1. Only training rows have a say."
        )
    elif part == "k":
        chart, alt = charts.cancer_curve(), "Cross-validated accuracy against k."
        everything = tuning.cancer_trial(every_feature=True).validation.mean().max()
        figures = {
            f"Three features, k = {result.k}": f"{validated:.1%}",
            "All features, at best": f"{everything:.1%}",
        }
        note = (
            "Each fold ranks and scales the features afresh. "
            "Three are easy to explain, but keeping them all scores better. The best score is "
            f"shared by k = {' and '.join(map(str, trial.validation.best_ks()))}. We take the "
            "largest, and scikit-learn's GridSearchCV takes the smallest."
        )
    else:
        chart = charts.cancer_confusion()
        alt = f"A confusion matrix: {result.missed} of {result.cancers} cancers were called benign."
        figures = {
            f"Test accuracy, k = {result.k}": f"{result.accuracy:.1%}",
            "Always saying benign": f"{result.baseline:.1%}",
            "Cancers missed": f"{result.missed} of {result.cancers}",
            "Recall for malignant": f"{1 - result.missed / result.cancers:.1%}",
        }
        note = (
            "scikit-learn numbers benign as 1, so its default recall would measure the wrong class."
        )
    with _beside(chart, alt):
        st.radio(
            "Stage",
            parts,
            format_func=PARTS.__getitem__,
            label_visibility="collapsed",
            **page.bind(setting),
        )
        _figures(figures)
        small_print(page, note)
        small_print(page, REAL["cancer"].credit)


@contextmanager
def _beside(
    chart: go.Figure,
    alt: str,
    above: Callable[[], None] = lambda: None,
    below: Callable[[], None] = lambda: None,
) -> Iterator[None]:
    """The chart, and next to it what is written inside."""
    left, right = st.columns([3, 2], gap="medium")
    with left:
        above()
        show_chart(chart, alt, key="choosing_k:chart")
        below()
    with right, st.container(gap="xsmall"):
        yield


def _k_slider(page: PageState, ks: tuple[int, ...]) -> None:
    st.select_slider("k", ks, disabled=page.revealed and page["scored"], **page.bind("k"))


def _score_once(page: PageState, trial: tuning.Trial, *how: Any) -> None:
    """The test score appears only once the choice is locked. Choosing again costs the split."""
    k, scored = page["k"], page["scored"]
    at = trial.ks.index(k)
    mean, error = trial.validation.mean(*how)[at], trial.validation.standard_error(*how)[at]
    _figures({"Cross-validated": f"{mean:.1%} ± {error * 100:.1f}"})
    _tie_note(page, trial.validation)
    # Both keep their places, so that no second click on the first lands on the other.
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            seal.LOCK,
            on_click=page.setter(scored=True),
            disabled=scored,
            type="primary",
            icon=":material/lock:",
        )
        st.button(
            seal.NEW_SPLIT,
            "once-new-split",
            on_click=page.setter(scored=False, split=seal.new_split(page)),
            disabled=not scored,
            type="tertiary",
        )
    test = f"{trial.testing.mean(*how)[at]:.1%}" if scored else "sealed"
    _figures({f"Test set of {len(trial.test)}": test})
    if scored:
        _tie_note(page, trial.testing)


def _tie_note(page: PageState, found: Checked) -> None:
    if note := found.tie_note(page["k"], brief=page["present"]):
        st.caption(note)


def _peeking(page: PageState, trials: list[tuning.Trial]) -> None:
    if page["scored"]:
        columns = [trial.testing for trial in trials]
        scores, theirs = tuning.grid_scores(columns), tuning.their_grid_scores(columns).max()
        small_print(
            page,
            f"The best of all {np.size(scores)} test scores is {scores.max():.1%}. Choosing by "
            "them would report that, luck included. " + tie_note(scores.max(), theirs),
        )


def _figures(figures: dict[str, str]) -> None:
    st.markdown("  \n".join(f"{name}: **{value}**" for name, value in figures.items()))
