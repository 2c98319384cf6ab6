"""The top row of a page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from knn_lab.shell.share import share_dialog
from knn_lab.shell.state import PageState


@contextmanager
def header(page: PageState, *, presentable: bool = True) -> Iterator[None]:
    """What is written inside goes on the left; Share and Present go on the right."""
    row = st.container(horizontal=True, vertical_alignment="center", wrap=not page["present"])
    with row:
        with st.container(
            horizontal=True, vertical_alignment="center", wrap=not page["present"], key="lead"
        ):
            yield
        with st.container(horizontal=True, width="content", wrap=False, key="sharing"):
            if page["present"]:
                st.button(
                    "Exit", on_click=page.setter(present=False), type="tertiary", shortcut="Esc"
                )
                return
            if st.button("Share", "share", icon=":material/qr_code_2:", type="tertiary"):
                share_dialog(page, presentable)
            if presentable:
                present = page.setter(present=True)
                st.button(
                    "Present",
                    "present",
                    icon=":material/co_present:",
                    type="tertiary",
                    on_click=present,
                )
