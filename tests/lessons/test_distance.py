"""Every claim that “Distance and weights” makes."""

import math
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import minkowski
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from datasets.distance import BANDS, COIN_FLIPS, NEAR_AND_FAR, SCATTERED
from knn_core import Rules
from knn_lab.board.spec import WEIGHTING
from knn_lab.lessons.compute.comparing import disputed
from knn_lab.lessons.distance import boards
from knn_lab.lessons.distance import ruler_boards as rulers
from knn_lab.lessons.distance.categories import ORDERS
from knn_lab.lessons.distance.compute.rulers import (
    coded,
    conflicting_spots,
    direct_and_detour,
    left_out_accuracy,
    unit_ball,
)
from knn_lab.lessons.distance.steps import STEPS
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scoring.scores import scores
from tests.lessons.visits import ODD_LINKS, by_slug, opened, served

STEP = by_slug(STEPS)
GAPS = np.arange(0, 21) / 5


@pytest.mark.parametrize(
    ("slug", "link", "answer"),
    [
        ("paths", {}, "Largest step"),
        ("paths", {"y": "4"}, "All equal"),
        ("ball", {}, "Detour"),
        ("ball", {"power": "1"}, "Equal"),
        ("ball", {"y": "0"}, "Equal"),
        ("ball", {"power": "inf"}, "Direct"),
        ("disagree", {}, "Near the borders between classes"),
        ("disagree", {"p": "2"}, "Nowhere"),
        ("weights", {}, "1/d²"),
        ("weights", {"x": "3.6"}, "1/d"),
        ("weights", {"x": "6"}, "Uniform"),
        ("zero", {}, "All of them"),
        ("zero", {"w": "0"}, "All of them"),
        ("twins", {}, "No"),
        ("custom", {}, "More on y"),
        ("categories", {}, "Integers"),
    ],
)
def test_a_guess_is_judged_on_the_scene_as_it_stands(slug, link, answer):
    assert answer in STEP[slug].guess.options
    assert STEP[slug].guess.answer(opened(STEP[slug], link)) == answer


def test_one_formula_gives_all_three_paths():
    assert [direct_and_detour(4, 3, p)[0].item() for p in (1, 2, math.inf)] == [7, 5, 4]
    assert direct_and_detour(4, 3, 3)[0].item() == pytest.approx(minkowski((0, 0), (4, 3), 3))


def test_a_higher_p_never_gives_more():
    lengths = [direct_and_detour(GAPS, GAPS, p)[0] for p in rulers.BALL.stops]
    assert (np.diff(lengths, axis=0) <= 1e-12).all()


def test_at_one_half_across_a_unit_square_is_4_and_around_its_corner_2():
    assert [each.item() for each in direct_and_detour(1, 1, 0.5)] == [4, 2]


@pytest.mark.parametrize("p", rulers.BALL.stops)
def test_only_below_1_does_the_ball_cave_in_and_a_detour_pay(p):
    direct, detour = direct_and_detour(GAPS, GAPS, p)
    ball = unit_ball(p)
    assert np.linalg.norm(ball, p, axis=1) == pytest.approx(1)
    assert (detour < direct - 1e-9).any() == (p < 1)
    assert (np.abs(ball).sum(axis=1).min() < 1 - 1e-9) == (p < 1)  # inside the diamond


def test_two_metrics_disagree_at_the_test_point_and_where_scikit_learns_do():
    models, points = boards.two_metrics(opened(STEP["disagree"])), SCATTERED.points
    assert [model.explain(SCATTERED.query).prediction for model in models] == ["Orange", "Blue"]
    grid = lattice_over(points.window)
    straight, blocks = (
        KNeighborsClassifier(1, p=p).fit(points.X, points.y).predict(grid.positions) for p in (2, 1)
    )
    untied = ~np.any([m.each_k(grid.positions, [1]).distance_tie[0] for m in models], axis=0)
    cells = disputed(*models, grid)
    assert np.array_equal(cells[untied], (straight != blocks)[untied])
    assert 0.03 < cells.mean() < 0.05


def test_the_near_neighbor_gains_with_each_weighting_and_outvotes_four_from_1_over_d_squared():
    found = [
        Model(NEAR_AND_FAR.points, Rules(5, weight_power=power)).explain(NEAR_AND_FAR.query)
        for power in WEIGHTING.stops
    ]
    assert found[0].tally == {"Blue": 4, "Orange": 1}
    assert (np.diff([each.shares["Orange"] for each in found]) > 0).all()
    assert [each.prediction for each in found[:4]] == ["Blue", "Blue", "Orange", "Orange"]


def test_a_point_at_distance_zero_takes_the_whole_vote_only_with_weights():
    model = opened(STEP["zero"]).scene.model
    found = model.explain(COIN_FLIPS.query)
    assert (found.distances[0], found.shares["Blue"]) == (0, 1)
    assert model.with_rules(weight_power=0).explain(COIN_FLIPS.query).prediction == "Orange"


