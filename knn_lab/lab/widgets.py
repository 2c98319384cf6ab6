"""Small helpers for the lab's controls."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st


def bind(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Keyword arguments for a widget whose value lives elsewhere."""
    key = f"lab:{key}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def spoken(name: str) -> str:
    """A user's text as a hidden label. Escaping it would have screen readers say the backslashes,
    so whatever Markdown could act on becomes a space.
    """
    return " ".join(re.sub(r"[^\w(),%/+'-]|_", " ", name).split()) or "a column"


def section(title: str, key: str, expanded: bool = False) -> Any:
    """An expander whose content is only worked out while its `.open` is true."""
    return st.expander(title, expanded, key=f"lab:section:{key}", on_change="rerun")
