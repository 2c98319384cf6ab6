"""The top row of a page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from knn_lab.shell import address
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
                    "Exit", on_click=_present, args=(page, False), type="tertiary", shortcut="Esc"
                )
                return
            if st.button("Share", "share", icon=":material/qr_code_2:", type="tertiary"):
                share_dialog(page, presentable)
            if presentable:
                st.button(
                    "Present",
                    "present",
                    icon=":material/co_present:",
                    type="tertiary",
                    on_click=_present,
                    args=(page, True),
                )


def _present(page: PageState, on: bool) -> None:
    """The picture stays. Answers do not go into presenter mode, and none come out of it."""
    params = page.link(present=on, reveal=page["reveal"] and not on)
    address.go({name: text for name, text in params.items() if name not in page.personal})
