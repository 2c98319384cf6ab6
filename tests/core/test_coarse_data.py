"""The shortcuts for copies and whole numbers never change an answer."""

from itertools import product

import numpy as np
import pytest

from knn_core import Rules, classify, classify_each_k, measure, regress, repeats, voters
from knn_core.rank import rank
from knn_core.rules import DISTANCE_TIES, VOTE_TIES
from knn_core.vote import average, vote

COARSE = {
    "yes or no": lambda X: 1.0 * (X > 0),
    "whole numbers": np.round,
    "tenths": lambda X: np.round(X / 5, 1),
    "tenths far from zero": lambda X: np.round(X / 5 + 300, 1),
    "whole numbers too large to untie": lambda X: np.round(X) + 1e14,
    "scaled answers": lambda X: np.round(X) / np.pi,
    "one fraction among the points": lambda X: np.vstack([np.round(X[:99]), X[99], X[100:] // 1]),
    "one fraction among the queries": lambda X: np.vstack([np.round(X[:-1]), X[-1]]),
    "all alike": np.ones_like,
}
RULES = [
    *(Rules(k=k, p=p, weight_power=w) for k, p, w in product((1, 6, 31), (1, 2, 3), (0, 1))),
    *(Rules(k=4, vote_ties=rule) for rule in VOTE_TIES),
    *(Rules(k=4, weight_power=2, vote_ties=rule) for rule in VOTE_TIES),
    *(Rules(k=4, distance_ties=rule) for rule in DISTANCE_TIES),
]


@pytest.mark.parametrize("features", [2, 5, 12])
@pytest.mark.parametrize("name", COARSE)
def test_answers_are_those_of_measuring_every_point(name, features):
    rng = np.random.default_rng(features)
    X, queries = np.split(COARSE[name](rng.normal(size=(780, features))), [700])
    y, values = rng.integers(3, size=len(X)), rng.normal(size=len(X))
    for rules in RULES:
        ks = np.array([rules.k])
        true = rank(measure(X.T[:, None, :] - queries.T[:, :, None], rules.p), queries, rules)
        outcome = vote(true, y, 3, rules, ks)
        winners = [None if winner < 0 else winner for winner in outcome.winners[0]]
        assert classify(X, y, queries, rules).tolist() == winners, rules
        means = average(true, values, rules, ks)[0]
        assert np.allclose(regress(X, values, queries, rules), means, 0, 1e-9), rules
        each = classify_each_k(X, y, queries, rules, ks)
        assert (each.distance_tie == outcome.distance_tie).all(), rules
        assert (each.vote_tie == outcome.vote_tie).all(), rules


@pytest.mark.parametrize(
    ("name", "features"), [("scaled answers", 1), ("yes or no", 20), ("tenths", 5)]
)
def test_a_crowd_that_ties_for_kth_place_is_not_ranked(name, features):
    X, queries = np.split(
        COARSE[name](np.random.default_rng(0).normal(size=(5050, features))), [5000]
    )
    widths = {ranking.rows.shape[1] for _, ranking in voters.voters(X, queries, Rules(), 1)}
    assert widths == {5}


def test_rows_that_share_a_hash_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(repeats, "_hashes", lambda table: np.zeros(len(table), np.int64))
    table = np.array([[1.0, 2], [1, 2], [1, 2], [2, 1]] * 20)
    rows, found_at = repeats.distinct(table)
    assert (rows[found_at] == table).all()
    assert set(range(3, 80, 4)) | {0, 1} <= set(repeats.first_copies(table, 2))
    assert 2 not in repeats.first_copies(table, 2)
