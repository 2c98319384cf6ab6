"""Rankings for any amount of data, a block of queries at a time so that memory stays small.

On big data a quicker search shortlists the likely neighbors. They are then measured and ranked
like any others, unless nothing could come of it, so the shortcut never changes an answer.
"""

from collections.abc import Iterator

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.measure import RELATIVE_ROUNDING, measure, rounding
from knn_core.rank import Ranking, rank
from knn_core.rules import Rules
from knn_core.shortlist import FEW_FEATURES, blocks, shortlist_for, worth_a_shortlist


def rankings(
    X: Floats,
    queries: Floats,
    rules: Rules,
    *,
    leave_out: bool = False,
    outputs: int = 1,
    only_to_vote: bool = False,
) -> Iterator[tuple[Ints, Ranking]]:
    """Yield (query numbers, their ranking) until every query has been ranked once.

    leave_out: the queries are X itself, and no point may be its own neighbor.
    outputs: how many numbers the caller will work out per query; it bounds the blocks.
    only_to_vote: distances may be rough, if the rules go by the order alone and that is clear.
    """
    count, features = X.shape
    if rules.k > count - leave_out:
        raise ValueError(
            f"k is {rules.k}, but only {count - leave_out} training points can vote. "
            "Lower k or add points."
        )

    def ranked(asked: Ints, block: Floats, distances: Floats, rows: Ints | None) -> Ranking:
        if leave_out:
            distances[(np.arange(count) if rows is None else rows) == asked[:, None]] = np.inf
        return rank(distances, block, rules, rows)

    by_order = only_to_vote and rules.order_is_enough
    waiting = np.arange(len(queries))
    needed = rules.k + leave_out
    size = needed + 1 + rules.k // 10 + (features > FEW_FEATURES)  # spares save a second search
    shortlist = None
    if worth_a_shortlist(X, queries, size, rules.p):
        shortlist = shortlist_for(X, len(queries), size, rules.p)
    while shortlist and len(waiting) and 3 * size <= count:
        unsure = []
        for part in blocks(len(waiting), max(size, outputs // 4, features // 2)):
            asked, block = waiting[part], queries[waiting[part]]
            rows, least, most = shortlist(block, size)
            blur = size * (RELATIVE_ROUNDING * most[:, -1:] + rounding(block, rules.p)) + 1e-30
            beyond, distances = least[:, -1] - blur[:, 0], least
            apart = (most[:, :needed] + blur < least[:, 1 : needed + 1]).all(axis=1)
            unclear = np.flatnonzero(~(apart & by_order))
            for some in blocks(len(unclear), size * features):
                these = unclear[some]
                distances[these] = _measure_rows(X, rows[these], block[these], rules.p)
            ranking = ranked(asked, block, distances, rows)
            # A tie for k-th place may run on past the shortlist: those get a longer one.
            sure = ranking.distances[:, rules.k - 1] < beyond
            unsure.append(asked[~sure])
            if sure.any():
                yield asked[sure], ranking if sure.all() else ranking.only(sure)
        waiting, size = np.concatenate(unsure), 4 * size

    if len(waiting):
        columns = np.ascontiguousarray(X.T)
        for part in blocks(len(waiting), max(2 * count, outputs // 2)):
            block = queries[waiting[part]]
            groups = (_upright(block[some]) for some in blocks(len(block), count * features))
            parts = [measure(columns[:, None, :] - origins, rules.p) for origins in groups]
            distances = np.concatenate(parts) if len(parts) > 1 else parts[0]
            yield waiting[part], ranked(waiting[part], block, distances, None)


def _measure_rows(X: Floats, rows: Ints, queries: Floats, p: float) -> Floats:
    """(queries, places): how far each query's own `rows` are from it."""
    points = X.take(rows, axis=0)
    if X.shape[1] <= FEW_FEATURES:  # NumPy is slow along a short last axis
        return measure(np.ascontiguousarray(points.transpose(2, 0, 1)) - _upright(queries), p)
    points -= queries[:, None, :]
    return measure(points.transpose(2, 0, 1), p)


def _upright(queries: Floats) -> Floats:
    """(features, queries, 1)"""
    return np.ascontiguousarray(queries.T)[:, :, None]
