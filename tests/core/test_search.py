"""The libraries' searches never change a ranking."""

import math

import numpy as np
import pytest

from knn_core import Rules, find_neighbors, measure, rank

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


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize(
    ("features", "p"), [(12, 2), (12, 1), (12, 4), (3, 2), (3, 10), (3, 500), (3, math.inf)]
)
def test_points_are_ranked_as_if_every_distance_were_measured(name, features, p):
    data = AWKWARD[name](np.random.default_rng(0).normal(size=(400, features)))
    X, others = np.split(data, [250])
    for queries in others, None:
        asked = X if queries is None else queries
        distances = measure(X.T[:, None, :] - asked.T[:, :, None], p)
        if queries is None:
            np.fill_diagonal(distances, np.inf)
        for k in 1, 30:
            rules, seen = Rules(k=k, p=p), []
            true = rank(distances, asked, rules)
            for found in find_neighbors(X, queries, rules):
                seen.extend(found.at)
                assert (found.rows[:, :k] == true.rows[found.at, :k]).all()
                assert (found.last[:, :k] == true.last[found.at, :k]).all()
                assert np.allclose(found.distances[:, :k], true.distances[found.at, :k], 1e-12, 0)
            assert sorted(seen) == list(range(len(asked)))
