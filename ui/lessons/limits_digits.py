"""A held-out digit beside its nearest neighbors, as images."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from datasets.builtin import REAL
from knn_core.arrays import Floats
from scenes.settings import choice, whole
from scenes.wording import tie_notice
from ui.lessons.widgets import slider_row, small_print
from ui.palette import GREEN, RED
from ui.state import Page

if TYPE_CHECKING:
    from experiments.digits import Reader

SHOWN = {"all": "All digits", "mistakes": "Mistakes"}
SETTINGS = choice("show", "all", SHOWN), whole("digit", 2, 1, 999), whole("mistake", 1, 1, 999)

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


def loaded() -> "Reader":
    with st.spinner("Reading the digits…"):
        from experiments.digits import reader  # it imports scikit-learn, which is slow

        return reader()


def digits_step(page: Page) -> None:
    reader = loaded()
    only_mistakes = page.revealed and page["show"] == "mistakes"
    setting, among = (
        ("mistake", reader.mistakes.tolist())
        if only_mistakes
        else ("digit", list(range(len(reader.truth))))
    )
    number = min(page[setting], len(among))
    with slider_row(page, "show", SHOWN):
        label = "Mistake" if only_mistakes else "Held-out image"
        st.slider(label, 1, len(among), format="#%d", **page.bind(setting, number))
    st.html(f"<style>{_STYLE}</style>{_lineup(reader, among[number - 1], page.revealed)}")
    small_print(page, REAL["digits"].credit)


def _lineup(reader: "Reader", position: int, told: bool) -> str:
    from experiments.digits import RULES

    found, truth = reader.read(position), reader.truth[position]
    right = found.prediction == truth
    cards = [_card(reader.held_out[position], f"Test: a {truth}".replace("a 8", "an 8"), "test")]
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
    from experiments.digits import FULL_INK

    inks = () if image is None else image / FULL_INK
    pixels = "".join(f'<i style="opacity: {ink:.2f}"></i>' for ink in inks)
    alt = "A hidden neighbor" if image is None else "A handwritten digit"
    return (
        f'<figure class="{kind}"><div role="img" aria-label="{alt}">{pixels}</div>'
        f"<figcaption>{caption}</figcaption></figure>"
    )
