"""Addresses of other pages, for slides and paper."""

import streamlit as st

from knn_lab.shell.menu import HOME
from knn_lab.shell.share import full_link


def link_to_page(route: str, params: dict[str, str]) -> str:
    """As seen from /teach, under whatever prefix the app is served."""
    root = (st.context.url or "").rstrip("/").removesuffix("/teach")
    return full_link(f"{root}/{'' if route == HOME else route}", params)