def test_a_hand_can_land_on_every_point():
    spots = lattice_over(COIN_FLIPS.points.window, COIN_FLIPS.snap).positions.tolist()
    assert all(point in spots for point in COIN_FLIPS.points.X.tolist())


@pytest.mark.parametrize("power", WEIGHTING.stops[1:])
def test_random_labels_score_100_percent_on_themselves_and_chance_when_left_out(power):
    found = scores(Model(COIN_FLIPS.points, Rules(5, weight_power=power)))
    assert found.training == 1
    assert 0.35 < found.leave_one_out <= 0.55


def test_on_iris_sepals_the_only_misses_are_identical_points_that_disagree():
    page = opened(STEP["twins"])
    model, points = page.scene.model, page.scene.points
    missed = points.X[model.classify(points.X) != points.labels]
    assert scores(model).training == pytest.approx(0.927, abs=5e-4)
    assert np.array_equal(np.unique(missed, axis=0), conflicting_spots(model))
    assert list(page.scene.query) in missed.tolist()


def test_weighing_the_telling_feature_helps_and_the_other_hurts():
    model, points = Model(BANDS.points, Rules(5)), BANDS.points
    on_x, equal, on_y = (left_out_accuracy(model, each) for each in ((5, 1), (1, 1), (1, 5)))
    assert on_x + 0.1 < equal < on_y - 0.1
    knn = KNeighborsClassifier(metric_params={"w": np.array([1.0, 25.0])})
    assert on_y == pytest.approx(cross_val_score(knn, points.X, points.y, cv=LeaveOneOut()).mean())


def test_integer_codes_invent_an_order_that_decides_the_verdict():
    verdicts = [coded(order, 2.0, one_hot=False).found.prediction for order in ORDERS.values()]
    assert verdicts == ["Plus", "Basic"]


def test_one_hot_keeps_categories_equally_far_apart_in_any_order():
    for years in GAPS:
        one, other = (coded(order, years, one_hot=True) for order in ORDERS.values())
        assert one.distances == pytest.approx(other.distances)
        assert one.found.prediction == other.found.prediction
    assert {math.dist(a, b) for a, b in combinations(one.codes.values(), 2)} == {math.sqrt(2)}


@pytest.mark.parametrize(
    "slug", ["paths", "ball", "disagree", "weights", "zero", "twins", "custom"]
)
def test_a_board_holds_its_answer_back_until_the_reveal_and_survives_odd_links(slug):
    step, spec = STEP[slug], getattr(rulers, slug, None) or getattr(boards, slug)
    hidden = served(spec, opened(step, revealed=False))
    assert not any("regions" in panel or panel["marks"] for panel in hidden["panels"])
    assert {addon["module"] for addon in hidden["addons"]} <= {"ways", "paths", "ball"}
    for link in ODD_LINKS:
        page = opened(step, link(step.scene.points))
        assert served(spec, page)["panels"]
        assert step.guess.answer(page) in step.guess.options
        if step.guess.proof:
            assert served(spec, page.previewing(**step.guess.proof(page)))["panels"]


def test_the_near_neighbor_is_over_three_times_nearer_than_the_rest():
    [scene] = [step.scene for step in STEPS if step.slug == "weights"]
    nearest, second, *_ = scene.model.explain(scene.query).distances
    assert second > 3 * nearest


@pytest.mark.parametrize("p", ["1", "inf"])
def test_metrics_disagree_only_where_two_classes_are_about_equally_near(p):
    points, grid = SCATTERED.points, lattice_over(SCATTERED.points.window)
    spots = grid.positions[disputed(*boards.two_metrics(opened(STEP["disagree"], {"p": p})), grid)]
    blue, orange = (KDTree(points.X[points.y == c]).query(spots)[0] for c in (0, 1))
    assert np.median(np.maximum(blue / orange, orange / blue)) < 1.15


def test_more_weight_on_y_beats_equal_weights_at_every_stop_of_both_sliders():
    model = Model(BANDS.points, Rules(5))
    equal = left_out_accuracy(model, (1, 1))
    for less, more in combinations(boards.FEATURE_WEIGHTS, 2):
        assert (
            left_out_accuracy(model, (more, less)) < equal < left_out_accuracy(model, (less, more))
        )


@pytest.mark.parametrize("slug", ["zero", "twins"])
@pytest.mark.parametrize(("w", "weights"), [("0", "uniform"), ("1", "distance")])
def test_a_score_that_ties_make_differ_has_scikit_learns_beside_it(slug, w, weights):
    page = opened(STEP[slug], {"w": w})
    X, y, knn = page.scene.points.X, page.scene.points.y, KNeighborsClassifier(weights=weights)
    theirs = knn.fit(X, y).score(X, y), cross_val_score(knn, X, y, cv=LeaveOneOut()).mean()
    [gauges] = getattr(boards, slug)(page).addons
    for row, score in zip(gauges.data["rows"], theirs, strict=True):
        assert f"{score:.1%}" in (row["note"] or f"{row['value']:.1%}")
