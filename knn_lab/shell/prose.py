"""Sentences with **bold** words and [[terms]], whose definitions open at a tap.

Write [[folds|fold]] where the words differ from the glossary's. All else stays text.
"""

import html
import re

import streamlit as st

from knn_lab.shell.address import presenting
from knn_lab.shell.glossary import TERMS

_TERM = re.compile(r"\[\[([^]|]+)(?:\|([^]]+))?]]([.,:;?)]*)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")


def say(text: str, kind: str = "words") -> None:
    """`kind` is a class in layout/steps.css. Use each kind with terms once on a page."""
    st.html(f'<p class="knn-{kind}">{marked_up(text, kind, not presenting())}</p>')


def marked_up(text: str, place: str = "", tappable: bool = False) -> str:
    def term(found: re.Match[str]) -> str:
        entry = TERMS.get((found[2] or found[1]).lower())
        if not entry:
            return found[0]
        if not tappable:
            return f"<strong>{found[1]}</strong>{found[3]}"
        card = f"term-{place}-{found.start()}"
        return (  # a line may break after a button, so its punctuation is tied to it
            f'<span class="knn-tied"><button class="knn-term" popovertarget="{card}">{found[1]}'
            f"</button>{found[3]}</span>"
            f'<span class="knn-definition" id="{card}" popover>'
            f"<strong>{entry.name}</strong> {html.escape(entry.definition)}</span>"
        )

    text = html.escape(text, quote=False).replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    return _TERM.sub(term, _BOLD.sub(r"<strong>\1</strong>", text))
