"""Back and Next in presenter mode. layout/hands.js presses them for Page Up and Page Down."""

from collections.abc import Callable

import streamlit as st

type Action = Callable[[], object]


def clicker(back: Action | None, forward: Action | None) -> None:
    """None disables that way. A page has one clicker at most."""

    def press(action: Action | None) -> None:
        st.session_state["presses"] = st.session_state.get("presses", 0) + 1
        if action:
            action()

    key = f"presses-{st.session_state.get('presses', 0)}"
    with st.container(horizontal=True, width="content", wrap=False, key=key):
        for label, action in ("Back", back), ("Next", forward):
            st.button(
                label,
                f"clicker-{label.lower()}",
                on_click=press,
                args=(action,),
                disabled=action is None,
                type="tertiary",
            )
