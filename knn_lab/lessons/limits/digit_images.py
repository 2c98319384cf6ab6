"""A test image beside its nearest neighbors, as images."""

from pathlib import Path

import streamlit as st

from datasets.builtin import REAL
from knn_core import Floats
from knn_lab.lessons.limits.compute import digits
from knn_lab.lessons.limits.compute.digits import FULL_INK, RULES, Reader
from knn_lab.lessons.widgets import slider_row, small_print
from knn_lab.scenes.settings import choice, whole
from knn_lab.scenes.wording import tie_notice
from knn_lab.shell.palette import GREEN, RED
from knn_lab.shell.state import PageState

SHOWN = {"all": "All digits", "mistakes": "Mistakes"}
SETTINGS = choice("show", "all", SHOWN), whole("digit", 2, 1, 999), whole("mistake", 1, 1, 999)

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


def digits_step(page: PageState) -> None:
    with st.spinner("Reading the digits…"):
        reader = digits.reader()
    only_mistakes = page.revealed and page["show"] == "mistakes"
    setting, among = (
        ("mistake", reader.mistakes.tolist())
        if only_mistakes
        else ("digit", list(range(len(reader.truth))))
    )
    number = min(page[setting], len(among))
    with slider_row(page, "show", SHOWN):
        label = "Mistake" if only_mistakes else "Test image"
        st.slider(label, 1, len(among), format="#%d", **page.bind(setting, number))
    st.html(f"<style>{_STYLE}</style>{_lineup(reader, among[number - 1], page.revealed)}")
    small_print(page, REAL["digits"].credit)


def _lineup(reader: Reader, position: int, told: bool) -> str:
    found, truth = reader.read(position), reader.truth[position]
    right = found.prediction == truth
    cards = [_card(reader.test_images[position], f"Test: a {truth}".replace("a 8", "an 8"), "test")]
    for row, distance in zip(found.neighbors, found.distances, strict=True):
        label = reader.labels[row]
        caption = f"<b>{label}</b> <span>{distance:.1f} away</span>"
        kind = "agrees" if label == truth else "differs"
        cards.append(_card(reader.images[row], caption, kind) if told else _card(None, "?", ""))
    votes = f"{found.tally[found.prediction]:.0f} of {RULES.k} votes"
    verdict = f"<b>{found.prediction}</b>, {'right' if right else 'wrong'}, by {votes}."
    status = f"{verdict} {tie_notice(found, RULES)}" if told else "?"
    return (
        f'<div class="digits" style="--agrees: {GREEN}; --differs: {RED}">'
        f'<p role="status">Predicted: {status}</p>{"".join(cards)}</div>'
    )


def _card(image: Floats | None, caption: str, kind: str) -> str:
    """Pixels take the text's color, so that they follow the theme."""
    inks = () if image is None else image / FULL_INK
    pixels = "".join(f'<i style="opacity: {ink:.2f}"></i>' for ink in inks)
    alt = "A hidden neighbor" if image is None else "A handwritten digit"
    return (
        f'<figure class="{kind}"><div role="img" aria-label="{alt}">{pixels}</div>'
        f"<figcaption>{caption}</figcaption></figure>"
    )
