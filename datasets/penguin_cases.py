"""Corners of the penguin colony, each chosen to show one thing about measuring."""

from dataclasses import replace

import numpy as np

from datasets.penguins import BILL, DEPTH, EVERY, FLIPPER, MASS, SPECIES, colony, measured
from datasets.points import Points, Window
from datasets.worked import Case

FEATURES = FLIPPER, BILL, DEPTH, MASS


def _close_up(query: tuple[float, float], k: int, width: float, names: dict[int, str]) -> Case:
    """The colony, seen through a window around the test point that is `width` mm wide."""
    (x, y), across, up = query, width / 2, width * 3 / 8
    window = Window(x - across, x + across, y - up, y + up)
    named = tuple(names.get(row, "") for row in range(len(colony())))
    return Case(replace(colony(), window=window, names=named), query, k, (1, 1))


def _newcomer(row: int) -> tuple[tuple[float, ...], str]:
    """The four features and the species of a real penguin that is not in the colony."""
    X, y = measured(*FEATURES, count=EVERY)
    return tuple(X[row].tolist()), SPECIES[y[row]]


# A is nearest in a straight line. B, of another species, is nearest along the grid.
RIVALS = {54: "A", 27: "B"}
TWO_RULERS = _close_up((206, 49), 1, 16, RIVALS)

# Its two nearest neighbors are of its own species, and the next three are not.
_OUTVOTED, OUTVOTED_SPECIES = _newcomer(317)
OUTVOTED = _close_up((_OUTVOTED[0], _OUTVOTED[1]), 5, 12, {})

# On the plot it lies beside a penguin of another species, whose bill depth and mass are far off.
LOOKALIKE_FEATURES, LOOKALIKE_SPECIES = _newcomer(321)
LOOKALIKE = _close_up((LOOKALIKE_FEATURES[0], LOOKALIKE_FEATURES[1]), 1, 20, {})

# For regression. Species plays no part, so the one class is named for a color that none has.
MASSES = Points.of(
    measured(FLIPPER, MASS)[0],
    np.full(len(colony()), "Gray"),
    (FLIPPER, MASS),
    window=Window(175, 235, 2500, 6500),
)
