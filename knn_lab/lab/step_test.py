"""Step 4: the test score, and what can be taken away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from knn_lab.lab import charts, neighbors, new_cases
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import looks, markup, summary
from knn_lab.lab.compute.export import predictions_csv
from knn_lab.lab.compute.notebook import notebook
from knn_lab.lab.compute.report import report
from knn_lab.lab.compute.study import Study, working_megabytes
from knn_lab.lab.compute.words import counted
from knn_lab.lab.widgets import section
from knn_lab.scenes.turns import turn
from knn_lab.shell.charts import show_chart
from knn_lab.shell.text import plain

MOST_PLOTTED = 2000


def show(analysis: Analysis, study: Study) -> None:
    st.markdown(
        "**Test once.** Test rows that took no part in your choices show how the model "
        "will do on new rows."
    )
    with st.container():
        if analysis.look:
            _result(analysis, study)
        else:
            st.info(
                "The test set is sealed. When your settings are final, press **Open the test "
                "set**. Any change after that counts as a second look.",
                icon=":material/lock:",
            )
    with (explaining := section("Explain a prediction", "explain")):
        if explaining.open:
            neighbors.explain_one(analysis, study)
    with (scoring := section("Predict a file of new cases", "new")):
        if scoring.open:
            new_cases.predict_file(analysis, study)


def _result(analysis: Analysis, study: Study) -> None:
    st.markdown(f"##### {plain(summary.verdict(study))}", anchors=False)
    if caution := looks.caution(analysis.looks):
        st.warning(plain(caution), icon=":material/visibility:")
    picture, figures = st.columns(2, gap="large")
    with picture:
        if study.problem.regression:
            plot = charts.predicted_against_true(study, MOST_PLOTTED)
            show_chart(plot, "Predicted against true values of the test rows")
        else:
            st.html(markup.confusion_on_test(study))
    with figures:
        st.html(markup.scores_on_test(study))
        st.caption(_legend(study))
        _downloads(analysis, study)
    if caution:
        st.html(looks.as_table(analysis.looks, study))


def _legend(study: Study) -> str:
    rows = len(study.truth)
    ties = f"{int(study.tied.sum()) or 'None'} of {counted(rows, 'prediction')} rested on a tie."
    if not study.problem.regression:
        return (
            "Precision is how often a prediction of a class is right. Recall is the share of its "
            f"rows that are found. F1 blends the two. {ties}"
        )
    plotted = f" The plot shows {MOST_PLOTTED:,} rows." if rows > MOST_PLOTTED else ""
    return (
        "RMSE and MAE are typical errors in the target's units, so lower is better. Perfect "
        f"predictions lie on the dashed line and have an R² of 1. {ties}{plotted}"
    )


def _downloads(analysis: Analysis, study: Study) -> None:
    """Each file is made only when asked for."""

    def in_turn(make: Callable[[Study], bytes]) -> bytes:
        with turn(working_megabytes(study.problem.data)):
            return make(study)

    one_page = partial(report, title=analysis.title, attempts=analysis.looks)
    with st.container(horizontal=True, gap="xsmall"):
        for label, make, file_name, mime in (
            ("Report", one_page, "knn-report.html", "text/html"),
            ("Predictions", predictions_csv, "knn-predictions.csv", "text/csv"),
            ("Notebook", notebook, "knn-lab.ipynb", "application/x-ipynb+json"),
        ):
            made = partial(in_turn, make)
            st.download_button(
                label, made, file_name, mime, on_click="ignore", icon=":material/download:"
            )
