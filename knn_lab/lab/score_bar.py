"""The scores, which stay in view at the bottom of every step."""

from html import escape

import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import summary
from knn_lab.lab.compute.study import Study
from knn_lab.lab.settings import STEPS
from knn_lab.shell.score_colors import HELD_OUT, TRAINING, VALIDATED


def score_bar(analysis: Analysis) -> None:
    page, study, order = analysis.page, analysis.study, list(STEPS)
    following = order[min(order.index(page["step"]) + 1, len(order) - 1)]
    with st.bottom, st.container(horizontal=True, vertical_alignment="center", key="lab-result"):
        st.html(_scores(analysis, study) if study else "<p>There is no score yet.</p>")
        with st.container(horizontal=True, width="content", wrap=False, gap="xsmall"):
            last = following == page["step"]
            st.button("Next step", "lab-next", on_click=page.setter(step=following), disabled=last)
            st.button(
                "See the test result" if analysis.looks else "Open the test set",
                "lab-open",
                type="secondary" if analysis.looks else "primary",
                icon=":material/lock_open:",
                on_click=analysis.opener(),
                disabled=study is None,
                width=190,
            )


def _scores(analysis: Analysis, study: Study) -> str:
    look = analysis.look
    training, validated = (
        summary.spelled(study, score) for score in (study.training_score, study.validated_score)
    )
    tested, measure = look.tested if look else "Sealed", summary.measure(study)
    remark = f"{measure[0].upper()}{measure[1:]} with {summary.settings(study)}."
    if study.rare:
        name = quoted(study.problem.class_names[study.positive])
        remark = (
            f"Recall of the rare class {name} with {summary.settings(study)}. "
            f"Validated accuracy: {validated}."
        )
        training, validated = summary.training_recall(study), summary.validated_recall(study)
        tested = summary.recall_on_test(study) if look else tested
    tiles = (
        ("Training", training, TRAINING),
        (summary.validation_name(study), validated, VALIDATED),
        (f"Test, {look.name.lower()}" if look and look.number > 1 else "Test", tested, HELD_OUT),
    )
    figures = "".join(
        f'<div style="border-color:{color}"><dt>{name}</dt><dd>{escape(score)}</dd></div>'
        for name, score, color in tiles
    )
    return f'<div class="lab-scores" role="status"><dl>{figures}</dl><p>{escape(remark)}</p></div>'
