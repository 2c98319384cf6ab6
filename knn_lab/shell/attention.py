"""Lead the eye, the keyboard and a screen reader to what has just appeared."""

import streamlit as st

# A board above the target draws a moment later, and pushes it down.
_SCRIPT = """<script data-moment="{moment}">setTimeout(() => {{
  const target = document.querySelector(".st-key-{key}");
  if (!target) return;
  target.tabIndex = -1;
  // Quick fingers may be there already.
  if (!document.activeElement?.closest(".stForm, .stBidiComponent, .st-key-{key}"))
    target.focus({{ preventScroll: true }});
  target.scrollIntoView({{ block: "nearest" }});
}}, {delay})</script>"""


def attend_to(key: str, moment: int, delay: int = 0) -> None:
    """Focus the container with this key, once per `moment`, after `delay` milliseconds."""
    st.html(_SCRIPT.format(key=key, moment=moment, delay=delay), unsafe_allow_javascript=True)
