"""The row that chooses the data."""

from typing import Any

import streamlit as st

from datasets import catalog
from datasets.builtin import REAL
from datasets.shapes import SHAPES
from knn_lab.scenes.edits import NO_EDITS
from knn_lab.scenes.model import SCALERS
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.state import PageState


def data_picker(page: PageState) -> None:
    data = page["data"]
    # A select box would make the browser fetch twenty more files before the first picture.
    st.menu_button(
        f"Data: {catalog.TITLES[data]}",
        catalog.TITLES,
        format_func=catalog.TITLES.__getitem__,
        key="data",
        on_click=lambda: _choose(page, data=st.session_state["data"]),
    )
    if data in SHAPES:
        with st.popover("Size and noise"):
            st.slider("Points", 6, 1000, **_bind(page, "n"))
            st.slider("Wrong labels", 0, 50, format="%d%%", **_bind(page, "noise"))
            st.number_input("Seed", 0, MAX_SEED, **_bind(page, "seed"))
            st.button(
                "New sample", on_click=lambda: _choose(page, seed=(page["seed"] + 1) % MAX_SEED)
            )
    elif data in REAL:
        features = REAL[data].features
        shown = catalog.plane(data, page["fx"], page["fy"])
        with st.popover("Features and scaling"):
            for name, label, now in zip(("fx", "fy"), ("Across", "Up"), shown, strict=True):
                options = range(len(features))
                st.selectbox(
                    label, options, format_func=features.__getitem__, **_bind(page, name, now)
                )
            scaler_picker(page, "real")
            st.caption(REAL[data].credit)


def _bind(page: PageState, name: str, shown: int | None = None) -> dict[str, Any]:
    key = page.bind(name, shown)["key"]
    return {"key": key, "on_change": lambda: _choose(page, **{name: st.session_state[key]})}


def _choose(page: PageState, **data: Any) -> None:
    if all(page[name] == value for name, value in data.items()):
        return
    if page["edits"] != NO_EDITS:
        st.toast("New data, so your edits are set aside. Undo brings them back.")
    if data.get("data") == "blank":
        data["k"] = 1  # at k = 5 the first few points would all vote everywhere
    page.set(**data)


def scaler_picker(page: PageState, place: str = "") -> None:
    st.segmented_control(
        "Scaler",
        SCALERS,
        format_func=lambda scale: SCALERS[scale][0],
        required=True,
        **page.bind("scale", place=place),
    )
