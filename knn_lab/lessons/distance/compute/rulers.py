"""Distances between two points, weights on features and votes, and codes for categories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from datasets.distance import COMMUTERS, NEWCOMER
from knn_core import Explanation, Floats, Rules, explain, measure
from knn_lab.lessons.compute.scikit import scikit_model
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import Model
from knn_lab.scoring.scores import scores

COMMUTER_RULES = Rules(k=3)


def direct_and_detour(across: ArrayLike, up: ArrayLike, p: float) -> tuple[Floats, Floats]:
    """(up, across): the distance for each pair of gaps, and that by way of the corner."""
    gaps = np.stack(np.meshgrid(across, up)).astype(float)
    legs = (measure(gaps * np.reshape(only, (2, 1, 1)), p) for only in np.eye(2))
    return measure(gaps, p), next(legs) + next(legs)


def unit_ball(p: float) -> Floats:
    """(corners, 2): points at distance 1 from the origin, closest together at any sharp tips."""
    angles = np.linspace(0, 2 * np.pi, 160, endpoint=False)
    rays = np.array([np.cos(angles), np.sin(angles)])
    rays = np.sign(rays) * np.abs(rays) ** max(1, 2 / p)
    return np.asarray((rays / measure(rays, p)).T)


def takeover(model: Model, query: tuple[float, float], powers: Sequence[float]) -> float | None:
    """The first of the weight powers at which the nearest neighbor's class wins."""
    nearest = model.points.labels[model.explain(query).neighbors[0]]
    winners = (model.with_rules(weight_power=power).explain(query).prediction for power in powers)
    return next((power for power, won in zip(powers, winners, strict=True) if won == nearest), None)


def left_out_accuracy(model: Model, weights: tuple[float, float]) -> float | None:
    """With each feature's gap multiplied by its weight."""
    return scores(replace(model, stretch=weights)).leave_one_out


@shared_cache(32)
def scikit_accuracies(model: Model) -> list[float]:
    """On the training points, and then by leave-one-out if there are points enough for that."""
    labels = model.points.labels
    fitted = scikit_model(model.rules).fit(model.X, labels)
    asked = [model.X, None] if model.rules.k < len(labels) else [model.X]
    return [float(np.mean(fitted.predict(queries) == labels)) for queries in asked]


def conflicting_spots(model: Model) -> Floats:
    """(spots, 2): where training points coincide but their labels differ."""
    labeled = np.unique(np.column_stack([model.points.X, model.points.y]), axis=0)
    spots, labels = np.unique(labeled[:, :2], axis=0, return_counts=True)
    return spots[labels > 1]


@dataclass(frozen=True, eq=False)
class Coded:
    codes: dict[str, tuple[int, ...]]
    gaps: dict[str, float]  # from the newcomer's commute to each, in the codes alone
    distances: Floats  # of every commuter
    found: Explanation


def coded(order: Sequence[str], years: float, one_hot: bool) -> Coded:
    """Classify the newcomer, with the commutes in `order` as 0, 1, 2 or as a column each."""
    table = np.eye(len(order), dtype=int) if one_hot else np.arange(len(order))[:, None]
    codes = {name: tuple(row) for name, row in zip(order, table.tolist(), strict=True)}
    X = np.array([(*codes[commute], stay) for commute, stay, _ in COMMUTERS])
    query = np.array([*codes[NEWCOMER], years])
    found = explain(X, [plan for *_, plan in COMMUTERS], query, COMMUTER_RULES)
    apart = measure((table - codes[NEWCOMER]).T, COMMUTER_RULES.p).tolist()
    gaps = dict(zip(order, apart, strict=True))
    return Coded(codes, gaps, measure((X - query).T, COMMUTER_RULES.p), found)
