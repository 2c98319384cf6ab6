"""Every link of a lesson plan opens as it should, and what it says to expect is so."""

from importlib import import_module

import pytest

from datasets.weaknesses import PATIENTS
from knn_lab.classroom import plans
from knn_lab.classroom.plans import PLANS, minutes
from knn_lab.lessons.limits.compute import awkward, dimensions
from knn_lab.lessons.readouts import model_on
from knn_lab.lessons.regression.compute.regression import prediction
from knn_lab.lessons.scaling.compute.scalers import gain
from knn_lab.quiz.questions.link import QUIZ_SETTINGS, quiz_of
from knn_lab.quiz.questions.pool import TOPICS
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState

STOPS = {name: stop for name, stop in vars(plans).items() if isinstance(stop, plans.Stop)}


class Opened:
    def __init__(self, stop):
        self.page, params = PageState("test"), stop.params
        if stop.route == "playground":
            self.page.declare(Scene(), ())
        elif stop.route == "quiz":
            self.page.declare(None, QUIZ_SETTINGS)
        else:
            steps = {
                step.slug: step
                for step in import_module(f"knn_lab.lessons.{stop.route}.steps").STEPS
            }
            self.step = steps[params.pop("step")]
            self.page.declare(self.step.scene, self.step.settings)
        assert params.keys() <= self.page.table.keys()
        assert self.page.adopt(params) == []

    @property
    def guess(self):
        return self.step.guess.answer(self.page)

    def found(self, **rules):
        return self.page.scene.model.with_rules(**rules).explain(self.page.scene.query)


def opener(it):
    assert not it.page.revealed
    assert it.found().tally == {"Blue": 4, "Green": 1}
    assert it.found(k=1).prediction == "Green"


def measure(it):
    found = it.found(k=4)
    by_name = dict(zip(found.neighbors.tolist(), found.distances.round(2).tolist(), strict=True))
    assert by_name == {0: 2.24, 1: 1, 2: 1, 3: 4.47}
    assert it.page.scene.points.names == tuple("ABCD")


def vote(it):
    assert it.found().tally == {"Red": 2, "Blue": 1}


def dogs(it):
    assert (it.found().tally, it.found(k=1).prediction) == ({"Horse": 3, "Dog": 1}, "Dog")


def last_place(it):
    assert (it.page["k"], len(it.found().distance_tie)) == (5, 3)
    assert it.found(k=4).tally == {"Circle": 2, "Star": 2}
    assert it.found().distance_tie_matters
    assert it.found(distance_ties="all").prediction == "Star"


def odd(it):
    assert it.found().tally == {"Basic": 1, "E": 1, "Plus": 1}
    assert (it.guess, it.found(k=1).prediction) == ("Basic", "E")


def units(it):
    scene = it.page.scene
    thousands = type(scene.model)(scene.points, scene.model.rules, (1, 0.001))
    assert (it.found().prediction, thousands.explain(scene.query).prediction) == ("Plus", "Basic")


def real(it):
    assert it.page["scaler"] == "zscore"
    assert gain("wine", "zscore", it.page["k"]) > 20
    assert -3 < gain("iris", "zscore", it.page["k"]) < 0


def scrub(it):
    assert (tuple(it.step.guess.options), it.guess) == (("k = 1", "k = 9", "k = 101"), "k = 9")
    model = it.page.scene.model.with_rules(k=1)
    assert (model.classify(model.points.X) == model.points.labels).all()


def shuffles(it):
    assert it.guess == "No"


def zero(it):
    model = it.page.scene.model
    assert model.rules.weight_power == 1
    assert (model.classify(model.points.X) == model.points.labels).all()


def beyond(it):
    model = model_on(it.page)
    assert model.points.X.tolist() == [[x, x] for x in range(10)]
    assert (model.rules.k, it.page["x"]) == (3, 18)
    assert prediction(model, 18) == prediction(model, 1e6) == 8


def many_dimensions(it):
    assert it.page["dims"] == 1000
    assert dimensions.nearest_over_farthest(1000) == pytest.approx(0.9, abs=0.03)


def rare(it):
    accuracy, recall = awkward.accuracy_and_recall(model_on(it.page), (it.page["k"],))
    assert (PATIENTS.labels == "Sick").mean() == pytest.approx(0.1)
    assert accuracy.item() == pytest.approx(0.9, abs=0.02)
    assert recall.item() < 0.2


def far(it):
    assert list(it.found().tally.values()) == [5]


def short_check(it):
    assert [kind.name for kind in quiz_of(it.page.values).kinds] == ["predict", "label"]


def long_check(it):
    assert sorted(kind.topic for kind in quiz_of(it.page.values).kinds) == sorted(TOPICS)


@pytest.mark.parametrize("name", STOPS)
def test_the_scene_opens_without_a_notice_and_shows_what_the_plan_expects(name):
    check = many_dimensions if name == "DIMENSIONS" else globals()[name.lower()]
    check(Opened(STOPS[name]))


def test_the_plans_take_15_and_50_minutes_and_use_only_checked_stops():
    assert [minutes(plan) for plan in PLANS.values()] == [15, 50]
    assert {stop for plan in PLANS.values() for stop in plan} == set(STOPS.values())
