"""Where ties are, and how much their outcome owes to row order, chance and the tool."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Literal

import numpy as np
lazy from sklearn.neighbors import KNeighborsClassifier

from datasets.points import Points
from datasets.worked import Case
from knn_core import Explanation, Round
from knn_lab.lessons.compute.sheet import Query
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import MAX_SEED, Scene

Kind = Literal["distance", "vote"]

SHUFFLES_TRIED = 60


@dataclass(frozen=True)
class Tool:
    """What a library does by default, and the rules of ours that come closest."""

    name: str
    last_place: str
    tied_vote: str
    distance_ties: str
    vote_ties: str

    def mirror(self, model: Model) -> Model:
        return model.with_rules(distance_ties=self.distance_ties, vote_ties=self.vote_ties)


TOOLS = {
    "sklearn": Tool(
        "scikit-learn",
        "Exactly k vote; row order and the search algorithm decide which",
        "The label that sorts first",
        "first",
        "first-label",
    ),
    "r": Tool(
        "R class::knn",
        "All exact ties vote; whether a near tie does depends on row order",
        "A random one of the tied classes",
        "all",
        "random",
    ),
    "weka": Tool(
        "Weka IBk",
        "All vote, but by default it rescales the features first, which can undo the tie",
        "The class declared first",
        "all",
        "first-label",
    ),
    "matlab": Tool(
        "MATLAB fitcknn",
        "Exactly k vote; all of them with IncludeTies",
        "The first class in its list; nearest or random with BreakTies",
        "first",
        "first-label",
    ),
}


def next_tie(model: Model, snap: tuple[float, float], query: Query, kind: Kind) -> Query | None:
    """The next spot on the grid with such a tie, in reading order from the bottom, going round.

    A distance tie counts only if it could change the verdict. Spots on a training point are left
    out, since a distance of zero is another topic.
    """
    spots = [spot for spot in _tied_spots(model, snap, kind) if spot != query]
    later = (spot for spot in spots if spot[::-1] > query[::-1])
    return next(later, spots[0] if spots else None)


@shared_cache(64)
def _tied_spots(model: Model, snap: tuple[float, float], kind: Kind) -> tuple[Query, ...]:
    grid = lattice_over(model.points.window, snap).positions
    found = model.each_k(grid, [model.rules.k])
    tied = found.distance_tie if kind == "distance" else found.vote_tie
    taken = model.points.X.tolist()
    return tuple((x, y) for x, y in grid[tied[0]].tolist() if [x, y] not in taken)


def _with_rows(model: Model, rows: Sequence[int]) -> Model:
    points, order = model.points, list(rows)
    return replace(model, points=replace(points, X=points.X[order], y=points.y[order], names=()))


def shuffled(model: Model, order: int) -> Model:
    """The same points in another order. Order 0 is the one they came in."""
    rows = np.random.RandomState(order).permutation(len(model.points))
    return _with_rows(model, rows.tolist()) if order else model


def reversed_rows(model: Model) -> Model:
    return _with_rows(model, range(len(model.points))[::-1])


def flipping_order(model: Model, query: Query, order: int) -> int:
    """The next shuffle that changes the first-row rule's answer; if none does, just the next."""
    first_row = model.with_rules(distance_ties="first")
    now = shuffled(first_row, order).explain(query)
    orders = [(order + 1 + i) % MAX_SEED for i in range(SHUFFLES_TRIED)]
    flips = (
        each
        for each in (orders if now.distance_tie_matters else ())
        if shuffled(first_row, each).explain(query).prediction != now.prediction
    )
    return next(flips, orders[0])


def draw_odds(model: Model, query: Query) -> dict[str, float]:
    """Each class's chance if lots are drawn for the last places: every draw is played out."""
    found = model.with_rules(distance_ties="first").explain(query)
    sure = [row for row in found.neighbors.tolist() if row not in found.distance_tie]
    draws = list(combinations(found.distance_tie, model.rules.k - len(sure)))
    wins = Counter(_with_rows(model, [*sure, *drawn]).explain(query).prediction for drawn in draws)
    return {label: wins[label] / len(draws) for label in model.points.classes}


def rounds(model: Model, query: Query, played: int) -> tuple[tuple[Round, ...], Explanation]:
    """The first rounds of the cascade, and the neighbors that are still voting after them."""
    found = model.with_rules(vote_ties="weighted").explain(query)
    steps = found.steps[:played]
    k = steps[-1].k
    return steps, found if k == model.rules.k else model.with_rules(k=k).explain(query)


def sklearn_answer(case: Case, query: Query, weights: str = "uniform") -> str:
    """What scikit-learn's KNeighborsClassifier really predicts."""
    fitted, on_grid = _sklearn_run(case, weights)
    return on_grid.get(query) or str(fitted.predict([query])[0])


@shared_cache(16)
def _sklearn_run(case: Case, weights: str) -> tuple[Any, dict[Query, str]]:
    """A call costs a millisecond however many queries it has, so the grid is asked at once."""
    fitted = KNeighborsClassifier(case.k, weights=weights).fit(case.points.X, case.points.labels)
    grid = lattice_over(case.points.window, case.snap).positions
    answers = zip(grid.tolist(), fitted.predict(grid).tolist(), strict=True)
    return fitted, {(x, y): label for (x, y), label in answers}


@shared_cache(2)
def mixed_points(classes: int) -> Points:
    """Overlapping clouds of three classes; for two, the last two are merged."""
    points = Scene(noise=30).points
    return replace(points, y=np.minimum(points.y, classes - 1), classes=points.classes[:classes])


@shared_cache(8)
def tied_share(model: Model, ks: tuple[int, ...]) -> tuple[float, ...]:
    """For each k, the part of the window where the vote ties."""
    plane = lattice_over(model.points.window).positions
    return tuple(model.each_k(plane, ks).vote_tie.mean(axis=1).tolist())
