"""What to do when the vote is tied, and whether a tie for k-th place matters."""

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.chance import draw
from knn_core.ranking import Neighbors
from knn_core.tally import leaders, tally


def break_tie(found: Neighbors, codes: Ints, tied: Bools, ks: Ints) -> tuple[Floats | None, Bools]:
    """The rule's recount, if any, and which of the (ks, classes, queries) `tied` stay ahead."""
    rules, classes, places = found.rules, tied.shape[1], found.places
    match rules.vote_ties:
        case "weighted":
            found = found.with_rules(weight_power=1)
            votes = tally(places, codes, found.weights, classes, ks)
            return votes, tied & leaders(votes * tied, found.slack)
        case "nearest":
            never = places.shape[1]
            turn = np.array([np.where(codes == c, places, never).min(1) for c in range(classes)])
        case "random":
            tickets = -1 - np.arange(classes)[None, :]  # apart from the rows' tickets
            turn = draw(rules.seed, found.queries, tickets).T
        case _:
            return None, tied
    turns = np.where(tied, turn, np.inf)
    return None, turns == turns.min(axis=1, keepdims=True)


def shrink(found: Neighbors, codes: Ints, classes: int, ks: Ints) -> Ints:
    """(ks, queries): the winner at the largest k, up to each of `ks`, that has a single one."""
    every_k = np.arange(1, ks[-1] + 1)
    votes = tally(found.places, codes, found.weights, classes, every_k)
    _, ahead = break_tie(found, codes, leaders(votes, found.slack), every_k)
    decided = np.where(ahead.sum(axis=1, dtype=np.int32) == 1, every_k[:, None], 1)
    stop = np.maximum.accumulate(decided)[ks - 1]
    return np.asarray(ahead[stop - 1, :, np.arange(len(codes))].argmax(axis=2))


def tie_matters(found: Neighbors, codes: Ints, counted: Floats, ks: Ints) -> Bools:
    """(ks, queries): whether a tie for k-th place could change the `counted` verdict.

    It cannot if one class wins outright whoever is let in, and also when all are.
    """
    matters, weights, margin = found.splits_a_tie(ks), found.weights, found.slack
    # Most leads are wider than all the tied points could undo, and need no recount.
    which, query = np.nonzero(matters)
    at, standing = (query, ks[which] - 1), counted[which, :, query].T
    swing = 2 * (found.last[at] - found.first[at] + 1) * weights[at]
    rivals = standing + swing >= standing.max(axis=0) * (1 - margin[query])
    matters[which, query] = rivals.sum(axis=0) > 1
    if not matters.any():
        return matters
    some = np.flatnonzero(matters.any(axis=0))
    which, query = np.nonzero(matters[:, some])
    at = some[query], ks[which] - 1

    def recount(places: Ints) -> Floats:  # (classes, ties)
        votes = tally(places[some], codes[some], weights[some], counted.shape[1], ks)
        return np.ascontiguousarray(votes[which, :, query].T)

    inside, with_all = recount(found.last), recount(found.first)
    tied = with_all - inside
    room = (ks[which] - found.first[at]) * weights[at]  # the votes left to hand out
    at_best = inside + np.minimum(room, tied)
    at_worst = inside + np.maximum(0, room - (tied.sum(axis=0) - tied))

    favorite = leaders(with_all, margin[at[0]])
    ahead = leaders(np.where(favorite, at_worst, at_best), margin[at[0]])
    safe = (favorite.sum(axis=0) == 1) & (ahead == favorite).all(axis=0)
    matters[which, at[0]] = ~safe & (room > 0)
    return matters
