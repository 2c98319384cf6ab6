"""One prediction taken apart: every point in its place, and the source that put it there."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from knn_core import find_neighbors, measure, rank, vote
from knn_lab.scenes.model import Model

WIDEST = 40  # characters of code that fit across a phone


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


@dataclass(frozen=True)
class Excerpt:
    """A statement or expression of knn_core, found by how it starts, and what it does."""

    function: Callable[..., Any]
    start: str
    says: str

    @property
    def file(self) -> str:
        return self.function.__module__.replace(".", "/") + ".py"

    @cached_property
    def source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.function))

    @cached_property
    def code(self) -> str:
        """A call too wide for a phone is shown without its arguments."""
        nodes = ast.walk(ast.parse(self.source))
        texts = (ast.get_source_segment(self.source, node) or "" for node in nodes)
        found = min((text for text in texts if text.startswith(self.start)), key=len)
        return found if len(found) <= WIDEST else found.partition("(")[0] + "(...)"


STAGES = {
    "measure": (
        Excerpt(
            find_neighbors,
            "np.subtract(",
            "Subtract the test point from every training point to get the gaps.",
        ),
        Excerpt(measure, "np.sqrt(", "Square the gaps, add them, take the root: Pythagoras."),
    ),
    "sort": (
        Excerpt(rank, "order =", "List the points' row numbers, nearest first."),
        Excerpt(rank, "distances = _pick", "Put the distances in that same order."),
    ),
    "take": (
        Excerpt(rank, "rules.k + np", "Make room for k points, or more if the last place is tied."),
        Excerpt(rank, "rows[:, :", "Keep that many from the front of the sorted rows."),
    ),
    "vote": (
        Excerpt(vote, "class_of_row.astype(np.intp).take", "Look up each neighbor's class."),
        Excerpt(vote, "votes =", "Add up the votes of each class."),
        Excerpt(vote, "leading =", "The class with the most votes wins."),
    ),
}
