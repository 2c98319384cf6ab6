"""The penguins that the course follows from its second stop to its last."""

from functools import cache

import numpy as np

from datasets.builtin import REAL
from datasets.points import Points, Window
from knn_core import Floats, Ints

FLIPPER, BILL = "flipper length (mm)", "bill length (mm)"
DEPTH, MASS = "bill depth (mm)", "body mass (g)"
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
EVERY = 342  # the penguins that were measured

# With flipper length across, a millimeter is as long on one axis as on the other.
_WINDOWS = {FLIPPER: Window(170, 234, 22, 70), MASS: Window(2500, 6500, 22, 70)}


@cache
def measured(*features: str, count: int = 60) -> tuple[Floats, Ints]:
    """(count, features), and each one's position in SPECIES. The rows are evenly spaced."""
    table = REAL["penguins"].table.dropna(subset=[FLIPPER])
    rows = table.iloc[np.arange(count) * len(table) // count]
    return rows[list(features)].to_numpy(float), np.array([*map(SPECIES.index, rows["species"])])


@cache
def colony(count: int = 60, across: str = FLIPPER) -> Points:
    """Bill length up the board, against flipper length or body mass."""
    X, y = measured(across, BILL, count=count)
    return Points(X, y, SPECIES, (across, BILL), _WINDOWS[across])
