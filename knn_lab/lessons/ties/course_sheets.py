"""The working beside the course's two ties."""

from knn_lab.lessons.arithmetic_words import verdict
from knn_lab.lessons.compute.sheet import Line, Query, Sheet
from knn_lab.lessons.ties import sheets
from knn_lab.lessons.ties.compute.ties import reversed_rows
from knn_lab.scenes.model import Model

ORDERS = {"written": "As you wrote it", "reversed": "Bottom to top"}
SIMPLE_RULES = ("first-label", "nearest", "shrink")


def listed(model: Model, order: str) -> Model:
    return reversed_rows(model) if order == "reversed" else model


def ring(model: Model, query: Query) -> Sheet:
    """The penguins stand too close together for labels, so a heading gives the tied distance."""
    sheet = sheets.neighborhood(model, query)
    tied = [spoke["text"] for spoke in sheet["spokes"] if spoke.get("dashed")]
    for spoke in sheet["spokes"]:
        spoke["text"] = ""
    return sheet | {"heading": f"Each dashed line is {tied[0]} mm long." if tied else ""}


def simple_rules(model: Model, query: Query) -> Sheet:
    return sheets.vote_rules(model, query, SIMPLE_RULES) | {"spokes": []}


def both_orders(model: Model, query: Query, shown: str) -> Sheet:
    """The vote with the list of penguins read each way. The spokes are those of `shown`."""
    found = {order: listed(model, order).explain(query) for order in ORDERS}
    lines = [
        Line(
            head=[title],
            work=[f"{found[order].tally[found[order].prediction]:g} of 5"],
            result=verdict(model, found[order].prediction),
            value=order,
        )
        for order, title in ORDERS.items()
    ]
    note = "No tie for fifth place here, so the order makes no difference."
    if len({each.prediction for each in found.values()}) > 1:
        note = "The same penguins and the same k give two answers."
    elif found[shown].distance_tie:
        note = "Fifth place is tied here, but both orders give the same answer."
    if tied := found["written"].distance_tie:
        rows = (f"{model.points.labels[row]} in row {row + 1}" for row in tied)
        note += f" On the ring: {', '.join(rows)}."
    return ring(listed(model, shown), query) | {
        "heading": "Read your notebook",
        "lines": lines,
        "note": note,
    }
