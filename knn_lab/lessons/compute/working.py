"""One prediction taken apart: every training point in its place."""

from typing import NamedTuple

from knn_core import find_neighbors
from knn_lab.scenes.model import Model


class Place(NamedTuple):
    row: int
    distance: float
    place: int  # from 1; points that tie share the better place
    tied: bool


def lineup(model: Model, query: tuple[float, float]) -> list[Place]:
    """Every training point, nearest first."""
    everyone = model.with_rules(k=len(model.points)).rules
    [ranking] = find_neighbors(model.X, model.scaled([query]), everyone)
    columns = ranking.rows, ranking.distances, ranking.first + 1, ranking.first != ranking.last
    return [Place(*each) for each in zip(*(column[0].tolist() for column in columns), strict=True)]
