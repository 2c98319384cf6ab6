"""What the browser looks up is what `explain` says."""

import math
from dataclasses import replace

import numpy as np
import pytest

from knn_core import DISTANCE_TIES, VOTE_TIES, measure
from knn_lab.board.blobs import answers
from knn_lab.board.spec import k_slider
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene


def verdict_of(found, classes):
    winner = answers.NOBODY if found.prediction is None else classes.index(found.prediction)
    ties = bool(found.vote_tie) * answers.VOTE_TIE
    return winner + ties + found.distance_tie_matters * answers.DISTANCE_TIE


@pytest.mark.parametrize("dties", DISTANCE_TIES)
@pytest.mark.parametrize("vties", VOTE_TIES)
@pytest.mark.parametrize(
    ("p", "w", "scale"), [(2, 0, "none"), (1, 1, "none"), (math.inf, 0, "minmax")]
)
def test_every_blob_equals_explain_on_iris_sepals(dties, vties, p, w, scale):
    model = Scene("iris", k=4, p=p, w=w, scale=scale, dties=dties, vties=vties, draw=7).model
    classes, ks = model.points.classes, (1, 2, 4, 9, 40, 150)
    lattice = lattice_over(model.points.window, (0.1, 0.1))
    field, sweep = answers.field(model, lattice, True), answers.sweep(model, lattice, ks)
    rng = np.random.default_rng(0)
    tied = np.flatnonzero(field["verdicts"] >= answers.VOTE_TIE)
    for cell in [*rng.choice(tied, 10), *rng.choice(len(field["verdicts"]), 6)]:
        query = tuple(lattice.positions[cell])
        each = [model.with_rules(k=k).explain(query) for k in ks]
        verdicts = [verdict_of(found, classes) for found in each]
        spot, found = answers.spot(model, query, ks), each[2]
        assert sweep["verdicts"][:, cell].tolist() == spot["verdicts"].tolist() == verdicts
        assert field["verdicts"][cell] == verdicts[2]
        assert spot["rows"][: spot["voters"][2]].tolist() == found.neighbors.tolist()
        assert field["reach"][cell] == found.neighbors[3]
        drawn = field["lines"].reshape(-1, field["slots"])[cell].tolist()
        lines = [line >> 3 for line in drawn if line != answers.NO_LINE]
        assert lines == sorted(found.neighbors[: field["slots"]])
        votes = [100 * found.shares.get(c, 0) if w else found.tally.get(c, 0) for c in classes]
        assert field["votes"][:, cell] == pytest.approx(votes, abs=0.501)


def test_the_first_label_is_first_by_name_not_by_color():
    scene = Scene(k=2)
    lattice = lattice_over(scene.points.window).coarser(4)
    verdicts = answers.field(scene.model, lattice, False)["verdicts"]
    shown = np.array(scene.points.classes)[verdicts & answers.NOBODY]
    assert shown.tolist() == scene.model.classify(lattice.positions).tolist()


@pytest.mark.parametrize("p", [1, 1.5, 2, math.inf])
def test_the_outline_is_at_distance_one_in_the_scaled_space(p):
    outline = answers.rules_blob(replace(Scene().model.rules, p=p), (2, 0.01))["outline"]
    assert measure((outline * (2, 0.01)).T, p) == pytest.approx(1)


def test_k_has_every_value_to_thirty_and_ends_at_n():
    assert k_slider(342).stops[:30] == tuple(range(1, 31))
    assert k_slider(342).stops[-1] == 342
    assert k_slider(4).stops == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"vote_ties": "nearest"}, "nearest voters are equally far, so row order decides"),
        ({"vote_ties": "shrink"}, "farthest voters are equally far, so row order decides"),
        ({"vote_ties": "shrink", "distance_ties": "random"}, "so a random draw decides"),
    ],
)
def test_the_resting_point_announces_a_second_tie(rules, says):
    model = Scene("iris", k=2).model.with_rules(**rules)
    positions = lattice_over(model.points.window, (0.1, 0.1)).positions
    query = next(tuple(at) for at in positions if model.explain(at).second_tie)
    assert says in answers.spot(model, query, (2,))["notice"]


@pytest.mark.parametrize(
    ("rule", "stops"), [("p", (1, 1.5, math.inf)), ("weight_power", (0, 1, 4)), ("k", (1, 4, 30))]
)
def test_a_sweep_holds_the_field_of_every_stop(rule, stops):
    model = Scene("iris", k=4, vties="weighted", dties="all").model
    lattice = lattice_over(model.points.window, (0.1, 0.1))
    sweep = answers.sweep(model, lattice, stops, rule, shares=True)
    for i, stop in enumerate(stops):
        field = answers.field(model.with_rules(**{rule: stop}), lattice, False)
        assert (sweep["verdicts"][i] == field["verdicts"]).all()
        assert (sweep["votes"][i] == field["votes"]).all()
