"""No shortlist ever changes a ranking."""

from itertools import product

import numpy as np
import pytest

from knn_core import Rules, measure, shortlist
from knn_core.rank import rank
from knn_core.search import rankings

AWKWARD = {
    "plain": lambda X: X,
    "whole numbers": np.round,
    "far from the origin": lambda X: X + 1e7,
    "one loud feature": lambda X: X * [1e6, *[1] * (X.shape[1] - 1)],
    "two far clusters": lambda X: X + 1e3 * np.sign(X[:, :1]),
    "near ties": lambda X: np.round(X) + X * 1e-6,
    "ties but for rounding": lambda X: np.round(X, 1) + 1000,
    "huge": lambda X: X * 1e100,
    "tiny": lambda X: X * 1e-100,
    "an outlier among the points": lambda X: np.vstack([X[:1] * 1e30, X[1:]]),
    "an outlier among the queries": lambda X: np.vstack([X[:-1], X[-1:] * 1e60]),
    "all alike": np.ones_like,
}


# Rows, features, p, and the most rows for the single-precision search.
SEARCHES = {
    "sorted products": (200, 12, 2, 2**14),
    "picked products": (600, 12, 2, 2**14),
    "Euclidean scan": (600, 12, 2, 0),
    "Manhattan scan": (600, 12, 1, 0),
    "tree": (600, 3, 2, 0),
    "tree with a high power": (600, 3, 10, 0),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("search", SEARCHES)
def test_points_are_ranked_as_if_every_distance_were_measured(name, search, monkeypatch):
    rows, features, p, few = SEARCHES[search]
    monkeypatch.setattr(shortlist, "FEW_ROWS", few)
    monkeypatch.setattr(shortlist, "FEW_PAIRS", few)
    data = AWKWARD[name](np.random.default_rng(0).normal(size=(rows + 100, features)))
    X, others = np.split(data, [rows])
    for queries, leave_out in (others, False), (X, True):
        distances = measure(X.T[:, None, :] - queries.T[:, :, None], p)
        if leave_out:
            np.fill_diagonal(distances, np.inf)
        for k, only_to_vote in product((1, 5, 30), (False, True)):
            rules, seen = Rules(k=k, p=p), []
            true = rank(distances, queries, rules)
            found = rankings(X, queries, rules, leave_out=leave_out, only_to_vote=only_to_vote)
            for at, ranking in found:
                seen.extend(at)
                assert (ranking.rows[:, :k] == true.rows[at, :k]).all()
                assert (ranking.last[:, :k] == true.last[at, :k]).all()
                if not only_to_vote:
                    assert np.allclose(ranking.distances[:, :k], true.distances[at, :k], 1e-12, 0)
            assert sorted(seen) == list(range(len(queries)))


@pytest.mark.parametrize("rules", [Rules(weight_power=1), Rules(vote_ties="weighted")])
def test_rules_that_weigh_votes_always_get_measured_distances(rules):
    X, queries = np.split(np.random.default_rng(0).normal(size=(700, 12)), [600])
    for at, ranking in rankings(X, queries, rules, only_to_vote=True):
        true = np.linalg.norm(X[ranking.rows] - queries[at, None], axis=2)
        assert np.allclose(ranking.distances, true, 1e-12, 0)
