"""The tab that opens up one prediction: of a held-out row, or of a case typed in."""

from typing import Any

import pandas as pd
import streamlit as st

from datasets.reading.numerals import LARGEST
from knn_lab.lab.compute.cases import Case, examine, typical_row, worst_first
from knn_lab.lab.compute.export import beside
from knn_lab.lab.compute.preparation import as_labels
from knn_lab.lab.compute.study import Study
from knn_lab.lab.result import amount
from knn_lab.lab.tables import show_table
from knn_lab.lab.work import Work
from knn_lab.shell.charts import show_chart
from knn_lab.shell.score_charts import bars
from knn_lab.shell.text import plain

HELD_OUT, NEW = "A held-out row", "A new case"
MOST_BARS = 8
MOST_CHOICES = 200


def neighbors_tab(work: Work, study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = st.segmented_control(
            "Explain", (HELD_OUT, NEW), required=True, **work.viewing("explain", HELD_OUT)
        )
        number = _pick_row(work, study) if source == HELD_OUT else None
    row = _type_case(work, study) if number is None else work.data.table.iloc[[number]]
    try:
        case = examine(study, row)
    except ValueError:
        st.error("These numbers are too large to measure a distance with.")
        return

    verdict = f"Predicted **{plain(_spelled(study, case.prediction))}**"
    if number is not None:
        verdict += f". The true value is **{plain(_spelled(study, study.problem.y[number]))}**"
    ties = ""
    if case.distance_tie:
        ties += " Rows tie for the last place: the earliest training row gets it."
    if case.vote_tie:
        ties += " The vote is tied: the label that sorts first wins."
    st.markdown(f"{verdict}.{ties}")

    shares = case.shares.mean().sort_values(ascending=False, kind="stable")
    table = _with_neighbors(study, case, row, number, list(shares.index))
    show_table(table, "The case and its neighbors", height=min(len(table), 6) * 35 + 38)
    if not shares.any():
        st.caption("Every neighbor is at distance zero.")
        return
    shares /= shares.sum()
    if len(shares) > MOST_BARS + 1:
        others = pd.Series({f"the other {len(shares) - MOST_BARS}": shares.iloc[MOST_BARS:].sum()})
        shares = pd.concat([shares.head(MOST_BARS), others])
    title = "Each feature's share of the distance"
    st.markdown(f"**{title}**, averaged over these neighbors")
    show_chart(bars(shares, "", ".0%"), title)


def _spelled(study: Study, y: Any) -> str:
    return amount(y) if study.problem.regression else study.problem.class_names[y]


def _pick_row(work: Work, study: Study) -> int:
    options: dict[str, int] = {}
    order = worst_first(study)
    for row, truth, guess in zip(
        study.split.held_out[order].tolist(),
        study.truth[order],
        study.predicted[order],
        strict=True,
    ):
        outcome = "right" if truth == guess else f"predicted {_spelled(study, guess)}"
        options[f"Row {row + 1}: {_spelled(study, truth)}, {outcome}"] = row
    if work.view.get("row") not in options:
        work.view.pop("row", None)
    title = "Largest errors first" if study.problem.regression else "Mistakes first"
    box = work.viewing("row", next(iter(options)))
    return options[st.selectbox(title, options, width=420, **box)]


def _type_case(work: Work, study: Study) -> pd.DataFrame:
    """It starts as a typical training row. An empty box is a missing value."""
    typical, values = typical_row(study).iloc[0], {}
    height: Any = 230 if len(typical) > 8 else "content"
    with st.container(horizontal=True, height=height, border=len(typical) > 8):
        for name in study.plan.features:
            title, start = plain(name), typical[name]
            if name in study.recipe.categories:
                common = as_labels(work.data.table[name]).value_counts().index[:MOST_CHOICES]
                box = work.viewing(f"category:{name}", start)
                options = sorted({*common, start, st.session_state[box["key"]]})
                values[name] = st.selectbox(title, options, width=170, **box)
            else:
                box = work.viewing(f"number:{name}", None if pd.isna(start) else float(start))
                values[name] = st.number_input(
                    title,
                    -LARGEST,
                    LARGEST,
                    None,
                    1.0,
                    "%g",
                    placeholder="missing",
                    width=170,
                    **box,
                )
    return pd.DataFrame([values])


def _with_neighbors(
    study: Study, case: Case, row: pd.DataFrame, number: int | None, features: list[str]
) -> pd.DataFrame:
    """The case, then its neighbors, with the features that part them most on the left."""
    table, target, recipe = study.problem.data.table, study.problem.target, study.recipe
    near = recipe.rows(case.neighbors)[features]
    near.insert(0, target, table[target].iloc[case.neighbors])
    asked = recipe.inputs(row)[features]
    if number is not None:
        asked.insert(0, target, row[target])
    own: dict[str, object] = {
        "row": ["this case", *(str(each + 1) for each in case.neighbors)],
        "distance": [None, *(float(f"{each:.4g}") for each in case.distances)],
        "vote": ["", *(f"{share:.0%}" for share in case.votes)],
    }
    return beside(own, pd.concat([asked, near])[[target, *features]])
