"""Two ways to measure on the same points: what each listens to, and where they part."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core import Bools, Floats, find_neighbors, measure
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model

NO_ROW = 0xFFFF
TIE_ROOM = 10  # where all who tie vote, up to this many beyond k are kept

Rows = NDArray[np.uint16]


def first_feature_share(model: Model, xs: ArrayLike, ys: ArrayLike) -> Floats:
    """(ys, xs): the first feature's part of the sum of gap ** p over all the training points."""
    p = model.rules.p
    across, up = (
        measure(column[:, None] - np.asarray(values) * stretch, p)
        for column, values, stretch in zip(model.X.T, (xs, ys), model.stretch, strict=True)
    )
    totals = np.stack(np.meshgrid(across, up)) + 1e-300
    parts = (totals / totals.max(axis=0)) ** p  # at most 1, so no power overflows
    return np.asarray(parts[0] / parts.sum(axis=0))


def voters(model: Model, queries: ArrayLike) -> Rows:
    """(queries, slots): the rows that vote, padded with NO_ROW."""
    rules, asked = model.rules, model.scaled(queries)
    slots = rules.k + TIE_ROOM * (rules.distance_ties == "all")
    found = np.full((len(asked), slots), NO_ROW, np.uint16)
    for ranking in find_neighbors(model.X, asked, rules):
        rows = np.where(ranking.places < rules.k, ranking.rows, NO_ROW)[:, :slots]
        found[ranking.at, : rows.shape[1]] = rows
    return found


@shared_cache(4 * 2**20, size_of=lambda rows: rows.nbytes)
def voters_across(model: Model, grid: Lattice) -> Rows:
    """Kept, since one board of a pair usually stays as it is while the other changes."""
    return voters(model, grid.positions)


def only_in(these: Rows, those: Rows) -> Rows:
    """`these`, in row order, with NO_ROW for each that is among `those` of the same query."""
    shared = np.zeros(these.shape, bool)
    for column in those.T:
        shared |= these == column[:, None]
    return np.sort(np.where(shared, np.uint16(NO_ROW), these))


@shared_cache(32)
def verdicts_across(model: Model, grid: Lattice) -> NDArray[np.int8]:
    return np.asarray(model.each_k(grid.positions, [model.rules.k]).winners[0], np.int8)


def disputed(one: Model, other: Model, grid: Lattice) -> Bools:
    """(cells,): where two models of the same points predict different classes."""
    return np.asarray(verdicts_across(one, grid) != verdicts_across(other, grid))
