"""Keep users' text as text."""

import html
import re


def plain(text: object) -> str:
    """For anything that Streamlit reads as Markdown: labels, options, alerts, captions."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(str(text).split()))
    # Bare addresses and :codes: are found after escapes are undone, so a word joiner parts them.
    return re.sub(r"(?i)\\[:@]|(?<=www)\\\.", "\\g<0>\u2060", escaped)


def chart_text(text: object) -> str:
    """For Plotly's titles, names and hover text."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")
