"""The scaling lesson's steps on real data."""

from collections.abc import Mapping

import streamlit as st

from datasets.builtin import REAL
from knn_lab.lessons.compute.checked import Checked, tie_notes
from knn_lab.lessons.scaling import charts
from knn_lab.lessons.scaling.boards import FITTED
from knn_lab.lessons.scaling.compute.scalers import KS, trial
from knn_lab.lessons.widgets import reset_button, segments, small_print
from knn_lab.shell.charts import show_chart
from knn_lab.shell.state import PageState

BOTH = ("wine", "iris")
TABLES = {name: REAL[name].title for name in (*BOTH, "cancer")}


def real(page: PageState) -> None:
    scale, k = page["scaler"], page["k"]
    _controls(page, {"scaler": ("Scaler", FITTED)})
    for data, column in zip(BOTH, st.columns(2, gap="medium"), strict=True):
        with column:
            found = {"Raw": trial(data, "none").honest, "Scaled": trial(data, scale).honest}
            before, after = (_figure(each, k) for each in found.values())
            scores = f"{before} raw → {after} scaled" if page.revealed else "? raw → ? scaled"
            st.subheader(f"{TABLES[data]}: {scores}", anchor=False)
            if page.revealed:
                show_chart(
                    charts.distance_shares(data, scale),
                    f"Each {data} feature's share of the distance",
                )
                _footnote(page, found)
            else:
                show_chart(charts.widest_ranges(data), f"The range of the widest {data} features")
    small_print(page, " ".join(REAL[data].credit for data in BOTH))


def leak(page: PageState) -> None:
    data, scale, k = page["table"], page["scaler"], page["k"]
    _controls(page, {"table": ("Data", TABLES), "scaler": ("Scaler", FITTED)})
    scored, learned = st.columns(2, gap="medium")
    with scored:
        both = trial(data, scale)
        found = {"Honest": both.honest, "Peeking": both.leaky}
        honest, leaky = (_figure(each, k) for each in found.values())
        st.subheader(f"{honest} honest, {leaky if page.revealed else '?'} peeking", anchor=False)
        show_chart(charts.accuracy_by_fold(data, scale, k, page.revealed), "Accuracy in each fold")
        _footnote(page, found if page.revealed else {"Honest": both.honest})
    with learned:
        st.subheader("What the scaler learns", anchor=False)
        show_chart(
            charts.spreads_by_fold(data, scale),
            "A feature's spread in training rows and in all rows",
        )
        small_print(
            page,
            "An honest scaler measures the spread in the four training folds. One that peeks "
            "measures all five.",
        )
    small_print(page, REAL[data].credit)


def _figure(found: Checked, k: int) -> str:
    return f"{found.accuracy(k):.1%}{'†' if found.tie_note(k) else ''}"


def _footnote(page: PageState, found: Mapping[str, Checked]) -> None:
    if notes := tie_notes(found, page["k"], brief=page["present"]):
        st.caption(f"† {notes}")


def _controls(page: PageState, choices: Mapping[str, tuple[str, Mapping[str, str]]]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        for setting, (label, options) in choices.items():
            segments(page, setting, label, options)
        if not page.hides("k"):
            st.slider(
                "k", KS[0], KS[-1], format="k = %d", label_visibility="collapsed", **page.bind("k")
            )
        reset_button(page)
