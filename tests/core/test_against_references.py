"""knn_core beside scikit-learn where nothing ties, and beside exact fractions where much does."""

import itertools
import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_core import DISTANCE_TIES, VOTE_TIES, Rules, classify, classify_each_k, explain, regress

seeds = st.integers(0, 2**31)


@given(
    seeds,
    st.integers(1, 25),
    st.sampled_from([1, 1.5, 2, 3, math.inf]),
    st.sampled_from([0, 1, 2]),
    st.sampled_from([(25, 1), (60, 2), (700, 3), (400, 20)]),
)
def test_equals_scikit_learn_where_no_distances_tie(seed, k, p, power, shape):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=shape), rng.normal(size=(60, shape[1]))
    y, values = rng.integers(4, size=len(X)), rng.normal(size=len(X))
    weights = ["uniform", "distance", lambda d: d**-2.0][power]
    rules = Rules(k=k, p=p, weight_power=power)
    theirs = KNeighborsClassifier(k, p=p, weights=weights).fit(X, y)
    assert classify(X, y, queries, rules).tolist() == theirs.predict(queries).tolist()
    means = KNeighborsRegressor(k, p=p, weights=weights).fit(X, values).predict(queries)
    assert regress(X, values, queries, rules) == pytest.approx(means)
    distances, rows = theirs.kneighbors(queries[:1])
    mine = explain(X, y, queries[0], rules)
    assert mine.neighbors.tolist() == rows[0].tolist()
    assert mine.distances == pytest.approx(distances[0])


def exact_leaders(voters, d, y, power):
    votes = Counter()
    touching = power and min(d) == 0
    for i in voters:
        votes[y[i]] += int(d[i] == 0) if touching else Fraction(1, d[i] ** power if power else 1)
    return votes, sorted(c for c in votes if votes[c] == max(votes.values()))


def exact_verdict(d, y, rules):
    """The rules as the docs state them, on whole-number distances."""
    order = sorted(range(len(d)), key=lambda i: (d[i], i))
    everyone = rules.distance_ties == "all"
    voters = [i for i in order if d[i] <= d[order[rules.k - 1]]] if everyone else order[: rules.k]
    _, tied = exact_leaders(voters, d, y, int(rules.weight_power))
    if len(tied) == 1 or rules.vote_ties == "first-label":
        return tied[0]
    if rules.vote_ties == "abstain":
        return None
    if rules.vote_ties == "nearest":
        return y[
            min((i for i in voters if y[i] in tied), key=lambda i: (d[i], y[i] if everyone else i))
        ]
    if rules.vote_ties == "weighted":
        votes, _ = exact_leaders(voters, d, y, 1)
        tied = [c for c in tied if votes[c] == max(votes[t] for t in tied)]
    if len(tied) == 1 or rules.k == 1:
        return tied[0]
    return exact_verdict(d, y, replace(rules, k=rules.k - 1))


def crowded_grid(seed, count=12):
    rng = np.random.default_rng(seed)
    X, queries = rng.integers(5, size=(count, 2)), rng.integers(5, size=(12, 2))
    distances = np.abs(queries[:, None] - X).sum(axis=2).tolist()
    return X, rng.integers(3, size=count).tolist(), queries, distances


@given(
    seeds,
    st.sampled_from([0, 1]),
    st.sampled_from(["first", "all"]),
    st.sampled_from([rule for rule in VOTE_TIES if rule != "random"]),
    st.sampled_from([0, 1e7]),
)
def test_tie_rules_equal_exact_arithmetic(seed, power, distance_ties, vote_ties, offset):
    X, y, queries, distances = crowded_grid(seed)
    rules = Rules(1, 1, power, distance_ties, vote_ties)
    found = classify_each_k(X / 10 + offset, y, queries / 10 + offset, rules, range(1, 13))
    assert found.labels.tolist() == [
        [exact_verdict(d, y, replace(rules, k=k)) for d in distances] for k in range(1, 13)
    ]


@given(seeds, st.integers(1, 9), st.sampled_from([0, 1]))
def test_a_distance_tie_matters_unless_one_class_wins_whoever_is_let_in(seed, k, power):
    X, y, queries, distances = crowded_grid(seed, 10)
    found = classify_each_k(X / 10, y, queries / 10, Rules(k, 1, power), [k])
    for d, matters in zip(distances, found.distance_tie[0], strict=True):
        reach = sorted(d)[k - 1]
        inside = [i for i in range(10) if d[i] < reach]
        ring = [i for i in range(10) if d[i] == reach]
        choices = [*itertools.combinations(ring, k - len(inside)), ring]
        possible = {c for pick in choices for c in exact_leaders([*inside, *pick], d, y, power)[1]}
        weightless = power and min(d) == 0 and reach > 0
        assert matters == (len(inside) + len(ring) > k and len(possible) > 1 and not weightless)


@given(seeds, st.integers(2, 6), st.sampled_from(["nearest", "shrink", "weighted"]))
def test_whenever_row_order_changes_the_verdict_a_tie_says_so(seed, k, rule):
    X, y, queries, _ = crowded_grid(seed, 8)
    rules, rng = Rules(k, 1, vote_ties=rule), np.random.default_rng(seed)
    orders = [rng.permutation(8) for _ in range(12)]
    verdicts = np.array([classify(X[o], np.array(y)[o], queries, rules) for o in orders])
    for query in queries[np.ptp(verdicts, axis=0) > 0]:
        found = explain(X, y, query, rules)
        assert found.distance_tie_matters or found.second_tie


@pytest.mark.parametrize("features", [2, 12])
@pytest.mark.parametrize("distance_ties", DISTANCE_TIES)
@pytest.mark.parametrize("vote_ties", VOTE_TIES)
def test_a_big_batch_agrees_with_explain_on_tied_data(features, distance_ties, vote_ties):
    rng = np.random.default_rng(1)
    levels = 12 if features == 2 else 2
    X = rng.integers(levels, size=(600, features)) / 10 + 1e7
    queries = rng.integers(levels, size=(120, features)) / 10 + 1e7
    y, rules = rng.integers(3, size=600), Rules(4, 2, 0, distance_ties, vote_ties, seed=3)
    alone = [explain(X, y, query, rules).prediction for query in queries]
    assert classify(X, y, queries, rules).tolist() == alone


@pytest.mark.parametrize("count", [30, 300])
def test_leave_one_out_equals_scikit_learn(count):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(count, 2)), rng.integers(3, size=count)
    theirs = cross_val_predict(KNeighborsClassifier(3), X, y, cv=LeaveOneOut())
    assert classify_each_k(X, y, None, Rules(), [3]).labels[0].tolist() == theirs.tolist()
