"""The step that takes any small table: its boxes, its controls and its link."""

from typing import Any
from urllib.parse import quote_plus

import streamlit as st

from knn_core import Rules
from knn_lab.lessons.distance.compute.pasted import MOST_ROWS, read_pasted
from knn_lab.lessons.distance.compute.worked import work_out
from knn_lab.lessons.distance.worksheet import worksheet
from knn_lab.lessons.step import Step
from knn_lab.lessons.widgets import segments
from knn_lab.scenes.settings import Setting, choice, whole
from knn_lab.shell import address
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain

# The numbers of exercise 2.7 in "An Introduction to Statistical Learning".
EXAMPLE = """\
X1, X2, X3, Color
0, 3, 0, Red
2, 0, 0, Red
0, 1, 3, Red
0, 1, 2, Green
-1, 0, 1, Green
1, 1, 1, Red"""

SCALES = {"none": "No scaling", "zscore": "Z-score", "minmax": "Min-max"}
METRICS = {2: "Euclidean", 1: "Manhattan"}
LONGEST = {"table": 6000, "point": 1000}  # characters, as a link spells them


def _text(name: str, default: str) -> Setting:
    def read(text: str) -> str:
        if len(quote_plus(text, errors="replace")) > LONGEST[name]:
            raise ValueError(text)
        return text

    return Setting(name, default, "short enough for a link", read)


def by_hand(page: PageState) -> None:
    too_long: dict[str, str] = address.kept("too long for a link", {})
    if not page["present"]:
        _boxes(page, too_long)
    try:
        if too_long:
            raise ValueError(
                f"This is too long to work out by hand. Keep to {MOST_ROWS} rows or fewer, with "
                "fewer columns or digits. The lab takes larger tables."
            )
        table = read_pasted(page["table"], page["point"])
        worked = work_out(table, Rules(page["k"], page["p"]), page["scale"])
    except ValueError as error:
        st.warning(plain(error), icon=":material/edit:")
        return
    st.html(worksheet(table, worked, page["scale"], page["k"], brief=page["present"]))


def _boxes(page: PageState, too_long: dict[str, str]) -> None:
    def bound(name: str) -> dict[str, Any]:
        """Text that no link can hold stays in its box, so that it can be shortened."""
        binding = page.bind(name, too_long.get(name))

        def keep() -> None:
            too_long.pop(name, None)
            try:
                binding["on_change"]()
            except ValueError:
                too_long[name] = st.session_state[binding["key"]]

        return binding | {"on_change": keep}

    def reset() -> None:
        too_long.clear()
        page.reset()

    left, right = st.columns(2, gap="medium")
    left.text_area("Table, with each row's label last", height=200, **bound("table"))
    with right.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Test point", **bound("point"))
            st.number_input("k", 1, MOST_ROWS, width=130, **page.bind("k"))
        segments(page, "scale", "Scaling", SCALES)
        segments(page, "p", "Metric", METRICS)
        with st.container(horizontal=True):
            # A box reports its text when the focus leaves it, so the button need only be there.
            st.button("Work it out")
            st.button("Undo", on_click=page.undo, disabled=not page.history, type="tertiary")
            st.button("Reset", on_click=reset, type="tertiary")


BY_HAND = Step(
    "by_hand",
    "Any small table, by hand",
    intro=f"Check your homework here. Paste up to {MOST_ROWS} rows from a spreadsheet or a "
    "textbook, with any number of [[features|feature]], and type a [[test point]]. The link to "
    "this page keeps both.",
    question="What does KNN predict for your own table?",
    body=by_hand,
    takeaway="Measure the distance to every row, rank the rows, and let the k nearest vote.",
    explanation="The [[Euclidean distance]] squares each gap, adds the squares (that is the Σ) and "
    "takes the root. The [[Manhattan distance]] just adds the gaps, without their signs. If one "
    "feature has far larger gaps than the rest, [[scaling]] stops it from deciding alone.",
    settings=(
        _text("table", EXAMPLE),
        _text("point", "0, 0, 0"),
        whole("k", 3, 1, MOST_ROWS),
        whole("p", 2, 1, 2),
        choice("scale", "none", SCALES),
    ),
)
