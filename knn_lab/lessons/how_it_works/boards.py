"""The boards of “How it works”, and the answers to its guesses."""

from collections.abc import Callable

import streamlit as st

from datasets.worked import DOGS_AND_HORSES, FOUR_POINTS
from knn_lab.board import Addon, Board, Slider
from knn_lab.lessons.arithmetic import arithmetic
from knn_lab.lessons.arithmetic_words import TIE, short
from knn_lab.lessons.compute.working import STAGES, lineup
from knn_lab.lessons.how_it_works import sheets
from knn_lab.lessons.widgets import segments
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.state import PageState

_SNAP = FOUR_POINTS.snap
_WEIGHTING = Slider("w", "Weighting", (0, 1, 2), weighting_name)


def _every_k(page: PageState) -> range:
    return range(1, len(page.scene.points) + 1)


def measure(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.measuring, page["point"], pick="point")
    return Board(sliders=(), answers=False, snap=_SNAP, addons=[sheet])


def sort(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.sorting)
    return Board(sliders=(), answers=False, snap=_SNAP, addons=[sheet])


def take(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.taking, ks=_every_k(page))
    return Board(sliders=["k"], answers=False, snap=_SNAP, addons=[sheet])


def vote(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.voting, ks=_every_k(page))
    return Board(sliders=["k", _WEIGHTING], snap=_SNAP, table="none", addons=[sheet])


def probability(page: PageState) -> Board:
    sheet = arithmetic(page, page.scene.model, sheets.estimating, ks=_every_k(page))
    return Board(sliders=["k"], snap=DOGS_AND_HORSES.snap, table="none", addons=[sheet])


def storing(page: PageState) -> Board:
    table = Addon("arithmetic", {"fixed": sheets.stored(page.scene.model)})
    return Board(
        sliders=(), snap=_SNAP, table="none", tools=("add", "move", "delete"), addons=[table]
    )


def source(page: PageState) -> None:
    segments(page, "part", "Part of the algorithm", {part: part.capitalize() for part in STAGES})
    excerpts = STAGES[page["part"]]
    for excerpt in excerpts:
        words, code = st.columns([2, 3], gap="xsmall", vertical_alignment="center")
        words.markdown(excerpt.says)
        code.code(excerpt.code)
    st.markdown(f"**On the four points:** {_outcome(page)}")
    if not page["present"]:
        for excerpt in {each.function: each for each in excerpts}.values():
            with st.expander(f"All of `{excerpt.function.__name__}`, from `{excerpt.file}`"):
                st.code(excerpt.source)


def _outcome(page: PageState) -> str:
    model, query = page.scene.model, page.scene.query
    names, places, found = model.points.names, lineup(model, query), model.explain(query)
    parts = {
        "measure": [f"{names[each.row]} {short(each.distance)}" for each in sorted(places)],
        "sort": [names[each.row] for each in places],
        "take": [names[row] for row in found.neighbors],
        "vote": [f"{label} {short(votes)}" for label, votes in found.tally.items()],
    }
    return ", ".join(parts[page["part"]])


def in_place(place: int) -> Callable[[PageState], str]:
    def answer(page: PageState) -> str:
        found = lineup(page.scene.model, page.scene.query)[place - 1]
        return TIE if found.tied else page.scene.points.names[found.row]

    return answer


def blue_voters(page: PageState) -> str:
    return f"{page.scene.model.explain(page.scene.query).tally.get('Blue', 0):g}"


def winner(page: PageState) -> str:
    found = page.scene.model.explain(page.scene.query)
    return TIE if found.vote_tie else str(found.prediction)
