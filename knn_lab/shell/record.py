"""A visitor's own work."""

from typing import Any

import streamlit as st


def get(key: str, default: Any = None) -> Any:
    return st.session_state.setdefault("record", {}).get(key, default)


def put(key: str, value: Any) -> None:
    st.session_state.setdefault("record", {})[key] = value
