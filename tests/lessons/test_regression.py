"""What the regression lesson claims."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from datasets.curves import LINE, TRAIL, diabetes
from datasets.penguin_cases import MASSES
from knn_core import Rules
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.regression.boards import answers, regression_board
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
    for k, flat in (1, 9), (3, 8), (7, 6), (10, 4.5):
        said = STEP["beyond"].takeaway(opened(STEP["beyond"], {"k": str(k)}))
        assert f"With k = {k}, KNN predicts {flat} even" in said


def test_body_mass_index_beats_the_average_but_leaves_most_of_the_scatter():
    page = opened(STEP["real"])
    found = errors(model_on(page, diabetes()))
    assert (round(found.baseline), round(found.left_out.min())) == (77, 63)
    assert found.left_out.min() ** 2 > found.baseline**2 / 2
    assert len(set(diabetes().X[:, 0])) < len(diabetes()) / 2
    assert STEP["real"].guess.answer(page) == "By less than half"


def test_the_real_errors_do_not_depend_on_the_order_of_the_rows():
    model = model_on(opened(STEP["real"]), diabetes())
    backward = replace(model, points=replace(model.points, X=model.points.X[::-1].copy()))
    assert errors(backward).left_out == pytest.approx(errors(model).left_out)


@pytest.mark.parametrize("reveal", [False, True])
def test_no_prediction_reaches_the_browser_before_the_reveal(reveal):
    page = opened(STEP["error"], {"x": "3.333"}, revealed=reveal)
    addon, *chart = regression_board(page, model_on(page), error=True).addons
    lookup = addon.lookup(lattice_over(TRAIL.window), *addon.args)
    sent = "means" in lookup, "curve" in lookup, "means" in addon.data["exact"], bool(chart)
    assert sent == (reveal,) * 4


def test_the_penguins_mass_is_the_average_of_five_with_no_tie_and_each_guess_is_a_k():
    step = STEP["penguin_mass"]
    page = opened(step)
    assert not neighbors(model_on(page), [221], [1, 5]).tied.any()
    for option, k in zip(step.guess.options.values(), (1, 5, 60), strict=True):
        mass = KNeighborsRegressor(k).fit(MASSES.X[:, :1], MASSES.X[:, 1]).predict([[221]]).item()
        assert f"{mass:,.0f} g" in option.reply(page.previewing(**option.shows))


def test_at_a_tie_the_board_is_sent_scikit_learns_prediction_too():
    xs, ks = np.arange(180, 231), (1, 5, 9)
    sent = answers(Model(MASSES, Rules()), xs, ks, told=True, decimals=0)
    fits = [KNeighborsRegressor(k).fit(MASSES.X[:, :1], MASSES.X[:, 1]) for k in ks]
    theirs = np.transpose([fit.predict(xs[:, None]) for fit in fits]).ravel()
    assert sent["theirs"] == pytest.approx(theirs, abs=0.5)
    assert (sent["theirs"] != sent["means"]).any()


def test_only_errors_that_rest_on_ties_have_scikit_learns_beside_them():
    def figures(slug, points):
        page = opened(STEP[slug])
        return regression_board(page, model_on(page, points), error=True).addons[1].data

    assert len(figures("error", TRAIL)["rows"]) == 2
    real, (X, y) = figures("real", diabetes()), np.hsplit(diabetes().X, 2)
    guesses = cross_val_predict(KNeighborsRegressor(20), X, y, cv=LeaveOneOut())
    left_out = np.sqrt(np.mean((guesses - y) ** 2))
    assert real["rows"][2]["texts"][real["stops"].index("20")].startswith(f"{left_out:.1f}, ")


def test_an_average_stays_among_its_neighbors_so_a_large_k_cuts_off_the_peaks():
    model, ks = Model(TRAIL, Rules()), (1, 5, 15, 50)
    rows, curves = neighbors(model, ALONG, ks).rows, predictions(model, ALONG, ks)
    for k, curve in zip(ks, curves, strict=True):
        heights = METERS[rows[:, :k]]
        assert ((heights.min(axis=1) <= curve) & (curve <= heights.max(axis=1))).all()
    assert (np.diff(np.ptp(curves, axis=1)) < 0).all()


@pytest.mark.parametrize("k", [1, 2, 40, 50])
def test_the_takeaway_speaks_of_one_flat_step_just_when_the_curve_is_one(k):
    page = opened(STEP["steps"], {"k": str(k)})
    flat = np.ptp(predictions(model_on(page), ALONG, [k])) < 1e-9
    assert ("one flat step" in STEP["steps"].takeaway(page)) == flat


@pytest.mark.parametrize(("k", "w"), [(1, 0), (1, 8), (8, 0), (8, 1), (50, 0), (50, 8)])
def test_the_takeaway_says_that_weights_bend_the_steps_just_when_they_do(k, w):
    page = opened(STEP["weighted"], {"k": str(k), "w": str(w)})
    model = model_on(page)
    bent = not np.allclose(*(predictions(m, ALONG, [k]) for m in (model, Model(TRAIL, Rules()))))
    assert STEP["weighted"].takeaway(page).startswith("Weights bend") == bent
