"""The boards of the worked cases in “Ties”."""

from dataclasses import replace
from importlib import import_module
from typing import Any

import streamlit as st

from datasets.worked import CASCADE, DISTANCE_TIE, TELECOM, VOTING_TIE, Case
from knn_lab.board import Addon, Board, Panel, Slider, board
from knn_lab.lessons.arithmetic import arithmetic
from knn_lab.lessons.readouts import Series, trend
from knn_lab.lessons.ties import sheets
from knn_lab.lessons.ties.compute.ties import (
    TOOLS,
    Kind,
    flipping_order,
    mixed_points,
    next_tie,
    rounds,
    shuffled,
    tied_share,
)
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.palette import GOLD, PURPLE
from knn_lab.shell.state import PageState

KS = tuple(range(1, 10))
SHARE_TICKS = (0, 0.3, 0.6)
MIXED = Case(mixed_points(3), query=(4, 3), k=3, snap=(0.25, 0.25))

Buttons = dict[str, dict[str, Any] | None]


def _next_tie(page: PageState, model: Model, case: Case, kind: Kind) -> Buttons:
    spot = next_tie(model, case.snap, page.scene.query, kind)
    return {"Jump to another tie": spot and {"x": spot[0], "y": spot[1]}}


def _draw_again(page: PageState, **rule: str) -> Buttons:
    return {"Draw lots again": {"draw": (page["draw"] + 1) % MAX_SEED, **rule}}


def sheet_board(model: Model, case: Case, sheet: Addon, **options: Any) -> Board:
    """The step's words give k, and its sheet shows the other rules."""
    options |= {"snap": case.snap, "table": "none", "explained": ("k", "w", "dties", "vties")}
    return Board([Panel(model)], (), addons=[sheet], **options)


def _board(page: PageState, model: Model, case: Case, sheet: Addon, answers: bool = True) -> Board:
    """Until the reveal, only the neighborhood is drawn."""
    if not page.revealed:
        sheet = arithmetic(
            page, model.with_rules(weight_power=0), sheets.neighborhood, spoils=False
        )
    return sheet_board(model, case, sheet, answers=answers)


def distance(page: PageState) -> Board:
    given = page.scene.model
    model = shuffled(given, page["order"])
    order = flipping_order(given, page.scene.query, page["order"])
    buttons = (
        _next_tie(page, given, DISTANCE_TIE, "distance")
        | {"Shuffle the rows": {"order": order, "dties": "first"}}
        | _draw_again(page, dties="random")
    )
    any_rule = model.with_rules(distance_ties="first")  # so that picking a rule finds it cached
    sheet = arithmetic(page, any_rule, sheets.distance_rules, pick="dties", buttons=buttons)
    return _board(page, model, DISTANCE_TIE, sheet)


def voting(page: PageState) -> Board:
    model = page.scene.model
    any_rule = model.with_rules(vote_ties="first-label")
    buttons = _next_tie(page, any_rule, VOTING_TIE, "vote") | _draw_again(page, vties="random")
    sheet = arithmetic(page, any_rule, sheets.vote_rules, pick="vties", buttons=buttons)
    return _board(page, model, VOTING_TIE, sheet)


def cascade(page: PageState) -> Board:
    model = page.scene.model
    played, _ = rounds(model, page.scene.query, page["round"])
    remedy = "Weight the votes" if len(played) == 1 else "Drop the farthest"
    buttons: Buttons = {remedy: {"round": page["round"] + 1}}
    if len(played[-1].leaders) == 1:
        buttons = {"Count again": {"round": 1} if len(played) > 1 else None}
    buttons |= _next_tie(page, model, CASCADE, "vote")
    sheet = arithmetic(page, model, sheets.cascade, page["round"], buttons=buttons)
    return _board(page, model, CASCADE, sheet, answers=False)


@st.cache_resource(max_entries=1, show_spinner="Starting scikit-learn…")
def _start_sklearn() -> None:
    import_module("sklearn.neighbors")


def odd(page: PageState) -> None:
    _start_sklearn()
    board(page, _telecom)


def _telecom(page: PageState) -> Board:
    given = page.scene.model
    _, case, weights = sheets.RUNS[page["run"] if page.revealed else "basic"]
    model = replace(given, points=case.points).with_rules(weight_power=int(weights == "distance"))
    buttons = _next_tie(page, given, TELECOM, "vote")
    sheet = arithmetic(  # the worker has no scikit-learn
        page, given, sheets.renaming, pick="run", buttons=buttons, runs="in the server"
    )
    if not page.revealed:
        sheet = arithmetic(page, given, sheets.voters, spoils=False)
    return sheet_board(model, TELECOM, sheet)


def tied_shares(page: PageState, classes: int) -> tuple[float, ...]:
    model = replace(page.scene.model, points=mixed_points(classes))
    return tied_share(model.with_rules(k=1), KS)


def area(page: PageState) -> Board:
    model = replace(page.scene.model, points=mixed_points(page["classes"]))
    two, three = (
        Series(f"Tied with {name} classes", tied_shares(page, classes), "{:.0%}".format, color)
        for name, classes, color in (("two", 2, PURPLE), ("three", 3, GOLD))
    )
    chart = trend("k", KS, two, three, title="k", x_ticks=(1, 2, 3, 5, 7, 9), y_ticks=SHARE_TICKS)
    sliders = Slider("k", "k", KS), Slider("classes", "Classes on the board", (2, 3))
    return Board([Panel(model)], sliders, handle="none", table="none", addons=chart)


def tools(page: PageState) -> None:
    board(page, _tools)
    if page.revealed and not page["present"]:
        st.expander("Each tool's own rules").table(
            {
                "Tool": [tool.name.replace("::", "\\:\\:") for tool in TOOLS.values()],
                "Tie for the last place": [tool.last_place for tool in TOOLS.values()],
                "Who wins a tied vote": [tool.tied_vote for tool in TOOLS.values()],
            },
            hide_index=True,
        )


def _tools(page: PageState) -> Board:
    given = page.scene.model
    buttons = _next_tie(page, given, DISTANCE_TIE, "distance")
    sheet = arithmetic(page, given, sheets.tools, pick="tool", buttons=buttons)
    return _board(page, TOOLS[page["tool"]].mirror(given), DISTANCE_TIE, sheet)
