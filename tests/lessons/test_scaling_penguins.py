"""Every claim of the two steps on scaling that the course uses, and the view of true distances."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from datasets.penguins import BILL, EVERY, MASS, measured
from knn_lab.board.true_distances import AXES, true_distances
from knn_lab.lessons.scaling.compute import weighing
from knn_lab.lessons.scaling.compute.weighing import PENGUINS, PLAIN
from knn_lab.lessons.scaling.penguin_steps import AS_KNN_SEES, UNITS, accuracy, cloud_board
from knn_lab.scenes.edits import Edits
from knn_lab.scenes.model import SCALERS, make_scaler
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState
from tests.lessons.visits import opened


def test_grams_make_upright_bands_and_a_scaler_does_not():
    xs, ys = np.meshgrid(np.arange(2803, 6000, 20), np.linspace(34, 54, 9))
    spots = np.column_stack([xs.ravel(), ys.ravel()])
    maps = (
        weighing.model(units).classify(spots).reshape(xs.shape) for units in ("grams", "zscore")
    )
    grams, scaled = ((each == each[0]).all(axis=0).mean() for each in maps)
    assert grams > 0.95 > 0.3 > scaled


def test_in_grams_the_ring_is_taller_than_the_chart_wherever_the_test_point_is():
    left, right, bottom, top = PENGUINS.window
    xs, ys = np.meshgrid(np.arange(left, right + 1, 25), np.linspace(bottom, top, 27))
    model = KNeighborsClassifier(weighing.K).fit(PENGUINS.X, PENGUINS.y)
    radii = model.kneighbors(np.column_stack([xs.ravel(), ys.ravel()]))[0][:, -1]
    assert 2 * radii.min() > top - bottom


@pytest.mark.parametrize(
    ("units", "met"), list(zip(UNITS, [False, False, True, True], strict=True))
)
def test_only_a_scaler_meets_the_goal_and_the_score_is_a_pipelines(units, met):
    X, y = measured(MASS, BILL, count=EVERY)
    others = np.setdiff1d(np.arange(EVERY), np.arange(60) * EVERY // 60)
    factors = PLAIN.get(units, (1, 1))
    model = make_pipeline(make_scaler("none" if units in PLAIN else units), KNeighborsClassifier())
    model.fit(PENGUINS.X * factors, PENGUINS.y)
    assert accuracy(units) == pytest.approx(model.score(X[others] * factors, y[others]))
    [gauge] = cloud_board(opened(AS_KNN_SEES, {"units": units})).addons[0].data["rows"]
    assert gauge["note"].startswith(f"{round(accuracy(units) * len(others))} of {len(others)} ")
    assert AS_KNN_SEES.goal.met(opened(AS_KNN_SEES, {"units": units})) == met


@pytest.mark.parametrize(
    ("units", "first", "ranges"),
    [
        ("grams", ["3,750", "39.1"], ["3,150", "19.5"]),
        ("kilograms", ["3.75", "39.1"], ["3.15", "19.5"]),
        ("zscore", ["−0.59", "−0.86"], ["3.88", "3.77"]),
        ("minmax", ["0.29", "0.26"], ["1", "1"]),
    ],
)
def test_the_table_before_and_after(units, first, ranges):
    rows = cloud_board(opened(AS_KNN_SEES, {"units": units})).addons[-1].data["rows"]
    assert rows[0] == (0, ["3,750", "39.1", *first])
    assert rows[-1] == ("Range", ["3,150", "19.5", *ranges])


def playground(scene):
    page = PageState("playground")
    page.declare(scene, [AXES])
    return page


@pytest.mark.parametrize("scale", SCALERS)
def test_the_true_axes_read_what_the_scaler_makes_of_each_point(scale):
    sent = true_distances(playground(Scene(given=PENGUINS, scale=scale))).data
    ticks = (PENGUINS.X - sent["origin"]) / sent["units"]
    assert ticks == pytest.approx(make_scaler(scale).fit_transform(PENGUINS.X))
    assert ("(g)" in sent["axes"][0]) == (scale == "none")


@pytest.mark.parametrize("left", [0, 1])
def test_the_true_axes_need_no_spread(left):
    scene = replace(Scene(scale="zscore"), edits=Edits(deleted=tuple(range(left, 60))))
    assert true_distances(playground(scene)).data["units"] == [1, 1]
