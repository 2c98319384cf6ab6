"""The two ties as the course meets them, in a close-up of the penguin colony."""

from dataclasses import replace

from datasets.penguins import colony
from datasets.points import Window
from datasets.worked import Case
from knn_lab.board import Addon, Board
from knn_lab.lessons.arithmetic import arithmetic
from knn_lab.lessons.step import Option
from knn_lab.lessons.ties.boards import sheet_board
from knn_lab.lessons.ties.course_sheets import ORDERS, both_orders, listed, ring, simple_rules
from knn_lab.scenes.settings import Values
from knn_lab.shell.state import PageState

_CLOSE_UP = replace(colony(), window=Window(182.5, 202.5, 35.5, 50.5))
# Two Adelies and two Chinstraps are nearest. Then one of each, both 4 mm away, tie for fifth.
LAST_PLACE = Case(_CLOSE_UP, query=(191, 43), k=5, snap=(1, 1))
TIED_VOTE = Case(_CLOSE_UP, query=(189, 38), k=4, snap=(1, 1))
DRAW = (191.0, 44.0)  # two votes each, and the alphabet and the nearest disagree

EITHER = "It could go either way"


def last_place(page: PageState) -> Board:
    model, order = page.scene.model, page["list"]
    if not page.revealed:
        sheet = {"fixed": ring(model, page.scene.query)}
        addon = Addon("arithmetic", sheet, spoils=False)
        return sheet_board(model, LAST_PLACE, addon, handle="fixed")
    x, y = LAST_PLACE.query
    back = None if page.scene.query == (x, y) else {"x": x, "y": y}
    addon = arithmetic(
        page, model, both_orders, order, pick="list", buttons={"Back to the tie": back}
    )
    return sheet_board(listed(model, order), LAST_PLACE, addon)


def species(page: PageState) -> str:
    models = (listed(page.scene.model, order) for order in ORDERS)
    first, *others = {model.explain(page.scene.query).prediction for model in models}
    return EITHER if others else str(first)


def species_option(text: str, order: str) -> Option:
    """`order` gives this answer where the test point starts."""

    def reply(page: PageState) -> str:
        if species(page) != EITHER:
            return "At this spot the answer does not turn on who gets fifth place."
        if text == EITHER:
            return "Two species are on the ring, and whichever gets the last place wins the vote."
        return f"{text} wins if the {text} on the ring gets fifth place. But it is not alone there."

    return Option(text, reply, {"list": order})


def tied_vote(page: PageState) -> Board:
    model = page.scene.model
    addon = Addon("arithmetic", {"fixed": {}})  # keeps the sheet's room until the goal is met
    if page["reveal"]:
        any_rule = model.with_rules(vote_ties="first-label")
        addon = arithmetic(page, any_rule, simple_rules, pick="vties")
    return sheet_board(model, TIED_VOTE, addon)


def is_draw(page: PageState) -> bool:
    return bool(page.scene.model.explain(page.scene.query).vote_tie)


def a_draw(_: PageState) -> Values:
    return dict(zip("xy", DRAW, strict=True))


def how_the_vote_stands(page: PageState) -> str:
    found = page.scene.model.explain(page.scene.query)
    votes = found.tally[found.prediction]
    return (
        f"Here {found.prediction} has {votes:g} of the 4 votes. "
        "Try where two species meet, so that each gets two."
    )
