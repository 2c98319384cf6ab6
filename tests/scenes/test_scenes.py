import base64
import contextlib
import io
import math
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from datasets import catalog
from datasets.shapes import SHAPES
from knn_core import classify
from knn_lab.scenes.edits import NO_EDITS, Edits, read_edits, rows_of, write_edits
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import SCALERS, make_scaler
from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import MAX_LINK, read_link, write_link
from knn_lab.scoring.scores import scores
from knn_lab.scoring.script import script


@pytest.mark.parametrize("data", SHAPES)
@pytest.mark.parametrize("n", [6, 1000])
def test_shapes_have_their_size_and_stay_in_view(data, n):
    points = Scene(data, n=n).points
    assert len(points) == n
    assert points.window.holds(points.X)


def test_noise_changes_that_share_of_labels_and_no_position():
    clean, noisy = Scene(n=200).points, Scene(n=200, noise=15).points
    assert (clean.X == noisy.X).all()
    assert (clean.y != noisy.y).sum() == 30


def test_the_opening_scene_has_three_unequal_classes_and_loads_no_big_library():
    assert len(set(np.bincount(Scene().points.y))) == 3
    code = (
        "import sys, knn_lab.shell.menu; from streamlit.testing.v1 import AppTest\n"
        "knn_lab.shell.menu.warm_up = lambda routes: None\n"
        "knn_lab.shell.record.is_received = lambda: True\n"
        "app = AppTest.from_string('import app').run(timeout=120)\n"
        "assert app.expander and not app.exception\n"
        "print({'sklearn', 'pandas'} & set(sys.modules))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2]
    )
    assert ran.stdout.strip() == "set()"


@pytest.mark.parametrize("data", catalog.TITLES)
def test_the_lattice_covers_the_window_with_round_numbers(data):
    window = Scene(data).points.window
    xs = lattice_over(window).x.values
    assert xs[0] <= window.left < window.right <= xs[-1]
    assert 90 < len(xs) < 190
    assert all(x == round(x, 4) for x in xs)


@pytest.mark.parametrize("scale", SCALERS)
def test_a_stretch_gives_the_scalers_neighbors(scale):
    scene = Scene("penguins", fx=0, fy=3, scale=scale)
    X, queries = scene.points.X, lattice_over(scene.points.window).coarser(5).positions
    scaler = make_scaler(scale).fit(X)
    theirs = classify(scaler.transform(X), scene.points.labels, scaler.transform(queries))
    assert scene.model.classify(queries).tolist() == theirs.tolist()


@pytest.mark.parametrize("scale", SCALERS)
def test_scores_equal_scikit_learns(scale):
    scene = Scene(noise=20, scale=scale)
    X, y = scene.points.X, scene.points.labels
    model = make_pipeline(make_scaler(scale), KNeighborsClassifier())
    found = scores(scene.model, scale)
    assert found.training == model.fit(X, y).score(X, y)
    assert found.leave_one_out == cross_val_score(model, X, y, cv=LeaveOneOut()).mean()
    assert scores(Scene(k=60).model).leave_one_out is None
    assert scores(Scene().model).baseline == 27 / 60


@pytest.mark.parametrize("scale", ["zscore", "minmax", "robust"])
@pytest.mark.parametrize(
    "rules", [{"vties": "abstain"}, {"dties": "all", "w": 1.0}, {"dties": "random", "p": 1.0}]
)
def test_leave_one_out_equals_deleting_each_point_in_turn(scale, rules):
    scene = Scene("iris", k=4, scale=scale, **rules)
    right = [
        replace(scene, edits=Edits(deleted=(row,))).model.classify([at])[0] == label
        for row, (at, label) in enumerate(zip(scene.points.X, scene.points.labels, strict=True))
    ]
    assert scores(scene.model, scale).leave_one_out == np.mean(right)


@pytest.mark.parametrize("scale", ["zscore", "minmax", "robust"])
def test_the_left_out_point_does_not_reach_the_scaler(scale):
    points = Scene(n=12, noise=25, seed=24).points
    model = Scene(given=points, k=1, scale=scale).model
    honest = make_pipeline(make_scaler(scale), KNeighborsClassifier(1))
    expected = cross_val_score(honest, points.X, points.y, cv=LeaveOneOut()).mean()
    assert scores(model, scale).leave_one_out == expected != scores(model).leave_one_out


