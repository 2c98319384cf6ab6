"""Step 2: line the points up, nearest first, and notice which are equally far."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Floats, Ints
from knn_core.chance import draw
from knn_core.measure import RELATIVE_ROUNDING, rounding
from knn_core.rules import Rules


@dataclass(frozen=True)
class Ranking:
    """The nearest points of some queries. Places count from 0.

    It holds k places, and more where a tie for k-th place runs on.
    """

    queries: Floats  # (queries, features)
    rows: Ints  # (queries, places): the row of X in each place
    distances: Floats  # (queries, places)
    first: Ints  # (queries, places): the first place that is this far; its own if untied
    last: Ints  # (queries, places): the last one
    tied: Bools  # (queries,): whether any two places are equally far

    def only(self, queries: Bools | Ints) -> Self:
        return type(self)(*(getattr(self, field.name)[queries] for field in fields(self)))

    def splits_a_tie(self, ks: Ints) -> Bools:
        """(queries, ks): whether the k-th place is as far as the next one."""
        return self.last[:, ks - 1] >= ks

    def places(self, rules: Rules) -> Ints:
        """Step 3, take k: a point votes if its place here is below k."""
        if rules.distance_ties == "all" and self.tied.any():
            return self.first  # as in a race, those who tie share the better place
        return np.arange(self.rows.shape[1])[None, :]


def rank(distances: Floats, queries: Floats, rules: Rules, rows: Ints | None = None) -> Ranking:
    """Sort (queries, points) distances. `rows` names the points if they are not all of X."""
    order = _argsort(distances)
    distances = _pick(distances, order)
    rows = order if rows is None else _pick(rows, order)

    # Is each point as far as the one before it, give or take rounding?
    limit = distances[:, :-1] * (1 + RELATIVE_ROUNDING) + rounding(queries, rules.p)
    level = distances[:, 1:] <= limit

    # Keep k places, and everyone who ties for the last of them.
    width = rules.k
    if width < distances.shape[1]:
        running = level[level[:, width - 1], width - 1 :]
        width += int(np.logical_and.accumulate(running, axis=1).sum(axis=1).max(initial=0))
    rows, distances, level = rows[:, :width], distances[:, :width], level[:, : width - 1]

    first = last = np.broadcast_to(np.arange(width), rows.shape)
    tied = np.asarray(level.any(axis=1))
    if tied.any():
        first, last = first.copy(), last.copy()
        first[tied], last[tied] = _runs(level[tied])
        distances[tied] = _pick(distances[tied], first[tied])
        # Among equals the earliest row goes first, or the lowest draw.
        turn = rows[tied]
        if rules.distance_ties == "random":
            turn = draw(rules.seed, queries[tied], turn)
        rows[tied] = _pick(rows[tied], np.argsort((first[tied] << 32) + turn, kind="stable"))
    return Ranking(queries, rows, distances, first, last, tied)


def _runs(level: Bools) -> tuple[Ints, Ints]:
    """The first and the last place of the run of equal distances that each place is in."""
    opens = np.ones((len(level), level.shape[1] + 1), dtype=bool)
    opens[:, 1:] = ~level
    starts = np.flatnonzero(opens)
    sizes = np.diff(starts, append=opens.size)
    first = np.nonzero(opens)[1]
    return (
        np.repeat(first, sizes).reshape(opens.shape),
        np.repeat(first + sizes - 1, sizes).reshape(opens.shape),
    )


def _argsort(distances: Floats) -> Ints:
    """`np.argsort` at twice the speed, exact up to RELATIVE_ROUNDING.

    Positive floats sort as their bits do. With the column number written over the last 12 bits
    at most, a plain sort carries it along.
    """
    count = distances.shape[1]
    if count > 2**12:
        return np.argsort(distances)
    mask = (1 << (count - 1).bit_length()) - 1
    keys = distances.view(np.int64) & ~mask
    keys |= np.arange(count)
    keys.sort()
    keys &= mask
    return np.asarray(keys)


def _pick(table: NDArray[Any], columns: Ints) -> NDArray[Any]:
    """`np.take_along_axis`, faster."""
    return np.asarray(table.take(columns + np.arange(0, table.size, table.shape[1])[:, None]))
