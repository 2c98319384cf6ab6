import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from knn_core import Rules, classify, classify_each_k, explain, find_neighbors, regress, vote

FOUR = [(1, 1), (2, 2), (3, 3), (6, 5)], ["Red", "Red", "Blue", "Blue"], (2, 3)
CASCADE = [[2], [10], [15], [-3], [-4], [-12]], ["circle"] * 3 + ["star"] * 3, [0]


def test_four_points_vote_two_to_one():
    found = explain(*FOUR, Rules(k=3))
    assert (found.prediction, found.tally) == ("Red", {"Red": 2, "Blue": 1})
    assert found.neighbors.tolist() == [1, 2, 0]
    assert found.distances == pytest.approx([1, 1, 5**0.5])
    assert not found.distance_tie
    assert not found.vote_tie


def test_weights_are_one_over_distance():
    found = explain(*FOUR, Rules(k=3, weight_power=1))
    assert found.tally == pytest.approx({"Red": 1 + 5**-0.5, "Blue": 1})
    assert round(found.shares["Red"], 2) == 0.59
    assert explain(*CASCADE, Rules(k=2, weight_power=2)).weights == pytest.approx([1 / 4, 1 / 9])


def test_both_kinds_of_tie_are_named():
    assert explain(*FOUR, Rules(k=1)).distance_tie == (1, 2)
    assert explain(*FOUR, Rules(k=2)).vote_tie == ("Blue", "Red")


def test_the_cascade_goes_from_weights_to_a_smaller_k():
    found = explain(*CASCADE, Rules(k=6, vote_ties="weighted"))
    assert [(step.rule, step.k) for step in found.steps] == [
        ("vote", 6),
        ("weighted", 6),
        ("shrink", 5),
    ]
    assert found.steps[1].tally == pytest.approx({"circle": 2 / 3, "star": 2 / 3})
    assert found.prediction == "star"


@pytest.mark.parametrize(
    ("xs", "labels", "rule", "second_tie"),
    [
        ([1, -1, 2, 3], "abab", "nearest", (0, 1)),
        ([1, -1, 2, 3], "aabb", "nearest", ()),
        ([1, 2, -2, 3, 4], "cabab", "nearest", (1, 2)),
        ([1, -1, 2, 3, 4], "cabab", "nearest", ()),
        ([1, 2, 3, -3], "abab", "shrink", (2, 3)),
        ([1, 2, 3, -3], "aabb", "shrink", ()),
        ([1, -1, 3, 4], "abab", "shrink", ()),
        ([1, -1, 3, -3], "abab", "weighted", (2, 3)),
        ([1, -1, 3, -3], "abab", "first-label", ()),
    ],
)
def test_a_tie_rule_that_goes_by_row_order_names_the_second_tie(xs, labels, rule, second_tie):
    rules = Rules(len(xs), vote_ties=rule)
    assert explain(np.c_[xs], list(labels), [0], rules).second_tie == second_tie


def test_a_vote_cannot_reach_past_the_neighbors_that_were_found():
    [found] = find_neighbors(FOUR[0], [FOUR[2]], Rules(k=1))
    with pytest.raises(ValueError, match="only 1 neighbors"):
        vote(found, np.array([1, 1, 0, 0]), [2])


def test_distances_that_differ_by_rounding_tie():
    assert explain([[0.1], [0.3]], ["a", "b"], [0.2], Rules(k=1)).distance_tie == (0, 1)
    assert not explain([[0.1], [0.3 + 1e-10]], ["a", "b"], [0.2], Rules(k=1)).distance_tie


def test_points_at_distance_zero_share_the_whole_vote():
    found = explain([[0.3], [0.3], [0.31]], list("abc"), [0.1 + 0.2], Rules(3, weight_power=1))
    assert found.tally == {"a": 1, "b": 1, "c": 0}


@pytest.mark.parametrize("rule", ["distance_ties", "vote_ties"])
def test_random_rules_are_fair(rule):
    k = 1 if rule == "distance_ties" else 3
    rules = [Rules(k=k, seed=seed, **{rule: "random"}) for seed in range(600)]
    X = [(1, 0), (0, 1), (-1, 0)]
    wins = Counter(classify(X, list("abc"), [(0, 0)], each)[0] for each in rules)
    assert all(160 < wins[label] < 240 for label in "abc")


def test_extreme_powers_do_not_overflow():
    X, y = [(1e9, 0), (2e9, 2e9)], ["near", "far"]
    assert classify(X, y, [(0, 0)], Rules(k=2, p=500, weight_power=200)).tolist() == ["near"]


def test_regression_does_not_extrapolate():
    x = np.arange(10.0)
    assert regress(x[:, None], x, [[100]], Rules(k=3)).tolist() == [8]


def test_labels_come_back_in_their_own_values():
    X = pd.DataFrame({"a": [0, 1, 2]})
    assert classify(X, pd.Series(["x", "y", "y"]), [[0]], Rules(k=1)).tolist() == ["x"]
    assert classify(X, [7, 9, 9], [[0.5], [2]], Rules(2, vote_ties="abstain")).tolist() == [None, 9]


def test_one_class_and_no_queries_are_ordinary():
    assert classify([[0], [1]], ["a", "a"], [[5]], Rules(k=2)).tolist() == ["a"]
    assert classify([[0], [1]], ["a", "b"], [], Rules(k=1)).tolist() == []


@pytest.mark.parametrize(
    ("X", "y", "queries", "says"),
    [
        ([], [], [[0]], "Add at least one"),
        ([[0]], ["a"], [[0]], "Lower k"),
        ([[0], [math.nan]], ["a", "b"], [[0]], "X holds NaN"),
        ([[0], [1]], ["a", "b"], [[math.inf]], "queries holds NaN"),
        ([[0], [1]], ["a"], [[0]], "one value per row"),
        ([[0], [1]], ["a", "b"], [[0, 0]], "X has 1 features"),
        ([0, 1], ["a", "b"], [[0]], "reshape"),
        ([["x"], [1]], ["a", "b"], [[0]], "only numbers"),
        ([[0], [1]], ["a", None], [[0]], "missing labels"),
        ([[0], [1]], ["a", math.nan], [[0]], "missing labels"),
        ([[0], [1]], [1.0, math.nan], [[0]], "missing labels"),
    ],
)
def test_bad_data_says_what_to_change(X, y, queries, says):
    with pytest.raises(ValueError, match=says):
        classify(X, y, queries, Rules(k=2))


@pytest.mark.parametrize(
    "bad", [{"k": 0}, {"k": 2.5}, {"p": math.nan}, {"weight_power": -1}, {"vote_ties": "coin"}]
)
def test_bad_rules_name_the_setting(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must be"):
        Rules(**bad)


def test_ks_must_rise():
    with pytest.raises(ValueError, match="rising"):
        classify_each_k(*FOUR[:2], [FOUR[2]], Rules(), [3, 1])
