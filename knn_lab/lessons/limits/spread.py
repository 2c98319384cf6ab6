"""The board on which distances become alike: a dot for each point, at its distance."""

from typing import Any

import numpy as np

from datasets.points import Points, Window
from knn_core import Rules
from knn_lab.board import Addon, Board, Panel, Slider
from knn_lab.lessons.limits.compute.dimensions import DIMENSIONS, POINTS, spread
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model
from knn_lab.shell.palette import GOLD, GRAY, PURPLE
from knn_lab.shell.state import PageState

FEATURES = Slider("dims", "Features", DIMENSIONS, "{:,}".format)
MOST_BARS = 50
NAMES = "Nearest", "Farthest"

_EMPTY = Points.of(
    [],
    [],
    ("distance from your penguin, as a % of the farthest", ""),
    window=Window(0, 104, -15, POINTS + 205),
)


def spread_board(page: PageState) -> Board:
    """Every stop of the slider is sent at once, so that the dots move under the hand."""
    counts = DIMENSIONS if page.revealed else DIMENSIONS[:1]
    data = {
        "stop": str(page["dims"]),
        "dot": GRAY,
        "colors": (PURPLE, GOLD),
        "names": NAMES,
        "lanes": (POINTS + 130, POINTS + 40),
    }
    return Board(
        # Height only keeps the dots apart, so it has no unit and gets no ticks.
        panels=[Panel(Model(_EMPTY, Rules()), units=(1, 0))],
        sliders=[FEATURES] if page.revealed else [],
        answers=False,
        handle="none",
        legend=False,
        table="none",
        addons=[Addon("spread", data, _spreads, (counts,), spoils=False)],
    )


def _spreads(_: Lattice, counts: tuple[int, ...]) -> dict[str, Any]:
    return {"spreads": [_written(count) for count in counts]}


def _written(count: int) -> dict[str, Any]:
    found = spread(count)
    shown = f"the first {MOST_BARS} of {count:,}" if count > MOST_BARS else f"all {count}"
    shown = "both" if count == 2 else shown
    percents = 100 * found.distances / found.distances.max()
    return {
        "stop": str(count),
        "caption": f"Each bar is one feature's squared gap ({shown} features).",
        "ratio": f"{found.nearest_over_farthest:.0%}",
        "percents": np.append(percents[list(found.ends)], percents).round(1).tolist(),
        "ends": [
            {
                "label": f"{name}: {found.distances[row]:.3g} away",
                # A squared gap is at most 1, which is the height of a strip.
                "bars": np.rint(100 * terms[:MOST_BARS]).tolist(),
                "mean": round(100 * terms.mean()),
                "average": f"average squared gap {terms.mean():.2f}",
            }
            for name, row, terms in zip(NAMES, found.ends, found.terms, strict=True)
        ],
    }
