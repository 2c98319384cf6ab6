"""The boards of the course's three steps on measuring between penguins."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from datasets.penguin_cases import FEATURES, OUTVOTED, OUTVOTED_SPECIES, RIVALS, TWO_RULERS
from knn_core import Floats
from knn_lab.board import Addon, Board, Mark, Panel, Slider
from knn_lab.board.spec import METRIC, WEIGHTING
from knn_lab.lessons.distance.compute.rulers import direct_and_detour
from knn_lab.lessons.distance.compute.terms import COMPARED, Comparison, comparisons
from knn_lab.lessons.distance.ruler_boards import power_name
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.wording import weighting_name
from knn_lab.shell.palette import PURPLE
from knn_lab.shell.state import PageState

ON_THE_PLOT = 2  # features


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number < 14 else number % 10, "th")
    return f"{number}{ending}"


def nth_nearest(place: int) -> str:
    return "nearest" if place == 1 else f"{ordinal(place)} nearest"


def rival_distances(xs: Sequence[float], ys: Sequence[float], p: float) -> Floats:
    """(rivals, ys, xs): from each position to A and to B."""
    rivals = TWO_RULERS.points.X[list(RIVALS)]
    gaps = ((np.abs(np.subtract(xs, x)), np.abs(np.subtract(ys, y))) for x, y in rivals)
    return np.array([direct_and_detour(across, up, p)[0] for across, up in gaps]).round(9)


def ruler(page: PageState) -> Board:
    """Until the guess, it measures in a straight line only."""
    now, write = page["p"] if page.revealed else 2.0, page.table["p"].write
    powers = tuple(sorted({*map(float, METRIC.stops), now})) if page.revealed else (now,)
    x, y = page.scene.query
    names = [f"Distances with {power_name(p)}" for p in powers]
    data = {
        "setting": "p",
        "power": write(now),
        "powers": [write(p) for p in powers],
        "names": names if page.revealed else ["Distances in a straight line"],
        "rows": list(RIVALS),
        "exact": _rivals([x], [y], powers),
    }
    return Board(
        sliders=[replace(METRIC, text=power_name)] if page.revealed else [],
        snap=TWO_RULERS.snap,
        explained=["p"],
        table="none",
        addons=[
            Addon("rivals", data, _rivals_across, (powers,), spoils=False, follows_rules=False)
        ],
    )


def _rivals_across(grid: Lattice, powers: tuple[float, ...]) -> dict[str, Any]:
    return _rivals(grid.x.values, grid.y.values, powers)


def _rivals(xs: Sequence[float], ys: Sequence[float], powers: Sequence[float]) -> dict[str, Any]:
    distances = np.array([rival_distances(xs, ys, p) for p in powers])
    rivals = TWO_RULERS.points.X[list(RIVALS)].round(9).tolist()
    return {
        "across": [[f"{round(abs(at - x), 6):g}" for at in xs] for x, _ in rivals],
        "up": [[f"{round(abs(at - y), 6):g}" for at in ys] for _, y in rivals],
        "distances": distances.ravel(),
        "nearer": (distances < distances[:, ::-1]).ravel(),
    }


def near_votes(page: PageState) -> Board:
    """The test point stays put until the goal is met, since moving it would be no answer."""
    x, y = OUTVOTED.query
    pointer = (x - 1.6, y + 1.3), (np.nan, np.nan), (x, y + 1.1), (x, y + 0.4)
    name = Mark(pointer, f"yours: really a {OUTVOTED_SPECIES}", width=1.2)
    return Board(
        panels=[Panel(page.scene.model, marks=[name] if page.scene.query == (x, y) else [])],
        sliders=[replace(WEIGHTING, text=lambda w: weighting_name(w) if w else "Equal votes")],
        handle="free" if page["reveal"] else "fixed",
        table="none" if page["present"] else "closed",
        addons=[Addon("blocks", follows_rules=False)],
    )


def four_features(page: PageState) -> Board:
    count = len(FEATURES) if page.revealed else ON_THE_PLOT
    points, shown = page.scene.points, comparisons()
    sliders = [
        Slider("features", "Features in the sum", range(1, count + 1)),
        Slider("other", "Compare with", range(1, len(shown) + 1), _on_the_plot),
    ]
    data = {
        "features": [feature.partition(" (")[0] for feature in FEATURES],
        "count": page["features"] if page.revealed else count,
        "other": page["other"],
        "comparisons": [_written(each, count, len(points)) for each in shown],
        "color": PURPLE,
    }
    return Board(
        sliders=sliders if page.revealed else [],
        answers=False,
        legend=False,
        handle="fixed",
        table="none",
        addons=[Addon("terms", data, spoils=False)],
    )


def _on_the_plot(place: int) -> str:
    return (
        f"the {nth_nearest(place)} on the plot" if place <= COMPARED else "the nearest by all four"
    )


def _written(found: Comparison, count: int, colony: int) -> dict[str, Any]:
    def texts(values: Floats, decimals: int) -> list[str]:
        return [f"{value:z.{decimals}f}".replace("-", "−") for value in values[:count]]

    largest = max(np.abs(each.gaps).max() for each in comparisons())
    return {
        "row": found.row,
        "lines": [texts(each, 1) for each in (found.own, found.other, found.gaps)],
        "squares": texts(found.gaps**2, 2),
        "sides": (np.abs(found.gaps[:count]) / largest).round(3).tolist(),
        "distances": texts(found.distances, 2),
        "places": [
            f"That makes it the {nth_nearest(place)} of your {colony} penguins."
            for place in found.places[:count]
        ],
    }
