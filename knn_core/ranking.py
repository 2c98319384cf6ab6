"""Step 2: line the points up, nearest first, and notice which are equally far."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Floats, Ints
from knn_core.chance import draw
from knn_core.measuring import RELATIVE_ROUNDING, rounding
from knn_core.rules import Rules


@dataclass(frozen=True, eq=False)
class Neighbors:
    """The nearest points of some queries: k places, and more where a tie for k-th runs on."""

    rules: Rules
    at: Ints  # (queries,): their numbers among all the queries that were asked
    queries: Floats  # (queries, features)
    rows: Ints  # (queries, places): the row of X in each place, counting places from 0
    distances: Floats  # (queries, places)
    first: Ints  # (queries, places): the first place that is this far; its own if untied
    last: Ints  # (queries, places): the last one

    def only(self, some: Bools | Ints | slice) -> Self:
        names = "at", "queries", "rows", "distances", "first", "last"
        return replace(self, **{name: getattr(self, name)[some] for name in names})

    def with_rules(self, **changes: Any) -> Self:
        return replace(self, rules=replace(self.rules, **changes))

    def splits_a_tie(self, ks: Ints) -> Bools:
        """(ks, queries): whether the k-th place is as far as the next one."""
        return (self.last[:, ks - 1] >= ks).T

    @property
    def places(self) -> Ints:
        """Step 3, take k: a point votes if its place in these (queries or 1, places) is below k."""
        if self.rules.distance_ties == "all":
            return self.first  # as in a race, those who tie share the better place
        return np.arange(self.rows.shape[1])[None, :]

    @cached_property
    def touching(self) -> Bools:
        """(queries,): whether the nearest point is at distance zero."""
        return self.distances[:, 0] <= rounding(self.queries, self.rules.p)

    @cached_property
    def weights(self) -> Floats:
        """(queries, places): 1 / distance ** weight_power, as a multiple of the nearest's vote."""
        if self.rules.weight_power == 0:
            return np.ones(self.rows.shape)
        with np.errstate(divide="ignore", invalid="ignore"):
            weights = (self.distances[:, :1] / self.distances) ** self.rules.weight_power
        # 1/0 outweighs everything, so points right on the test point share the whole vote.
        weights[self.touching] = self.first[self.touching] == 0
        return weights

    @cached_property
    def slack(self) -> Floats:
        """(queries,): the fraction by which rounding can part two equal vote totals."""
        power, nearest = (
            self.rules.weight_power,
            np.where(self.touching, np.inf, self.distances[:, 0]),
        )
        blur = RELATIVE_ROUNDING + rounding(self.queries, self.rules.p) / nearest
        return np.minimum(max(power, 1) * blur, 1e-4) * (power > 0)


def rank(distances: Floats, queries: Floats, rules: Rules, rows: Ints | None = None) -> Neighbors:
    """Sort (queries, points) distances. `rows` names the points if they are not all of X."""
    order = np.argsort(distances)
    distances = _pick(distances, order)
    rows = order if rows is None else _pick(rows, order)

    # Is each point as far as the one before it, give or take rounding?
    limit = distances[:, :-1] * (1 + RELATIVE_ROUNDING) + rounding(queries, rules.p)[:, None]
    level = distances[:, 1:] <= limit

    # Keep k places, and everyone who ties for the last of them.
    running = level[level[:, rules.k - 1 : rules.k].any(axis=1), rules.k - 1 :]
    width = rules.k + np.logical_and.accumulate(running, axis=1).sum(axis=1).max(initial=0)
    rows, distances, level = rows[:, :width], distances[:, :width], level[:, : width - 1]

    first = last = np.broadcast_to(np.arange(width), rows.shape)
    if (tied := level.any(axis=1)).any():
        first, last = first.copy(), last.copy()
        first[tied], last[tied] = _runs(level[tied])
        distances[tied] = _pick(distances[tied], first[tied])
        turn = rows[tied]  # among equals the earliest row goes first, or the lowest draw
        if rules.distance_ties == "random":
            turn = draw(rules.seed, queries[tied], turn)
        rows[tied] = _pick(rows[tied], np.argsort((first[tied] << 32) + turn, kind="stable"))
    return Neighbors(rules, np.arange(len(rows)), queries, rows, distances, first, last)


def _runs(level: Bools) -> tuple[Ints, Ints]:
    """The first and the last place of the run of equal distances that each place is in."""
    opens = np.insert(~level, 0, True, axis=1)
    sizes, first = np.diff(np.flatnonzero(opens), append=opens.size), np.nonzero(opens)[1]
    last = first + sizes - 1
    return first.repeat(sizes).reshape(opens.shape), last.repeat(sizes).reshape(opens.shape)


def _pick(table: NDArray[Any], columns: Ints) -> NDArray[Any]:
    """`np.take_along_axis`, faster."""
    return np.asarray(table.take(columns + np.arange(0, table.size, table.shape[1])[:, None]))
