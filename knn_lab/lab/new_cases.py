"""Predictions for a file of cases whose target is not known yet."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab import uploads
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup
from knn_lab.lab.compute.export import as_csv, predictions_for
from knn_lab.lab.compute.study import Study, working_megabytes
from knn_lab.lab.compute.words import counted
from knn_lab.lab.tasks import Task
from knn_lab.shell.text import plain

PREVIEW_ROWS, PREVIEW_COLUMNS = 20, 20


@dataclass
class _Sent:
    name: str
    reading: Task[uploads.Upload]
    study: Study | None = None
    predicting: Task[pd.DataFrame] | None = None


def predict_file(analysis: Analysis, study: Study) -> None:
    view = analysis.view

    def receive(name: str, content: bytes) -> None:
        view.pop("new cases", None)
        try:
            view["new cases"] = _Sent(
                name, uploads.start_reading(uploads.hold(name, content), fewest_columns=1)
            )
        except ValueError as error:
            st.toast(plain(error), icon=":material/error:", duration="long")

    uploads.uploader("A file with the same feature columns. It needs no target.", "new", receive)
    if (sent := view.get("new cases")) is None:
        return
    try:
        data = sent.reading.result("Reading").data
        if sent.study is not study or sent.predicting.abandoned:
            work = partial(predictions_for, study, data.table)
            size = working_megabytes(study.problem.data) + working_megabytes(data)
            sent.study, sent.predicting = study, Task(work, size)
        table = sent.predicting.result("Predicting")
    except ValueError as error:
        del view["new cases"]
        st.error(plain(f"Could not use {quoted(sent.name)}. {error}"), icon=":material/error:")
        return
    shown = table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    lines = [f"Predicted {counted(len(table), 'row')} of {quoted(sent.name)}.", *data.notes]
    st.html(
        markup.bullets(lines)
        + markup.table("The first predictions", shown, shown.itertuples(index=False))
    )
    st.download_button(
        "Download the predictions",
        partial(as_csv, table),
        "knn-new-cases.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
