"""The playground and the quiz come back after a reload or a restart, even from another page.

The address holds only the page in view, so the browser tab keeps the links of these two.
"""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from knn_lab.shell.address import Params

# Not the lessons: a reload is how an instructor hides their answers again.
LASTING = "playground", "quiz"


def links() -> dict[str, str]:
    """For the tab to keep."""
    pages = st.session_state.get("pages", {})
    return _handed_back() | {key: urlencode(pages[key].link()) for key in LASTING if key in pages}


def take_back(kept: object) -> None:
    if isinstance(kept, dict):
        _handed_back().update({key: kept[key] for key in LASTING if isinstance(kept.get(key), str)})


def recall(key: str) -> Params:
    """What the tab kept for a page that this server has not shown it yet."""
    return dict(parse_qsl(_handed_back().pop(key, "")))


def _handed_back() -> dict[str, str]:
    found: dict[str, str] = st.session_state.setdefault("memory", {})
    return found
