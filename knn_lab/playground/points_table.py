"""The training points as a table to type in."""

from dataclasses import dataclass
from typing import Any

import streamlit as st
lazy import pandas as pd

from knn_lab.scenes.edits import MAX_NAME
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.typed import typed_edits
from knn_lab.shell.state import PageState

SPARE_ROWS = 12  # the grid's own "new row" takes neither a paste nor the first Tab


@dataclass
class Draft:
    """What has been typed and not applied. It outlasts a look at another page."""

    scene: Scene  # that it started from
    untouched: Any  # this and the next two are data frames
    shown: Any  # what the editor's own changes are relative to
    latest: Any


def has_draft() -> bool:
    return "typed" in st.session_state


def points_table(page: PageState) -> None:
    draft: Draft | None = st.session_state.get("typed")
    typing = (
        draft and draft.scene.base == page.scene.base and not draft.latest.equals(draft.untouched)
    )
    if draft is None or (draft.scene.points != page.scene.points and not typing):
        table = _table(page.scene)
        draft = st.session_state["typed"] = Draft(page.scene, table, table, table)
    points = draft.scene.points
    key = f"typed:{id(draft)}:{points!r}"
    if key not in st.session_state:
        draft.shown = draft.latest.reset_index(drop=True)

    st.caption("Type or paste into the empty rows. A new class name adds a class.")
    cells, names = st.columns((3, 2))
    draft.latest = cells.data_editor(
        draft.shown,
        column_order=("x", "y", "class"),
        num_rows="dynamic",
        hide_index=True,
        height=330,
        placeholder="",
        key=key,
    )
    kept: dict[str, Any] = {"persist_state": "session"}
    axes = [
        names.text_input(f"Name of {axis}", name, max_chars=MAX_NAME, key=key + axis, **kept)
        for axis, name in zip("xy", points.axes, strict=True)
    ]
    lines = "\n".join(points.classes)
    classes = names.text_area("Class names, one per line", lines, key=f"{key}classes", **kept)
    if not names.button("Apply", type="primary"):
        return
    typed = draft.latest.astype(object).where(draft.latest.notna(), None)
    rows = list(typed.itertuples(index=False, name=None))
    try:
        page.set(edits=typed_edits(draft.scene, rows, axes, classes.splitlines()))
    except ValueError as error:
        st.error(str(error))
        return
    if page.scene.points.window != points.window:
        page.set(x=None, y=None)
    del st.session_state["typed"]
    st.rerun()


def _table(scene: Scene) -> Any:
    points = scene.points
    columns = {
        "origin": pd.array(scene.edits.origins(scene.base), dtype="Int64"),
        "x": points.X[:, 0],
        "y": points.X[:, 1],
        "class": pd.array(points.labels.tolist(), dtype="string"),
    }
    return pd.DataFrame(columns).reindex(range(len(points) + SPARE_ROWS))
