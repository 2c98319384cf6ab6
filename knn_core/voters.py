"""Only the k points that vote, for callers who never ask who else tied for k-th place.

On coarse data thousands may tie. Where the first row wins such a tie, they need not be found.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.measure import measure
from knn_core.rank import Ranking, rank
from knn_core.repeats import first_copies
from knn_core.rules import Rules
from knn_core.search import rankings
from knn_core.shortlist import blocks

FEW_QUERIES = 8


def voters(
    X: Floats, queries: Floats, rules: Rules, outputs: int
) -> Iterator[tuple[Ints, Ranking]]:
    """As `rankings` only to vote, but that the ties in a ranking may be incomplete."""
    if rules.distance_ties != "first" or len(X) * len(queries) < 1e4:
        yield from rankings(X, queries, rules, outputs=outputs, only_to_vote=True)
        return
    kept = first_copies(X, rules.k)  # a later copy never gets to vote
    points = X if kept is None else X[kept]
    if len(queries) > FEW_QUERIES and (scale := _to_whole_numbers(points, queries, rules)):
        found = _untied(points, queries, rules, outputs, scale)
    else:
        found = rankings(points, queries, rules, outputs=outputs, only_to_vote=True)
    for at, ranking in found:
        yield at, ranking if kept is None else replace(ranking, rows=kept[ranking.rows])


def _untied(
    X: Floats, queries: Floats, rules: Rules, outputs: int, scale: int
) -> Iterator[tuple[Ints, Ranking]]:
    """Between whole numbers, distance ** p is whole too.

    One more feature adds less than 1 to it, and more for a later row. That breaks every tie as
    the rule would, and changes no other order.
    """

    def widened(table: Floats, feature: Floats | float) -> Floats:
        wide = np.empty((len(table), table.shape[1] + 1))
        wide[:, :-1], wide[:, -1] = table if scale == 1 else np.rint(table * scale), feature
        return wide

    lateness = ((np.arange(len(X)) + 0.5) / len(X)) ** (1 / rules.p)
    points, asked = widened(X, lateness), widened(queries, 0)
    for at, ranking in rankings(points, asked, rules, outputs=outputs, only_to_vote=True):
        if rules.order_is_enough:
            yield at, replace(ranking, queries=queries[at])
        else:
            distances = np.floor(ranking.distances**rules.p) ** (1 / rules.p) / scale
            yield at, rank(distances, queries[at], rules, ranking.rows)


def _to_whole_numbers(X: Floats, queries: Floats, rules: Rules) -> int | None:
    """1 or 10, if that makes every value whole, and ties are common enough for it to pay."""

    def whole(table: Floats, scale: int) -> bool:
        parts = (table[part] for part in blocks(len(table), 4 * table.shape[1]))
        return all(((np.rint(t) if scale == 1 else t.round(1)) == t).all() for t in parts)

    scale = next((s for s in (1, 10) if whole(X[:8], s) and whole(queries[:8], s)), None)
    if scale is None or rules.p not in (1, 2):
        return None
    sample = measure((X[:: len(X) // 256 + 1] - queries[0]).T, rules.p) * scale
    if len(np.unique(np.rint(sample**rules.p))) > min(180, 16 * rules.k):
        return None
    # One row's lateness must stay far above the rounding of any distance.
    largest = scale * max(X.max(), -X.min(), queries.max(), -queries.min(), 1)
    if len(X) * X.shape[1] * (2 * largest) ** rules.p > 1e11:
        return None
    return scale if whole(X, scale) and whole(queries, scale) else None
