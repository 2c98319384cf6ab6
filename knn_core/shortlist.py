"""Quick searches that name the likely neighbors on big data. No answer depends on them."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints

BLOCK = 2**17  # numbers in a working array: few enough to stay in the processor's cache
FEW_FEATURES = 8
FEW_ROWS = 2**14
FEW_PAIRS = 2**17
FEW_PLACES = 14

# Once the C library has freed a block this big, it stops handing smaller ones back to the system
# after every use. That makes small data up to four times quicker.
np.empty(16 * BLOCK)

# For each query the rows that seem nearest, in order, with the least and the most that each one's
# distance can be. No other row is nearer than the last one's least.
Listed = tuple[Ints, Floats, Floats]
Shortlist = Callable[[Floats, int], Listed]


def blocks(total: int, numbers_each: int) -> Iterator[slice]:
    step = max(1, BLOCK // numbers_each)
    return (slice(start, start + step) for start in range(0, total, step))


def worth_a_shortlist(X: Floats, queries: Floats, size: int, p: float) -> bool:
    library_is_exact = 1 <= p <= 10 or p == math.inf  # its gap ** p overflows at high powers
    tree_would_not_pay = X.shape[1] <= FEW_FEATURES and len(queries) <= 2
    big = 3 * size <= len(X) and X.size > 256 and X.size * len(queries) > 1e5
    return library_is_exact and big and not tree_would_not_pay


def shortlist_for(X: Floats, queries: int, size: int, p: float) -> Shortlist:
    """Whichever was measured to be quickest on data of this shape."""
    count, features = X.shape
    enough = 2 ** (features + 7) if p == 2 else 4**features
    suits_a_tree = features <= 4 or (features <= FEW_FEATURES and count > enough)
    small = count <= 2**8 or count * queries <= FEW_PAIRS
    short = small or (count <= FEW_ROWS and size <= FEW_PLACES)
    if p == 2 and short and not suits_a_tree and (X.size < BLOCK or queries > 100):
        return _from_products(X)

    # These take a second to import, and small data never needs them.
    if suits_a_tree:
        from scipy.spatial import KDTree

        tree = KDTree(X, leafsize=32, balanced_tree=False, compact_nodes=False)

        def from_tree(queries: Floats, size: int) -> Listed:
            distances, rows = tree.query(queries, size, p=p)
            return np.minimum(rows, len(X) - 1), np.nan_to_num(distances, posinf=0), distances

        return from_tree

    from sklearn import config_context
    from sklearn.neighbors import NearestNeighbors

    # Its Euclidean search expands (x - q)², which loses digits far from the origin.
    far = p == 2 and np.abs(X[0]).max() > 1e3 * np.ptp(X[:64], axis=0).max()
    origin = X[0] if far else 0.0
    with config_context(assume_finite=True):
        index = NearestNeighbors(algorithm="brute", p=p).fit(X - origin if far else X)

    def from_scan(queries: Floats, size: int) -> Listed:
        queries = queries - origin if far else queries
        with config_context(assume_finite=True):
            distances, rows = index.kneighbors(queries, size)
        if p != 2:
            return rows, distances, distances
        return rows, *_bounds(distances**2, queries, 2 * math.ulp(1.0))

    return from_scan


def _from_products(X: Floats) -> Shortlist:
    """Rough Euclidean distances, as x² − 2xq + q² in one single-precision matrix product."""
    origin = X.mean(axis=0)
    centered = X - origin
    spread = float(max(centered.max(), -centered.min()))
    unit = 1.0 if spread == 0 or 1e-6 < spread < 1e6 else spread  # keep within single precision
    centered /= unit
    points = np.ones((len(X), X.shape[1] + 2), np.float32)
    points[:, :-2], points[:, -2] = -2 * centered, np.einsum("ij,ij->i", centered, centered)

    @np.errstate(over="ignore", invalid="ignore")  # a query that overflows gets no promise
    def shortlist(queries: Floats, size: int) -> Listed:
        asked = np.ones((len(queries), points.shape[1]), np.float32)
        moved = asked[:, :-2]
        if unit == 1:
            np.subtract(queries, origin, out=moved)
        else:
            np.divide(queries - origin, unit, out=moved)
        asked[:, -1] = np.einsum("ij,ij->i", moved, moved)
        rows, squares = np.empty((len(asked), size), np.intp), np.empty((len(asked), size))
        for part in blocks(len(asked), len(X) // 4 + 1):
            rows[part], squares[part] = _smallest(asked[part] @ points.T, size)
        least, most = _bounds(squares, moved, 2.0**-22)
        return rows, least * (unit * (1 - 2**-15)), most * (unit * (1 + 2**-15))  # the last bits

    return shortlist


def _bounds(squares: Floats, queries: NDArray[Any], step: float) -> tuple[Floats, Floats]:
    """The true distances' limits, if their squares were expanded at this precision."""
    squares, lengths = np.maximum(squares, 0), np.sqrt(np.einsum("ij,ij->i", queries, queries))
    spans = 2 * lengths[:, None] + np.sqrt(squares[:, -1:])
    lost = (queries.shape[1] + 2) * step * spans**2 + 1e-30
    return np.sqrt(np.maximum(squares - lost, 0)), np.sqrt(squares + lost)


def _smallest(table: NDArray[np.float32], size: int) -> tuple[Ints, NDArray[np.float32]]:
    """The columns of each row's `size` smallest numbers, and those numbers, in order."""
    if table.shape[1] <= 2**8:  # as in `rank`, the column rides in the last bits
        keys = table.view(np.int32)
        keys &= -(2**8)
        keys |= np.arange(table.shape[1], dtype=np.int32)
        keys.sort()
        return (keys[:, :size] & 255).astype(np.intp), table[:, :size]
    if size > FEW_PLACES:
        columns = np.argpartition(table, size - 1)[:, :size]
        order = np.take_along_axis(table, columns, 1).argsort()
        columns = np.take_along_axis(columns, order, 1)
        return columns, np.take_along_axis(table, columns, 1)
    each, found, numbers = np.arange(len(table)), [], []
    for _ in range(size):  # for a few, this is several times quicker
        found.append(table.argmin(axis=1))
        numbers.append(table[each, found[-1]])
        table[each, found[-1]] = np.inf
    return np.transpose(found), np.transpose(numbers)
