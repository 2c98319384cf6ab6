"""What the regression lesson claims."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from datasets.curves import LINE, TRAIL, diabetes
from knn_core import Rules
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.regression.boards import regression_board
from knn_lab.lessons.regression.compute.regression import errors, neighbors, prediction, predictions
from knn_lab.lessons.regression.steps import STEPS
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from tests.lessons.visits import by_slug, opened

KM, METERS = TRAIL.X[:, :1], TRAIL.X[:, 1]
ALONG = np.linspace(0, 8, 1500) + 1e-7  # off every midpoint, where scikit-learn's ties differ
STEP = by_slug(STEPS)


@pytest.mark.parametrize(("power", "weights"), [(0, "uniform"), (1, "distance")])
def test_predictions_are_those_of_scikit_learn(power, weights):
    ks = (1, 2, 8, 50)
    ours = predictions(Model(TRAIL, Rules(weight_power=power)), ALONG, ks)
    for k, means in zip(ks, ours, strict=True):
        theirs = KNeighborsRegressor(k, weights=weights).fit(KM, METERS).predict(ALONG[:, None])
        assert means == pytest.approx(theirs)


@pytest.mark.parametrize("ties", ["first", "all", "random"])
@pytest.mark.parametrize("power", [0, 2])
def test_the_lit_neighbors_are_the_ones_that_are_averaged_even_in_a_tie(ties, power):
    model = Model(diabetes(), Rules(weight_power=power, distance_ties=ties))
    xs, ks = (17, 25.05, 30, 30.33), (1, 7, 22)
    found, means = neighbors(model, xs, ks), predictions(model, xs, ks)
    assert found.tied.any()
    for at, i in np.ndindex(len(xs), len(ks)):
        voters = found.voters[at, i]
        values, weights = diabetes().X[found.rows[at, :voters], 1], found.weights[at, :voters]
        assert np.average(values, weights=weights) == pytest.approx(means[i, at])
        assert found.lead[at, i] == pytest.approx(weights[0] / weights.sum())
        assert (voters > ks[i]) == (ties == "all" and found.tied[at, i])


def test_the_curve_moves_only_when_a_neighbor_is_swapped_and_by_less_at_a_larger_k():
    model, ks, heights = Model(TRAIL, Rules()), (1, 2, 5, 15, 30), []
    rows = neighbors(model, ALONG, ks).rows
    for k, curve in zip(ks, predictions(model, ALONG, ks), strict=True):
        swapped = np.diff(np.sort(rows[:, :k]), axis=0).any(axis=1)
        jumps = np.abs(np.diff(curve))
        assert jumps[~swapped].max() < 1e-9
        heights.append(jumps[swapped].mean())
    assert heights == sorted(heights, reverse=True)


@pytest.mark.parametrize("power", [1, 2, 8])
def test_weights_pin_the_curve_to_every_point_and_bend_the_steps(power):
    model = Model(TRAIL, Rules(weight_power=power))
    for curve in predictions(model, KM, (2, 8, 50)):
        assert curve == pytest.approx(METERS)
    assert np.mean(np.diff(predictions(model, ALONG, [8])) != 0) > 0.95


def test_errors_are_those_of_leaving_one_out_and_least_at_a_k_in_between():
    found = errors(Model(TRAIL, Rules()))
    for k in 1, 6, 49:
        guesses = cross_val_predict(KNeighborsRegressor(k), KM, METERS, cv=LeaveOneOut())
        assert found.left_out[k - 1] == pytest.approx(np.sqrt(np.mean((guesses - METERS) ** 2)))
    assert (found.training[0], found.best_k) == (0, 6)
    assert found.left_out[-1] == pytest.approx(found.baseline)
    assert np.ptp(predictions(Model(TRAIL, Rules()), ALONG, [50])) < 1e-9
    assert STEP["error"].guess.answer(opened(STEP["error"])) == "A k in between"


def test_past_the_data_the_prediction_is_flat():
    assert {prediction(Model(LINE, Rules(3)), x) for x in (9, 18, 100, 1e6)} == {8}
    assert STEP["beyond"].takeaway(opened(STEP["beyond"], {"k": "7"})).endswith("average 8.")


def test_body_mass_index_beats_the_average_but_leaves_most_of_the_scatter():
    page = opened(STEP["real"])
    found = errors(model_on(page, diabetes()))
    assert (round(found.baseline), round(found.left_out.min())) == (77, 63)
    assert found.left_out.min() ** 2 > found.baseline**2 / 2
    assert len(set(diabetes().X[:, 0])) < len(diabetes()) / 2
    assert STEP["real"].guess.answer(page) == "Somewhat"


def test_the_real_errors_do_not_depend_on_the_order_of_the_rows():
    model = model_on(opened(STEP["real"]), diabetes())
    backward = replace(model, points=replace(model.points, X=model.points.X[::-1].copy()))
    assert errors(backward).left_out == pytest.approx(errors(model).left_out)


@pytest.mark.parametrize("reveal", [False, True])
def test_no_prediction_reaches_the_browser_before_the_reveal(reveal):
    page = opened(STEP["error"], {"x": "3.333"}, revealed=reveal)
    addon, *chart = regression_board(page, model_on(page), error=True).addons
    lookup = addon.lookup(lattice_over(TRAIL.window), *addon.args)
    sent = "tenths" in lookup, "curve" in lookup, "tenths" in addon.data["exact"], bool(chart)
    assert sent == (reveal,) * 4
