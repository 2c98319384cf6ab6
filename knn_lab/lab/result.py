"""The held-out score: the headline, what to know about it, and the detail."""

import math
from functools import partial

import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab import charts
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.export import predictions_csv
from knn_lab.lab.compute.notebook import notebook
from knn_lab.lab.compute.problem import Problem, counted
from knn_lab.lab.compute.study import Study
from knn_lab.lab.tables import show_table
from knn_lab.lab.work import Work
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.shell.charts import show_chart
from knn_lab.shell.score_charts import confusion
from knn_lab.shell.text import plain

MOST_PLOTTED = 2000
MOST_REASONS = 2


def amount(value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def headline(study: Study) -> None:
    rules, rows = study.rules, len(study.truth)
    chooser = "set by you" if study.plan.rules else "found by the search"
    if study.problem.regression:
        measure, guess = "RMSE", "the mean"
        score, baseline = (amount(f(study).rmse) for f in (scoring.errors, scoring.baseline_errors))
    else:
        scores = scoring.class_scores(study)
        measure, guess = "accuracy", quoted(scores.commonest)
        score, baseline = f"{scores.accuracy:.1%}", f"{scores.baseline:.1%}"
    with st.container(border=True, gap="xsmall", key="lab-result"):
        with st.container(horizontal=True, gap="medium"):
            st.metric(f"Held-out {measure}", score, width="content")
            st.metric("Baseline", baseline, width="content")
        st.markdown(
            f"**k = {rules.k}**, {weighting_name(rules.weight_power).lower()} weights, "
            f"{metric_name(rules.p)}, {chooser}."
        )
        st.caption(
            f"{int(study.tied.sum()) or 'None'} of {counted(rows, 'prediction')} rested on a tie. "
            f"The baseline always guesses {plain(guess)}."
        )


def notes(work: Work, problem: Problem | None, study: Study | None) -> None:
    lines = list(work.data.notes)
    if problem:
        out = [name for name in problem.left_out if name not in work.plan.features]
        if len(out) > MOST_REASONS:
            lines.append(f"Left out {len(out)} columns. The Features tab says why.")
        else:
            lines += [f"Left out {quoted(name)}, which {problem.left_out[name]}." for name in out]
        lines += [
            f"{quoted(name)} is back in, though it {reason}."
            for name, reason in problem.left_out.items()
            if name in work.plan.features
        ]
    lines += study.notes if study else ()
    if lines:
        with st.container(height=260 if sum(map(len, lines)) > 600 else "content", border=False):
            st.markdown("\n".join(f"- :small[{plain(line)}]" for line in lines))


def downloads(study: Study) -> None:
    """Each file is made only when asked for."""
    with st.container(horizontal=True, gap="xsmall"):
        for label, make, file_name, mime in (
            ("Predictions", predictions_csv, "knn-predictions.csv", "text/csv"),
            ("Notebook", notebook, "knn-lab.ipynb", "application/x-ipynb+json"),
        ):
            st.download_button(
                label,
                partial(make, study),
                file_name,
                mime,
                on_click="ignore",
                icon=":material/download:",
            )


def score_tab(study: Study) -> None:
    chart, table = st.columns(2)
    if study.problem.regression:
        found, baseline = scoring.errors(study), scoring.baseline_errors(study)
        with chart:
            plot = charts.predicted_against_true(study, MOST_PLOTTED)
            show_chart(plot, "Predicted against true values of the held-out rows")
        with table:
            st.table(
                {
                    "Held-out": ["RMSE", "MAE", "R²"],
                    "KNN": _spelled(found),
                    "Baseline": _spelled(baseline),
                },
                border="horizontal",
            )
            st.caption(
                "RMSE and MAE are typical errors in the target's units, so lower is better. "
                "Perfect predictions lie on the dashed line and have an R² of 1."
            )
            if len(study.truth) > MOST_PLOTTED:
                st.caption(f"The plot shows a random sample of {MOST_PLOTTED:,} rows.")
        return
    scores = scoring.class_scores(study)
    with chart:
        plot = confusion(scores.confusion, study.problem.class_names)
        show_chart(plot, "Confusion matrix of the held-out rows")
    with table:
        share = st.column_config.NumberColumn(format="%.2f")
        show_table(
            scores.per_class,
            "Precision, recall and F1 of each class",
            column_config=dict.fromkeys(("Precision", "Recall", "F1"), share),
        )
        st.caption(
            "Precision: how often a prediction of this class is right. "
            "Recall: how many of its rows are found. F1 blends the two."
        )


def _spelled(errors: scoring.Errors) -> list[str]:
    return [amount(errors.rmse), amount(errors.mae), amount(round(errors.r2, 3))]
