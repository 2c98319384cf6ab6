"""What to do when the vote is tied, and whether a tie for k-th place matters."""

from dataclasses import replace

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.chance import draw
from knn_core.rank import Ranking
from knn_core.rules import Rules
from knn_core.tally import leaders, slack, tally, weigh

ABSTAIN = -1

# A rule, the k it was tried at, the recounted votes if any, and who still leads afterwards.
Round = tuple[str, int, Floats | None, Bools]


def settle(
    ranking: Ranking,
    codes: Ints,
    tied: Bools,
    k: Ints,
    rules: Rules,
    log: list[Round] | None = None,
) -> Ints:
    """The winner for each query at its own `k`, given the (classes, queries) that are `tied`."""
    classes, rule = len(tied), rules.vote_ties
    places = ranking.places(rules)

    def undecided() -> Bools:
        return np.asarray((tied.sum(axis=0) > 1) & (k > 0))

    def narrow(rule: str, votes: Floats | None, ahead: Bools) -> None:
        """Queries that are still undecided take on the new leaders."""
        nonlocal tied
        if (still := undecided()).any():
            tied = np.where(still, ahead, tied)
            if log is not None:
                log.append((rule, int(k[0]), votes, tied))

    def recount(rule: str, how: Rules, among: Bools | bool) -> None:
        if undecided().any():
            weights = weigh(ranking, how) * (places < k[:, None])
            votes = tally(places, codes, weights, classes, np.array([codes.shape[1]]))[0]
            narrow(rule, votes, leaders(votes * among, slack(ranking, how)))

    def lowest(score: Ints) -> Bools:
        masked = np.where(tied, score, np.inf)
        return np.asarray(masked == masked.min(axis=0))

    if rule == "abstain":
        narrow(rule, None, np.zeros_like(tied))
        return np.full(len(k), ABSTAIN)
    if rule == "nearest":
        best = [np.where(codes == c, places, places.shape[1]).min(axis=1) for c in range(classes)]
        narrow(rule, None, lowest(np.array(best)))
    if rule == "random":
        tickets = -1 - np.arange(classes)[None, :]  # apart from the rows' tickets
        narrow(rule, None, lowest(draw(rules.seed, ranking.queries, tickets).T))
    while rule in ("weighted", "shrink") and undecided().any():
        if rule == "weighted":
            recount(rule, replace(rules, weight_power=1), among=tied)
        k = np.where(places < k[:, None], places, 0).max(axis=1)  # just enough to drop someone
        recount("shrink", rules, among=True)
    # The label that sorts first: a rule of its own, and the last resort of the others.
    k = np.maximum(k, 1)
    narrow("first-label", None, lowest(np.arange(classes)[:, None]))
    return np.asarray(tied.argmax(axis=0))


def tie_matters(
    ranking: Ranking, codes: Ints, weights: Floats, counted: Floats, rules: Rules, ks: Ints
) -> Bools:
    """(ks, queries): whether a tie for k-th place could change the verdict.

    It cannot if one class wins outright whoever is let in, and also when all are.
    `counted` is the (ks, classes, queries) tally as it stands.
    """
    matters = np.zeros((len(ks), len(codes)), dtype=bool)
    classes = counted.shape[1]
    split = ranking.splits_a_tie(ks)
    if not split.any():
        return matters
    # Most leads are wider than all the tied points could undo, and need no recount.
    query, which = np.nonzero(split)
    at = query, ks[which] - 1
    swing = (ranking.last[at] - ranking.first[at] + 1) * weights[at]
    standing = counted[which, :, query].T
    rivals = standing + 2 * swing >= standing.max(axis=0) * (1 - slack(ranking, rules)[query])
    split[query, which] = rivals.sum(axis=0) > 1
    some = np.flatnonzero(split.any(axis=1))
    if not len(some):
        return matters
    query, which = np.nonzero(split[some])
    at = some[query], ks[which] - 1

    def votes(places: Ints) -> Floats:  # (classes, ties)
        recounted = tally(places[some], codes[some], weights[some], classes, ks)
        return np.ascontiguousarray(recounted[which, :, query].T)

    inside, with_all = votes(ranking.last), votes(ranking.first)
    ring = with_all - inside
    room = (ks[which] - ranking.first[at]) * weights[at]  # the votes left to hand out
    at_best = inside + np.minimum(room, ring)
    at_worst = inside + np.maximum(0, room - (ring.sum(axis=0) - ring))

    margin = slack(ranking, rules)[at[0]]
    favorite = leaders(with_all, margin)
    ahead = leaders(np.where(favorite, at_worst, at_best), margin)
    safe = (favorite.sum(axis=0) == 1) & (ahead == favorite).all(axis=0)
    matters[which, at[0]] = ~safe & (room > 0)
    return matters
