"""One prediction opened up: of a test row, or of a case typed in."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup
from knn_lab.lab.compute.cases import Prediction, examine, medians, typical_row, worst_first
from knn_lab.lab.compute.matching import typed_number
from knn_lab.lab.compute.preparation import as_labels
from knn_lab.lab.compute.study import Study, working_megabytes
from knn_lab.lab.compute.words import amount, counted
from knn_lab.lab.widgets import spoken
from knn_lab.scenes.turns import turn
from knn_lab.shell.charts import show_chart
from knn_lab.shell.score_charts import bars
from knn_lab.shell.text import plain

TEST_ROW, NEW = "A test row", "A new case"
MOST_BARS = 8
MOST_CHOICES = 200
MOST_FEATURES_SHOWN = 20
MOST_FEATURES_TYPED = 60


def explain_one(analysis: Analysis, study: Study) -> None:
    typable = len(study.problem.features) <= MOST_FEATURES_TYPED
    sources = [TEST_ROW] * bool(analysis.look) + [NEW] * typable
    if not sources:
        st.caption("Open the test set, and any of its rows can be explained here.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source: str | None = sources[0]
        if len(sources) > 1:
            source = st.segmented_control(
                "Explain", sources, required=True, **analysis.viewing("explain", TEST_ROW)
            )
        number = _pick_row(analysis, study) if source == TEST_ROW else None
    try:
        row = _type_case(analysis, study) if number is None else study.problem.table.iloc[[number]]
        with turn(working_megabytes(study.problem.data)):
            found = examine(study, row)
    except ValueError as error:
        st.error(plain(error), icon=":material/error:")
        return

    verdict = f"Predicted **{plain(_spelled(study, found.value))}**."
    if number is not None:
        verdict += f" The true value is **{plain(_spelled(study, study.problem.y[number]))}**."
    st.markdown(verdict)
    st.html(markup.bullets(_remarks(study, found)))
    shares = found.shares.mean().sort_values(ascending=False, kind="stable")
    if pixels := list(study.problem.data.pixels):
        both = pd.concat([row, study.problem.table.iloc[found.neighbors]]).reindex(columns=pixels)
        labels = (_spelled(study, y) for y in study.problem.y[found.neighbors])
        st.html(markup.pictures(both.to_numpy(np.float64), ["This case", *labels]))
        return
    st.html(_with_neighbors(study, found, row, list(shares.index[:MOST_FEATURES_SHOWN])))
    _distance_shares(shares)


def _spelled(study: Study, y: Any) -> str:
    return amount(y) if study.problem.regression else study.problem.class_names[y]


def _remarks(study: Study, found: Prediction) -> list[str]:
    names = study.problem.class_names
    lines = [
        f"{quoted(names[code])} has {counted(count, 'neighbor')} and {share:.0%} of the vote."
        for code, (count, share) in found.by_class.items()
    ]
    if study.problem.regression:
        kind = "weighted average" if study.rules.weight_power else "average"
        lines.append(f"That is the {kind} of {counted(study.rules.k, 'neighbor')}.")
    if study.has_cutoff:
        lines.append(
            f"By your cutoff, {quoted(names[study.positive])} needs over {study.plan.cutoff}%."
        )
    if found.distance_tie:
        lines.append("Rows tie for the last place, and the earliest training row gets it.")
    if found.vote_tie:
        lines.append("The vote is tied, and the label that sorts first wins.")
    filled = [f"{quoted(name)} with {amount(value)}" for name, value in found.filled.items()]
    if filled:
        lines.append(
            f"Gaps in this case were filled with the training median: {', '.join(filled)}."
        )
    return lines


def _distance_shares(shares: pd.Series) -> None:
    if not shares.any():
        st.caption("Every neighbor is at distance zero.")
        return
    shares = shares / shares.sum()
    if len(shares) > MOST_BARS + 1:
        others = pd.Series({f"the other {len(shares) - MOST_BARS}": shares.iloc[MOST_BARS:].sum()})
        shares = pd.concat([shares.head(MOST_BARS), others])
    title = "Each feature's share of the distance"
    st.markdown(f"**{title}**, averaged over these neighbors")
    show_chart(bars(shares, "", ".0%"), title)


def _pick_row(analysis: Analysis, study: Study) -> int:
    options: dict[str, int] = {}
    order = worst_first(study)
    rows = zip(
        study.split.test[order].tolist(), study.truth[order], study.predicted[order], strict=True
    )
    for row, truth, guess in rows:
        outcome = "right" if truth == guess else f"predicted {_spelled(study, guess)}"
        options[f"Row {study.problem.row_name(row)}: {_spelled(study, truth)}, {outcome}"] = row
    if analysis.view.get("row") not in options:
        analysis.view.pop("row", None)
    title = "Largest errors first" if study.problem.regression else "Mistakes first"
    box = analysis.viewing("row", next(iter(options)))
    return options[st.selectbox(title, options, width=420, **box)]


def _type_case(analysis: Analysis, study: Study) -> pd.DataFrame:
    """It starts as a typical training row. An empty box is a missing value."""
    typical, typed = typical_row(study).iloc[0], {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in study.problem.features:
            label, start = spoken(name), typical[name]
            with st.container(width=160, gap="xxsmall"):
                st.text(name)
                if name in study.recipe.categories:
                    common = (
                        as_labels(study.problem.table[name]).value_counts().index[:MOST_CHOICES]
                    )
                    box = analysis.viewing(f"category:{name}", start)
                    options = sorted({*common, start, st.session_state[box["key"]]})
                    typed[name] = st.selectbox(label, options, label_visibility="collapsed", **box)
                else:
                    box = analysis.viewing(f"number:{name}", markup.cell(float(start)))
                    typed[name] = st.text_input(
                        label,
                        max_chars=30,
                        placeholder="missing",
                        label_visibility="collapsed",
                        live=True,
                        **box,
                    )
    numbers = {name: typed_number(typed[name], name) for name in study.recipe.numbers}
    return pd.DataFrame([typed | numbers])


def _with_neighbors(study: Study, found: Prediction, row: pd.DataFrame, features: list[str]) -> str:
    """The case, then its neighbors, with the features that part them most on the left."""
    problem, fill = study.problem, medians(study)

    def values(inputs: pd.DataFrame) -> list[list[object]]:
        return [
            [
                f"{amount(fill[name])} (filled in)" if pd.isna(value) else value
                for name, value in each.items()
            ]
            for each in inputs[features].to_dict("records")
        ]

    near = zip(
        found.neighbors,
        found.distances,
        found.votes,
        values(study.recipe.rows(found.neighbors)),
        strict=True,
    )
    rows = [
        ["This case", "", "", "", *values(study.recipe.inputs(row))[0]],
        *(
            [
                problem.row_name(at),
                _spelled(study, problem.y[at]),
                amount(far),
                f"{vote:.0%}",
                *rest,
            ]
            for at, far, vote, rest in near
        ),
    ]
    heads = ["Row", problem.target, "Distance", "Vote", *features]
    return markup.table(
        f"The case and its {counted(len(found.neighbors), 'neighbor')}", heads, rows
    )
