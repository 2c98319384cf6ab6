"""Streamlit controls and captions, for what a step shows outside the board."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from knn_lab.scenes.settings import Setting
from knn_lab.shell.state import PageState


def stop_setting(name: str, stops: Sequence[float], default: int) -> Setting:
    """For a control whose experiment is run only at its stops."""

    def read(text: str) -> int:
        if int(text) not in stops:
            raise ValueError(text)
        return int(text)

    return Setting(name, default, "one of " + ", ".join(map(str, stops)), read)


def segments(
    page: PageState, setting: str, label: str, options: Mapping[Any, str], disabled: bool = False
) -> None:
    """One of a few choices. Only a screen reader gets the label."""
    st.segmented_control(
        label,
        options,
        format_func=options.__getitem__,
        required=True,
        disabled=disabled,
        label_visibility="collapsed",
        **page.bind(setting),
    )


def reset_button(page: PageState) -> None:
    st.button("Undo", on_click=page.undo, disabled=not page.history, type="tertiary")
    st.button("Reset", on_click=page.reset, type="tertiary")


def small_print(page: PageState, text: str) -> None:
    """A caption, which a projector leaves out."""
    if text and not page["present"]:
        st.caption(text)


def slider_row(page: PageState, setting: str, options: Mapping[Any, str]) -> DeltaGenerator:
    """Room for a slider on a step with no board. After the reveal, a switch and Reset follow it."""
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="bottom")
    if page.revealed:
        with right.container(horizontal=True, vertical_alignment="center"):
            segments(page, setting, setting.title(), options)
            reset_button(page)
    return left
