"""Features in different units."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from knn_core import Explanation, Floats, Rules, explain
from knn_lab.quiz.questions.kinds.grid import figure, listed, one_of
from knn_lab.quiz.questions.question import Question, Table, Working
from knn_lab.quiz.questions.tasks import Choice

ROWS = ("A", "B", "C", "D")


class Feature(NamedTuple):
    """Its values are `low` and the ten steps above it."""

    name: str
    low: float
    step: float


# In each trio one feature's spread dwarfs the others'. It need not have the largest values.
_TRIOS = (
    (Feature("Income ($)", 20000, 8000), Feature("Age (years)", 20, 5), Feature("Pets", 0, 1)),
    (Feature("Area (m²)", 40, 30), Feature("Year built", 2010, 1), Feature("Rooms", 1, 1)),
    (Feature("Mass (g)", 3000, 250), Feature("Flipper (mm)", 180, 4), Feature("Bill (cm)", 3, 0.2)),
    (Feature("Sun (min)", 0, 60), Feature("Pressure (hPa)", 1005, 1), Feature("Wind (m/s)", 0, 1)),
    (Feature("Power (hp)", 80, 30), Feature("Model year", 2012, 1), Feature("Length (m)", 4, 0.1)),
)
_PAIRS = (
    (Feature("Age (years)", 20, 5), Feature("Income ($)", 20000, 10000)),
    (Feature("Rooms", 1, 1), Feature("Area (m²)", 50, 50)),
    (Feature("Flipper (mm)", 180, 5), Feature("Mass (g)", 3000, 200)),
)


def dominant(rng: RandomState) -> Question:
    trio = one_of(rng, _TRIOS)
    features = [trio[i] for i in rng.permutation(3)]
    while True:
        rows = _draw(rng, features)
        order = _ranked(rows).neighbors.tolist()
        alone = [_ranked(rows[:, [i]]) for i in range(3)]
        deciders = [
            i
            for i, found in enumerate(alone)
            if found.neighbors.tolist() == order and np.diff(found.distances).min() > 1e-9
        ]
        squares = ((rows[:-1] - rows[-1]) ** 2).sum(axis=0)
        if len(deciders) == 1 and squares[deciders[0]] > 0.98 * squares.sum():
            break
    [loud] = deciders
    gaps = [f"{found.distances.max():,.6g}" for found in alone]

    def mistake(i: int) -> str:
        if i == loud:
            return ""
        if i == rows.mean(axis=0).argmax():
            return f"Its values are the largest, but distance uses gaps: {gaps[i]} at most."
        return f"It may matter in life, but its gaps are {gaps[i]} at most, which barely counts."

    others = listed(f"{gaps[i]} in {features[i].name}" for i in range(3) if i != loud)
    options = [(feature.name, mistake(i)) for i, feature in enumerate(features)]
    options.append(("All alike", "Features count alike only when their spreads are alike."))
    return Question(
        "Nothing is scaled. Which feature decides who the test point's neighbors are?",
        Choice.shuffled(rng, options),
        Working(
            "Distance depends on the gaps to the test point, not on how big the values are. "
            f"The gaps reach {gaps[loud]} in {features[loud].name}, but only {others}. So "
            f"{features[loud].name} makes up "
            f"{np.floor(1000 * squares[loud] / squares.sum()) / 10:g}% of the squared distances."
        ),
        table=_table(features, rows),
    )


def rescale(rng: RandomState) -> Question:
    features = one_of(rng, _PAIRS)
    low, span = np.array([(each.low, 10 * each.step) for each in features]).T
    while True:
        rows = _draw(rng, features)
        scaled = (rows - low) / span
        raw, found = _ranked(rows), _ranked(scaled)
        gaps = np.diff(found.distances)[0], np.diff(raw.distances)[0] / span.max()
        if raw.neighbors[0] != found.neighbors[0] and min(gaps) > 0.09:
            break
    distances = dict(zip(found.neighbors.tolist(), map(figure, found.distances), strict=True))

    def mistake(row: int) -> str:
        if row == found.neighbors[0]:
            return ""
        if row == raw.neighbors[0]:
            return f"That row is nearest before scaling, when {features[1].name} drowns the other."
        return f"After scaling, that row is {distances[row]} away, and another is nearer."

    ranges = listed(f"{f.name} runs from {f.low:,g} to {f.low + 10 * f.step:,g}" for f in features)
    across, up = map(figure, np.abs(scaled[found.neighbors[0]] - scaled[-1]))
    return Question(
        f"{ranges}. After min-max scaling, which of these rows is nearest to the test point?",
        Choice(tuple(f"Row {name}" for name in ROWS), tuple(map(mistake, range(len(ROWS))))),
        Working(
            f"Divide each gap by its feature's range. For {ROWS[found.neighbors[0]]} that gives "
            f"{across} and {up}. The distances are "
            f"{listed(f'{ROWS[row]} {distance}' for row, distance in distances.items())}."
        ),
        table=_table(features, rows),
    )


def _draw(rng: RandomState, features: Sequence[Feature]) -> Floats:
    """(rows + 1, features): the test point comes last."""
    columns = [f.low + f.step * rng.permutation(11)[: len(ROWS) + 1] for f in features]
    return np.column_stack(columns).round(6)


def _ranked(rows: Floats) -> Explanation:
    return explain(rows[:-1], ROWS, rows[-1], Rules(k=len(ROWS)))


def _table(features: Sequence[Feature], rows: Floats) -> Table:
    lines = [
        (name, *(f"{value:,g}" if value >= 3000 else f"{value:g}" for value in row))  # not years
        for name, row in zip((*ROWS, "Test point"), rows, strict=True)
    ]
    return (("Row", *(feature.name for feature in features)), *lines)
