"""The arithmetic of one prediction, written out for any position of the test point."""

from itertools import groupby

from knn_lab.lessons.arithmetic_words import class_sums, short, verdict
from knn_lab.lessons.compute.sheet import Line, Query, Sheet, Words
from knn_lab.lessons.compute.working import Place, lineup
from knn_lab.scenes.model import Model

ORDINALS = ("1st", "2nd", "3rd", "4th")
MAX_STORED_LINES = 6


def _named(model: Model, row: int) -> Words:
    return [int(model.points.y[row]), model.points.names[row]]


def _minus(a: float, b: float) -> str:
    return f"({short(a)} − {short(b, 6)})²" if b >= 0 else f"({short(a)} + {short(-b, 6)})²"


def measuring(model: Model, query: Query, picked: str) -> Sheet:
    points, (x, y) = model.points, query
    places = sorted(lineup(model, query))
    row = points.names.index(picked.upper())
    gaps = (points.X[row] - query).tolist()
    across, up = (short(abs(gap), 6) for gap in gaps)
    way = f"{across} across and {up} {'down' if gaps[1] < 0 else 'up'}"
    return {
        "heading": f"Distance to the test point ({short(x, 6)}, {short(y, 6)})",
        "lines": [
            {
                "head": _named(model, each.row),
                "work": [f"√({_minus(own_x, x)} + {_minus(own_y, y)})"],
                "result": [f"= {short(each.distance)}"],
                "value": points.names[each.row].lower(),
            }
            for each, (own_x, own_y) in zip(places, points.X.tolist(), strict=True)
        ],
        "note": f"{points.names[row]} is {way}, so Pythagoras gives "
        f"√({across}² + {up}²) = {short(places[row].distance)}.",
        "spokes": [{"row": each.row, "text": short(each.distance)} for each in places],
        "legs": (row, across, up),
    }


def _ranked(model: Model, places: list[Place]) -> list[Line]:
    return [
        {
            "head": [f"{ORDINALS[each.place - 1]} ", *_named(model, each.row)],
            "bar": round(each.distance / places[-1].distance, 3),
            "result": [short(each.distance)],
        }
        for each in places
    ]


def sorting(model: Model, query: Query) -> Sheet:
    places = lineup(model, query)
    ties = groupby((each for each in places if each.tied), lambda each: each.place)
    names = (" and ".join(model.points.names[each.row] for each in tied) for _, tied in ties)
    return {
        "heading": "Nearest first",
        "lines": _ranked(model, places),
        "note": " ".join(f"{tied} are equally far." for tied in names),
        "spokes": [{"row": each.row, "text": ORDINALS[each.place - 1]} for each in places],
    }


def taking(model: Model, query: Query) -> Sheet:
    places, found = lineup(model, query), model.explain(query)
    voters = found.neighbors.tolist()
    lines = _ranked(model, places)
    for line, each in zip(lines, places, strict=True):
        if each.row not in voters:
            line["look"] = "out"
        line["result"] = ["votes" if each.row in voters else "out"]
    tied = " and ".join(model.points.names[row] for row in found.distance_tie)
    return {
        "heading": f"Take the first {model.rules.k}",
        "lines": lines,
        "note": tied and f"{tied} tie for the last place, so the earlier row gets it.",
        "spokes": [{"row": row} for row in voters],
        "ring": float(found.distances[-1]),
    }


def voting(model: Model, query: Query) -> Sheet:
    found, weighted = model.explain(query), model.rules.weight_power > 0
    note = ""
    if weighted and found.distances[0] == 0:
        note = "The test point is right on a training point, which takes the whole vote."
    return {
        "heading": "Nearer neighbors count for more" if weighted else "One neighbor, one vote",
        "lines": class_sums(model, found),
        "note": note,
    }


def estimating(model: Model, query: Query) -> Sheet:
    found, k = model.explain(query), model.rules.k
    nearest = [each for each in lineup(model, query) if each.place == 1]
    kinds = sorted({str(model.points.labels[each.row]) for each in nearest})
    if len(kinds) > 1:
        note = "A dog and a horse are equally near, and the votes decide."
    elif found.vote_tie:
        note = f"The nearest is a {kinds[0].lower()}, but the vote is level."
    elif found.prediction == kinds[0]:
        note = f"The nearest is a {kinds[0].lower()}, and here the vote agrees with it."
    else:
        note = f"The nearest is a {kinds[0].lower()}. It has one vote, and is outvoted."
    return {
        "heading": "P(class) ≈ its votes ÷ k",
        "lines": [
            {
                "head": ["P(", *verdict(model, label), ")"],
                "work": [f"≈ {found.tally.get(label, 0):g} ÷ {k}"],
                # Halves round up, as in the board's bars.
                "result": [f"= {found.shares.get(label, 0) + 1e-9:.0%}"],
            }
            for label in model.points.classes
        ],
        "note": note,
        "spokes": [{"row": each.row, "text": "nearest", "dashed": True} for each in nearest],
    }


def stored(model: Model) -> Sheet:
    """The newest rows of the table that is the whole model."""
    points, count = model.points, len(model.points)
    shown = range(count if count <= MAX_STORED_LINES else MAX_STORED_LINES - 1)
    first = count - len(shown)
    lines: list[Line] = [{"head": ["⋮"], "look": "out"}] if first else []
    for row in range(first, count):
        x, y = points.X[row].tolist()
        lines.append(
            {
                "head": [f"Row {row + 1}"],
                "work": [f"({short(x)}, {short(y)})"],
                "result": verdict(model, str(points.labels[row])),
            }
        )
    return {
        "heading": f"The whole model: {count:,} stored row{'s' * (count != 1)}",
        "lines": lines,
    }
