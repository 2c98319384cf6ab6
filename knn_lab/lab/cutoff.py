"""The cutoff slider. Python counts the outcomes at every cutoff, and the browser looks them up."""

from pathlib import Path

import numpy as np
import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup
from knn_lab.lab.compute.cutoff import CUTOFFS
from knn_lab.lab.compute.plan import MAJORITY
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.words import amount, percent
from knn_lab.lab.settings import MAX_COST
from knn_lab.shell.components import component

_SCRIPT = Path(__file__).with_name("cutoff.js").read_text("utf-8")
_KEY = "lab-cutoff"


def choose_cutoff(analysis: Analysis, study: Study) -> None:
    page, names, found = analysis.page, study.problem.class_names, study.tradeoff
    costs = page["miss"], page["alarm"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        box = page.bind("positive", study.positive, place=str(names))
        st.selectbox("Positive class", (0, 1), format_func=names.__getitem__, width=200, **box)
        for title, name in (("Cost of a miss", "miss"), ("Cost of a false alarm", "alarm")):
            st.number_input(
                title, 0.0, MAX_COST, step=1.0, format="%g", width=150, **page.bind(name)
            )
        st.button(
            "Use the cheapest cutoff",
            on_click=lambda: page.set(cutoff=found.cheapest(page["miss"], page["alarm"])),
        )

    def moved() -> None:
        if (value := st.session_state[_KEY].get("cutoff")) in CUTOFFS.tolist():
            page.set(cutoff=int(value))

    counts = np.column_stack([found.found, found.missed, found.false_alarms, found.cleared])
    order = [names[study.positive], names[1 - study.positive]]
    figures = zip(found.precision, found.recall, found.cost(*costs), strict=True)
    component("knn_cutoff", _SCRIPT, isolate_styles=False)(
        key=_KEY,
        data={
            "cutoff": study.plan.cutoff,
            "matrix": markup.matrix(
                "Confusion matrix of the validation rows", np.ones((2, 2), int), order
            ),
            "counts": counts.tolist(),
            "rules": [_rule(quoted(order[0]), cutoff) for cutoff in CUTOFFS.tolist()],
            "figures": [[percent(p), percent(r), amount(cost)] for p, r, cost in figures],
        },
        on_cutoff_change=moved,
    )
    st.caption(
        "These counts are of validation rows, so choosing by them spends no test rows. "
        "**Precision** is how often a positive prediction is right. **Recall** is the share of "
        "the positive rows that are found."
    )


def _rule(positive: str, cutoff: int) -> str:
    if cutoff == MAJORITY:
        return f"Predict {positive} when it wins the vote."
    return f"Predict {positive} when it has over {cutoff}% of the vote."
