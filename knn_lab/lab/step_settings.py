"""Step 3: the scaler, k, the weighting and the metric, chosen by validation."""

from typing import Any

import streamlit as st

from datasets.reading.limits import MAX_COLUMNS
from knn_lab.lab import charts, pictures, settings
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import summary
from knn_lab.lab.compute.plan import POWERS, WEIGHT_POWERS
from knn_lab.lab.compute.study import Study
from knn_lab.lab.cutoff import choose_cutoff
from knn_lab.lab.widgets import bind, section
from knn_lab.scenes.model import SCALERS
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.shell.charts import show_chart
from knn_lab.shell.score_charts import bars

MOST_BARS = 12
SCALER_HELP = (
    "Z-score gives each number a mean of 0 and a standard deviation of 1. Min-max runs from 0 to "
    "1. Robust goes by quartiles, so outliers matter less. With none, the largest units decide."
)


def show(analysis: Analysis, study: Study) -> None:
    st.markdown(
        "**Choose the settings** by the validation score. The training score is too kind, since "
        "each of those rows is its own nearest neighbor."
    )
    _controls(analysis, study)
    alt = f"The validation {summary.measure(study)} for each k, weighting and metric"
    show_chart(charts.search_curves(study), alt)
    chooser = "you set" if study.plan.rules else "scored best"
    band = " The band is one standard error wide each way." if len(study.split.folds) > 1 else ""
    st.caption(f"The ring marks the settings that {chooser}.{band} {summary.baseline(study)}")
    if study.two_classes:
        with (
            cutoff := section(
                "Trade missed cases against false alarms", "cutoff", study.rare or study.has_cutoff
            )
        ):
            if cutoff.open:
                choose_cutoff(analysis, study)
    with (strongest := section("Keep only the strongest features", "strongest")):
        if strongest.open:
            _strongest(analysis, study)
    with (board := section("Try two features on the board", "board")):
        if board.open:
            pictures.two_feature_board(analysis, study)


def _controls(analysis: Analysis, study: Study) -> None:
    page, rules = analysis.page, study.rules
    now = {"k": rules.k, "p": int(rules.p), "w": int(rules.weight_power)}

    def rule(name: str) -> dict[str, Any]:
        def change(value: int) -> None:
            page.set(**(now if page["k"] is None else {}) | {name: value})

        return bind(name, now[name], change)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Scaler",
            SCALERS,
            format_func=lambda scale: SCALERS[scale][0],
            help=SCALER_HELP,
            width=150,
            **page.bind("scale", study.recipe.scaler),
        )
        st.number_input("k", 1, int(study.search.ks[-1]), width=140, **rule("k"))
        for title, name, options, words in (
            ("Weighting", "w", WEIGHT_POWERS, weighting_name),
            ("Metric", "p", POWERS, metric_name),
        ):
            st.segmented_control(title, options, format_func=words, required=True, **rule(name))
        best = page.setter(**settings.defaults("k", "p", "w"))
        st.button("Use the best", on_click=best, disabled=study.plan.rules is None)


def _strongest(analysis: Analysis, study: Study) -> None:
    st.number_input(
        "Columns to keep",
        min_value=1,
        max_value=MAX_COLUMNS,
        value=None,
        placeholder="All",
        help="They are chosen afresh in each fold. Each value of a category counts as a column.",
        width=200,
        **analysis.page.bind("keep"),
    )
    title = "Each feature's correlation with the target, on training rows"
    show_chart(bars(study.ranking, "", ".2f", MOST_BARS), title)
    count = len(study.ranking)
    shown = f" These are the strongest {MOST_BARS} of {count}." if count > MOST_BARS else ""
    st.caption(f"{title}.{shown}")
