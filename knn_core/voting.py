"""Step 5: the verdict. The class with the most votes wins; for a number, take the average."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Bools, Floats, Ints, as_ks, blocks
from knn_core.ranking import Neighbors
from knn_core.tally import leaders, tally
from knn_core.ties import break_tie, shrink, tie_matters

ABSTAIN = -1


@dataclass(frozen=True, eq=False)
class Votes:
    tally: Floats  # (ks, classes, queries), in multiples of the nearest's vote
    leading: Bools  # (ks, classes, queries): who has the most votes
    winners: Ints  # (ks, queries): a class number, or ABSTAIN
    vote_tie: Bools  # (ks, queries)
    distance_tie: Bools  # (ks, queries): only a tie that could change the verdict


def vote(found: Neighbors, class_of_row: Ints, ks: ArrayLike) -> Votes:
    """Hold the vote for each of the rising `ks`. Classes are numbered from 0, in label order."""
    ks, rule = as_ks(ks, found.rules.k), found.rules.vote_ties
    codes, classes = class_of_row.astype(np.intp).take(found.rows), int(class_of_row.max()) + 1
    votes = tally(found.places, codes, found.weights, classes, ks)
    leading = leaders(votes, found.slack)
    countdown = np.arange(classes, 0, -1, dtype=np.min_scalar_type(classes))[:, None]
    vote_tie = leading.sum(axis=1, dtype=countdown.dtype) > 1
    ahead = break_tie(found, codes, leading, ks)[1] if vote_tie.any() else leading

    # The first class still ahead wins. This is `argmax`, which is slow along a middle axis.
    winners = classes - (ahead * countdown).max(axis=1).astype(np.intp)
    if rule == "abstain":
        winners[vote_tie] = ABSTAIN
    if rule in ("weighted", "shrink"):
        undecided = ahead.sum(axis=1, dtype=countdown.dtype) > 1
        queries = np.flatnonzero(undecided.any(axis=0))
        for part in blocks(len(queries), ks[-1] * classes // 16 + 1):
            some = queries[part]
            winners[:, some] = shrink(found.only(some), codes[some], classes, ks)
    return Votes(votes, leading, winners, vote_tie, tie_matters(found, codes, votes, ks))


def average(found: Neighbors, values: Floats, ks: ArrayLike) -> Floats:
    """(ks, queries): the weighted mean of the neighbors' values."""
    ks, one_class = as_ks(ks, found.rules.k), np.zeros(found.rows.shape, dtype=np.intp)
    total = tally(found.places, one_class, found.weights * values[found.rows], 1, ks)
    return (total / tally(found.places, one_class, found.weights, 1, ks))[:, 0]
