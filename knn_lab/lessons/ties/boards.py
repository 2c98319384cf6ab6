"""The boards of “Ties”, and the answers to its guesses."""

from dataclasses import replace
from importlib import import_module
from typing import Any

import streamlit as st

from datasets.worked import CASCADE, DISTANCE_TIE, TELECOM, VOTING_TIE, Case
from knn_core import VOTE_TIES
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
    sklearn_answer,
    tied_share,
)
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import Values
from knn_lab.shell.palette import GOLD, PURPLE
from knn_lab.shell.state import PageState

DEPENDS, STILL_TIED = "It depends on the rule", "Still tied"
AGREE, DIFFER = "They agree", "They differ"
WHEN = ("Never", "With two classes", "With three classes", "With both")
KS = tuple(range(1, 10))
SHARE_TICKS = (0, 0.3, 0.6)
MIXED = Case(mixed_points(3), query=(4, 3), k=3, snap=(0.25, 0.25))

Buttons = dict[str, dict[str, Any] | None]


def _next_tie(page: PageState, model: Model, case: Case, kind: Kind) -> Buttons:
    spot = next_tie(model, case.snap, page.scene.query, kind)
    return {"Jump to another tie": spot and {"x": spot[0], "y": spot[1]}}


def _draw_again(page: PageState, **rule: str) -> Buttons:
    return {"Draw lots again": {"draw": (page["draw"] + 1) % MAX_SEED, **rule}}


def _board(page: PageState, model: Model, case: Case, sheet: Addon, answers: bool = True) -> Board:
    """Until the reveal, only the neighborhood is drawn."""
    if not page.revealed:
        sheet = arithmetic(
            page, model.with_rules(weight_power=0), sheets.neighborhood, spoils=False
        )
    return Board([Panel(model)], (), answers, snap=case.snap, table="none", addons=[sheet])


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


def cascade_takeaway(page: PageState) -> str:
    played, _ = rounds(page.scene.model, page.scene.query, sheets.ROUNDS)
    winner = played[-1].leaders[0]
    return (
        f"Here the count does not tie: {winner} wins with no need for weights.",
        f"Here the count ties, and the weights settle it: {winner} wins.",
        f"Weights can tie too. Drop the farthest voter, and {winner} wins.",
    )[len(played) - 1]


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
    sheet = arithmetic(page, given, sheets.renaming, pick="run", buttons=buttons)
    if not page.revealed:
        sheet = Addon("arithmetic", {"fixed": {"note": sheets.CUSTOMERS}}, spoils=False)
    return Board([Panel(model)], (), snap=TELECOM.snap, table="none", addons=[sheet])


def _shares(page: PageState, classes: int) -> tuple[float, ...]:
    model = replace(page.scene.model, points=mixed_points(classes))
    return tied_share(model.with_rules(k=1), KS)


def area(page: PageState) -> Board:
    model = replace(page.scene.model, points=mixed_points(page["classes"]))
    two, three = (
        Series(f"Tied with {name} classes", _shares(page, classes), "{:.0%}".format, color)
        for name, classes, color in (("two", 2, PURPLE), ("three", 3, GOLD))
    )
    chart = trend("k", KS, two, three, title="k", x_ticks=(1, 2, 3, 5, 7, 9), y_ticks=SHARE_TICKS)
    sliders = Slider("k", "k", KS), Slider("classes", "Classes on the board", (2, 3))
    return Board([Panel(model)], sliders, handle="none", table="none", addons=chart)


def tools(page: PageState) -> None:
    board(page, _tools)
    if page.revealed and not page["present"]:
        st.table(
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


def distance_winner(page: PageState) -> str:
    found = page.scene.model.explain(page.scene.query)
    return DEPENDS if found.distance_tie_matters else str(found.prediction)


def vote_winner(page: PageState) -> str:
    models = (page.scene.model.with_rules(vote_ties=rule) for rule in VOTE_TIES)
    first, *others = {model.explain(page.scene.query).prediction for model in models}
    return DEPENDS if others else str(first)


def weighted_leader(page: PageState) -> str:
    played, _ = rounds(page.scene.model, page.scene.query, 2)
    first, *others = played[-1].leaders
    return STILL_TIED if others else str(first)


def sklearn_plan(page: PageState) -> str:
    return sklearn_answer(TELECOM, page.scene.query)


def odd_ties(page: PageState) -> str:
    two, three = (any(_shares(page, classes)[::2]) for classes in (2, 3))
    return WHEN[two + 2 * three]


def odd_tie_shown(page: PageState) -> Values:
    """Three classes and an odd k that can tie, which k = 1 cannot."""
    return {"classes": 3, "k": page["k"] if page["k"] in KS[2::2] else 3}


def tools_agree(page: PageState) -> str:
    models = (tool.mirror(page.scene.model) for tool in TOOLS.values())
    answers = {model.explain(page.scene.query).prediction for model in models}
    return AGREE if len(answers) == 1 else DIFFER
