"""The pad on which a visitor draws a digit, beside the stored digits that vote on it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from datasets.handwriting import CREDIT, FULL_INK, SIDE
from knn_core import Floats
from knn_lab.board.bundle import SOURCES
from knn_lab.lessons.how_it_works.compute import reader
from knn_lab.lessons.how_it_works.compute.examples import HARD, examples
from knn_lab.lessons.how_it_works.compute.ink import MAX_INK, PAD, checked
from knn_lab.lessons.how_it_works.compute.reader import COPIES, RULES, Correction
from knn_lab.scenes.settings import Setting
from knn_lab.scenes.turns import turn
from knn_lab.shell import record
from knn_lab.shell.components import component
from knn_lab.shell.insides import rerun_if_the_page_was_used
from knn_lab.shell.palette import BLUE, ORANGE
from knn_lab.shell.state import PageState
from knn_lab.shell.warmup import note_a_run

INK = Setting("ink", "", "a whole drawing, not cut off or changed", checked)
ENTRY = "digits"  # in the record: [label, ink] for each correction, newest first

_HERE = Path(__file__).parent
_MODULES = SOURCES / "dom.js", *(_HERE / f"{name}.js" for name in ("pen", "voters", "pad"))
# A component is one module, so these are joined in the order in which they import each other.
_JS = re.sub(r"(?m)^import .*", "", "".join(file.read_text("utf-8") for file in _MODULES))
_CSS = (_HERE / "pad.css").read_text("utf-8")


@dataclass
class _Exchange:
    ack: str = ""  # the last request that was carried out
    resting: bool = False  # the pen has paused, and the address is yet to be written
    refusal: str = ""


def pad(page: PageState) -> None:
    """A stroke reruns only this fragment. The rest of the page waits until the pen pauses."""
    key, said = f"pad:{page.key}", page.watched()
    exchange: _Exchange = st.session_state.setdefault(f"{key}:exchange", _Exchange())

    def on_request() -> None:
        request = st.session_state[key].get("request")
        if not isinstance(request, dict):
            return
        exchange.ack, exchange.resting = str(request.get("id"))[:40], request.get("rest") is True
        if not exchange.resting:
            exchange.refusal = carry_out(request, page)
        elif page.watched() != said:
            page.save()
            st.rerun()

    @st.fragment
    def show() -> None:
        rerun_if_the_page_was_used()
        note_a_run()
        data = shown(page["ink"], _known()) | vars(exchange) | {"present": page["present"]}
        component("knn_pad", _JS, _CSS)(key=key, data=data, on_request_change=on_request)
        if exchange.resting:
            page.save()
        record.send(key)

    show()


def carry_out(request: dict[str, Any], page: PageState) -> str:
    """Return why it was refused, if it was. To carry a request out twice does no harm."""
    try:
        page.set(ink=checked(str(request.get("ink", ""))))
        if request.get("forget") is True:
            record.put(ENTRY, None)
        for new in reader.corrections([request.get("correction")]):
            record.put(ENTRY, reader.corrected(_known(), new))
    except ValueError as error:
        return str(error)
    return ""


def shown(ink: str, known: list[Correction]) -> dict[str, Any]:
    """All that pad.js shows. types.d.ts describes it."""
    label = next((each.label for each in known if each.ink == ink), None)
    learned = f"Learned. It is stored {COPIES} times, enough to win a vote of {RULES.k}."
    return {
        "ink": ink,
        "reading": _reading(ink, known) if ink else None,
        "heading": f"The {RULES.k} most similar of {reader.training_size(known):,} stored digits",
        "label": label,
        "learned": "" if label is None else learned,
        "corrections": len(known),
        "examples": list(examples().items()),
        "hard": HARD,
        "credit": CREDIT,
        "colors": (BLUE, ORANGE),
        "sizes": {"pad": PAD, "ink": MAX_INK, "side": SIDE, "fullInk": FULL_INK, "k": RULES.k},
    }


def _known() -> list[Correction]:
    return reader.corrections(record.get(ENTRY))


def _reading(ink: str, known: list[Correction]) -> dict[str, Any]:
    with turn(16):
        reading = reader.read(ink, known)
    found, drawn = reading.found, reading.picture
    votes = f"Votes for this digit: {found.tally[found.prediction]:g} of {RULES.k}."
    if found.vote_tie:
        votes += " The closest match breaks the tie."
    elif found.distance_tie_matters:
        votes += " Some were equally similar."
    return {
        "prediction": found.prediction,
        "votes": votes,
        "picture": _shades(drawn),
        "neighbors": [
            {
                "picture": _shades(each.picture),
                "label": each.label,
                "own": each.own,
                "distance": f"{each.distance:.1f}",
                "extra": _shades(drawn - each.picture),
                "missing": _shades(each.picture - drawn),
            }
            for each in reading.neighbors
        ],
    }


def _shades(picture: Floats) -> str:
    """A hexadecimal digit per pixel. What is below 0 is blank."""
    return picture.clip(0).astype(np.uint8).tobytes().hex()[1::2]
