"""Neighbors for any amount of data, a block of queries at a time so that memory stays small.

On big data a library proposes candidates. They are measured and ranked like any other points.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.spatial import KDTree
lazy from sklearn.neighbors import NearestNeighbors

from knn_core.arrays import Floats, Ints, as_tables, blocks
from knn_core.measuring import RELATIVE_ROUNDING, measure, rounding
from knn_core.ranking import Neighbors, rank
from knn_core.rules import Rules

FEW_FEATURES = 7  # a search tree is quick up to here


def find_neighbors(X: ArrayLike, queries: ArrayLike | None, rules: Rules) -> Iterator[Neighbors]:
    """Yield blocks until each query was in one. None asks about each point, leaving it out."""
    points, asked = as_tables(X, queries)
    (count, features), leave_out, p = points.shape, queries is None, rules.p
    if rules.k > (voters := count - leave_out):
        raise ValueError(
            f"k is {rules.k}, but only {voters} training points can vote. Lower k or add points."
        )
    narrow = features <= FEW_FEATURES  # NumPy is quickest when the longer side is contiguous

    def ranked(at: Ints, rows: Ints | None = None) -> Neighbors:
        distances = np.empty((len(at), count) if rows is None else rows.shape)
        for part in blocks(len(at), distances[0].size * features):
            others = points[None] if rows is None else points.take(rows[part], axis=0)
            gaps = np.subtract(others, asked[at[part], None], order="F" if narrow else "C")
            distances[part] = measure(np.moveaxis(gaps, 2, 0), p)
        if leave_out:
            distances[(np.arange(count) if rows is None else rows) == at[:, None]] = np.inf
        return replace(rank(distances, asked[at], rules, rows), at=at)

    waiting, size = np.arange(len(asked)), rules.k + leave_out + 1 + rules.k // 10
    big = len(asked) > 2 and points.size * len(asked) > 1e5 and 3 * size <= count
    if big and (1 <= p <= 10 or p == math.inf):  # at higher powers the libraries overflow
        if narrow:
            tree = KDTree(points, balanced_tree=False, compact_nodes=False)
            search, precision = partial(tree.query, p=p), 0.0
        else:  # scikit-learn expands (x − q)², which loses digits
            search = NearestNeighbors(algorithm="brute", p=p).fit(points).kneighbors
            precision = (features + 2) * 2**-51 if p == 2 else 0.0
        while len(waiting) and 3 * size <= count:
            unsure = []
            for part in blocks(len(waiting), size):
                distances, rows = search(asked[waiting[part]], size)
                found = ranked(waiting[part], np.minimum(rows, count - 1))
                sure = found.distances[:, rules.k - 1] < _beyond(distances, found, precision)
                unsure.append(found.at[~sure])  # a tie for k-th place may run on: ask for more
                if sure.any():
                    yield found if sure.all() else found.only(sure)
            waiting, size = np.concatenate(unsure), 4 * size
    for part in blocks(len(waiting), 2 * count):
        yield ranked(waiting[part])


def _beyond(distances: Floats, found: Neighbors, precision: float) -> Floats:
    """(queries,): no point but the candidates at `distances` is this near, or ties with one."""
    last = np.nan_to_num(distances[:, -1], posinf=0)  # after an overflow, nothing is known
    lost = precision * (2 * measure(found.queries.T, 2) + last) ** 2
    blur = RELATIVE_ROUNDING * last + rounding(found.queries, found.rules.p) + 1e-30
    return np.asarray(np.sqrt(np.maximum(last**2 - lost, 0)) - distances.shape[1] * blur)
