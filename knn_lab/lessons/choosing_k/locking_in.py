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
from knn_lab.lessons.choosing_k import charts
from knn_lab.lessons.choosing_k.boards import SEED
from knn_lab.lessons.choosing_k.compute import tuning
from knn_lab.lessons.choosing_k.compute.exercise import exercise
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
                **page.bind("measure", place="pills"),
            )
            st.caption(_MEANINGS[measure])
        _k_slider(page, trial.ks)
        if page.revealed:
            _score_once(page, trial, "Start over with new data", measure, tuning.WAVE_POSITIVE)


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
    trial = tuning.iris_trial(page["split"])
    chart = charts.iris_scan(
        page["split"], page["k"], page.revealed, page.revealed and page["scored"]
    )
    with _beside(chart, "Accuracy on iris against k."):
        _k_slider(page, trial.ks)
        if page.revealed:
            _score_once(page, trial, "Start over with a new split")
            _peeking(page, [trial])
        small_print(
            page,
            f"All four measurements of {len(trial.train)} training flowers. {REAL['iris'].credit}",
        )


def search(page: PageState) -> None:
    column = tuning.IRIS_GRID_RULES.index(Rules(p=page["p"], weight_power=page["w"]))
    trials = tuning.iris_grid(page["split"])
    if page.revealed:
        chart = charts.iris_grid(page["split"], column, tuning.IRIS_GRID_KS.index(page["k"]))
        alt = "A heat map of cross-validated accuracy on iris, by k, metric and weighting."
    else:
        chart = charts.iris_flowers(page["split"])
        alt = "The training flowers by petal size. One species stands apart, and two just touch."
    with _beside(chart, alt):
        if page.revealed:
            _k_slider(page, tuning.IRIS_GRID_KS)
            with st.container(horizontal=True):
                segments(page, "p", "Metric", METRICS, disabled=page["scored"])
                segments(page, "w", "Weighting", WEIGHTINGS, disabled=page["scored"])
            _score_once(page, trials[column], "Start over with a new split")
            if page["split"] == tuning.SPLIT:
                st.caption("The Iris step holds out these same rows, so they are not a fresh test.")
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
        figures = {"Training tumors": f"{rows}", "Held out": f"{len(trial.test)}"}
        note = (
            "The three features most correlated with the diagnosis are kept and min-max scaled. "
            "Only training rows have a say."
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
            "Three are easy to explain, but keeping them all scores better."
        )
    else:
        chart = charts.cancer_confusion()
        alt = f"A confusion matrix: {result.missed} of {result.cancers} cancers were called benign."
        figures = {
            f"Held-out accuracy, k = {result.k}": f"{result.accuracy:.1%}",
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
def _beside(chart: go.Figure, alt: str, above: Callable[[], None] | None = None) -> Iterator[None]:
    """The chart, and next to it what is written inside."""
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if above:
            above()
        show_chart(chart, alt, key="choosing_k:chart")
    with right:
        yield


def _k_slider(page: PageState, ks: tuple[int, ...]) -> None:
    st.select_slider("k", ks, disabled=page.revealed and page["scored"], **page.bind("k"))


def _score_once(page: PageState, trial: tuning.Trial, restart: str, *how: Any) -> None:
    """The held-out score appears only once the choice is locked. Choosing again costs the split."""
    at = trial.ks.index(page["k"])
    mean, error = trial.validation.mean(*how)[at], trial.validation.standard_error(*how)[at]
    held_out = f"{trial.held_out.mean(*how)[at]:.1%}" if page["scored"] else "?"
    _figures(
        {
            "Cross-validated": f"{mean:.1%} ± {error * 100:.1f}",
            f"{len(trial.test)} held-out rows": held_out,
        }
    )
    # One key for both, so that the keyboard's focus stays on the button.
    if page["scored"]:
        fresh = page.setter(scored=False, split=page["split"] % MAX_SEED + 1)
        st.button(restart, on_click=fresh, icon=":material/refresh:", key="choosing_k:lock")
    else:
        lock = page.setter(scored=True)
        st.button(
            "Lock in and score",
            on_click=lock,
            type="primary",
            icon=":material/lock:",
            key="choosing_k:lock",
        )


def _peeking(page: PageState, trials: list[tuning.Trial]) -> None:
    if page["scored"]:
        scores = tuning.grid_scores([trial.held_out for trial in trials])
        small_print(
            page,
            f"The best of all {np.size(scores)} held-out scores is {scores.max():.1%}. Choosing by "
            "them would report that, luck included.",
        )


def _figures(figures: dict[str, str]) -> None:
    st.markdown("  \n".join(f"{name}: **{value}**" for name, value in figures.items()))