def test_scores_are_worked_out_once_for_equal_scenes():
    one, other = (Scene(scale="robust").model for _ in range(2))
    assert scores(one, "robust") is scores(other, "robust")


points = st.tuples(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6), st.integers(0, 2))


@given(st.lists(st.tuples(st.none() | st.integers(0, 5), st.none() | points), max_size=6))
def test_edits_act_like_a_list_and_survive_a_link(steps):
    base, edits = Scene(n=12).base, NO_EDITS
    rows = rows_of(base)
    for row, point in steps:
        edits = edits.with_row(base, row, point)
        at = len(rows) if row is None else row
        rows[at : at + 1] = [point] if point else []
    scene = Scene(n=12, edits=edits, p=math.inf, x=0.1)
    values, notices = read_link(write_link(vars(scene), SETTINGS), SETTINGS)
    assert (Scene(**values), notices) == (scene, [])
    assert rows_of(scene.points) == rows


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("k", "abc"),
        ("k", "-3"),
        ("k", "2.5"),
        ("x", "nan"),
        ("y", "inf"),
        ("p", "0"),
        ("n", "1001"),
        ("data", "![x](y)"),
    ],
)
def test_a_bad_value_falls_back_and_is_not_repeated(name, text):
    values, [notice] = read_link({name: text, "w": "1"}, SETTINGS)
    assert Scene(**values) == Scene(w=1)
    assert f"“{name}”" in notice
    assert f"“{text}" not in notice


def test_edits_cut_off_anywhere_are_refused():
    text = write_edits(Edits(added=((1.5, 2.5, 0),), deleted=(3,)))
    for end in range(len(text)):
        with pytest.raises(ValueError, match=r"cut off|damaged|base64"):
            read_edits(text[:end])


@pytest.mark.parametrize(
    "content",
    [
        b"[]",
        b'{"added":[[NaN,0,0]]}',
        b'{"window":[0,0,0,0]}',
        b'{"classes":[1]}',
        b"[" * 50_000,
        b" " * 10**7,
    ],
    ids=lambda content: str(content[:12]),
)
def test_edits_that_we_never_wrote_are_refused(content):
    text = base64.urlsafe_b64encode(zlib.compress(content)).decode()
    with pytest.raises(ValueError, match=r"."):
        read_edits(text)


def test_a_link_past_the_limit_is_ignored():
    values, [notice] = read_link({"k": "3", "edits": "A" * MAX_LINK}, SETTINGS)
    assert values["k"] == 5
    assert "8,000" in notice


def printed(scene):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(script(scene), {})
    return out.getvalue().removeprefix("Predicted: ").rstrip("\n")


@given(
    st.sampled_from([data for data in catalog.TITLES if data != "blank"]),
    st.integers(1, 40),
    st.sampled_from([1.0, 1.5, 2.0, math.inf]),
    st.sampled_from([0.0, 1.0, 3.0]),
    st.sampled_from(list(SCALERS)),
    st.sampled_from(["first-label", "nearest", "abstain"]),
)
def test_the_script_gives_the_boards_verdict_or_says_why_not(data, k, p, w, scale, vties):
    scene = Scene(data, k=k, p=p, w=w, scale=scale, vties=vties)
    found, warned = scene.model.explain(scene.query), "may differ" in script(scene)
    assert printed(scene) == found.prediction or warned
    assert found.vote_tie or found.distance_tie_matters or not warned


def test_names_in_the_script_stay_text():
    name = "a'\"); raise SystemExit #\\"
    assert printed(Scene(edits=Edits(classes=(name, "b", "c")))) == name


def test_a_snap_that_does_not_suit_the_window_gives_the_usual_lattice():
    window = Scene(edits=Edits(window=(0, 1e6, 0, 1e6))).points.window
    assert lattice_over(window, (0.1, 0.1)) == lattice_over(window)
