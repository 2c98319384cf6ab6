"""Every claim that “How it works” makes."""

import math

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from datasets.worked import DOGS_AND_HORSES, FOUR_POINTS
from knn_lab.lessons.arithmetic_words import TIE, short
from knn_lab.lessons.compute.working import lineup
from knn_lab.lessons.how_it_works import sheets
from knn_lab.lessons.how_it_works.steps import STEPS
from knn_lab.scenes.edits import NO_EDITS
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene
from tests.lessons.visits import arriving, by_slug, opened

FOUR, ANIMALS = (Scene(given=c.points, k=c.k).model for c in (FOUR_POINTS, DOGS_AND_HORSES))
START = FOUR_POINTS.query
STEP = by_slug(STEPS)


def grid(case):
    return [tuple(at) for at in lattice_over(case.points.window, case.snap).positions.tolist()]


def column(sheet, name):
    return ["".join(w for w in line[name] if isinstance(w, str)) for line in sheet["lines"]]


def worked_out(text):
    """The value of arithmetic as the page prints it."""
    for sign, python in {"−": "-", "²": "**2", "√": "sqrt", ",": ""}.items():
        text = text.replace(sign, python)
    return eval(text or "0", {"sqrt": math.sqrt})


def test_the_four_distances():
    sheet = sheets.measuring(FOUR, START, "a")
    assert column(sheet, "result") == ["= 2.24", "= 1", "= 1", "= 4.47"]
    assert column(sheet, "work")[0] == "√((1 − 2)² + (1 − 3)²)"
    assert sheet["legs"] == (0, "1", "2")


def test_each_printed_formula_gives_its_printed_distance_wherever_the_test_point_is():
    for query in [*grid(FOUR_POINTS), (-1.25, -3), (2.123456, 1e6)]:
        sheet = sheets.measuring(FOUR, query, "d")
        lines = zip(column(sheet, "work"), column(sheet, "result"), FOUR.X, strict=True)
        for formula, result, point in lines:
            assert worked_out(formula) == pytest.approx(math.dist(point, query))
            assert worked_out(result[2:]) == pytest.approx(math.dist(point, query), abs=0.005)


def test_points_equally_far_share_a_place():
    sheet = sheets.sorting(FOUR, START)
    assert column(sheet, "head") == ["1st B", "1st C", "3rd A", "4th D"]
    assert sheet["note"] == "B and C are equally far."
    assert sheets.sorting(FOUR, (1, 2.5))["note"] == ""


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_the_ring_reaches_the_kth_point_and_only_k_points_vote(k):
    for query in grid(FOUR_POINTS):
        sheet = sheets.taking(FOUR.with_rules(k=k), query)
        assert sheet["ring"] == pytest.approx(sorted(math.dist(p, query) for p in FOUR.X)[k - 1])
        assert column(sheet, "result") == ["votes"] * k + ["out"] * (4 - k)


def test_k_1_is_a_distance_tie_and_k_2_and_4_are_voting_ties():
    found = [FOUR.with_rules(k=k).explain(START) for k in (1, 2, 3, 4)]
    assert [each.distance_tie for each in found] == [(1, 2), (), (), ()]
    assert [bool(each.vote_tie) for each in found] == [False, True, False, True]
    assert "B and C tie" in sheets.taking(FOUR.with_rules(k=1), START)["note"]


def test_red_wins_two_to_one_and_by_59_percent_with_weights():
    assert column(sheets.voting(FOUR, START), "work") == ["1", "1 + 1"]
    weighted = FOUR.with_rules(weight_power=1)
    assert column(sheets.voting(weighted, START), "work") == ["1/1", "1/1 + 1/2.24"]
    assert weighted.explain(START).shares["Red"] == pytest.approx(0.59, abs=0.005)


@pytest.mark.parametrize("power", [0, 1, 2])
def test_the_printed_votes_add_up(power):
    for query in grid(FOUR_POINTS):
        sheet = sheets.voting(FOUR.with_rules(weight_power=power), query)
        for terms, total in zip(column(sheet, "work"), column(sheet, "result"), strict=True):
            assert worked_out(terms) == pytest.approx(worked_out(total), rel=0.01, abs=0.001)


def test_a_point_at_distance_zero_takes_the_whole_weighted_vote():
    sheet = sheets.voting(FOUR.with_rules(weight_power=1), (3, 3))
    assert column(sheet, "result") == ["1", "0"]
    assert "whole vote" in sheet["note"]


def test_the_nearest_dog_is_outvoted_by_three_horses():
    sheet = sheets.estimating(ANIMALS, DOGS_AND_HORSES.query)
    assert ANIMALS.with_rules(k=1).explain(DOGS_AND_HORSES.query).prediction == "Dog"
    assert column(sheet, "work") == ["≈ 1 ÷ 4", "≈ 3 ÷ 4"]
    assert "outvoted" in sheet["note"]


def test_the_vote_share_is_scikit_learns_probability():
    spots = [at for at in grid(DOGS_AND_HORSES) if not ANIMALS.explain(at).distance_tie]
    fitted = KNeighborsClassifier(4).fit(ANIMALS.X, ANIMALS.points.labels)
    assert len(spots) > 200
    for query, chances in zip(spots, fitted.predict_proba(spots), strict=True):
        printed = column(sheets.estimating(ANIMALS, query), "result")
        assert printed == [f"= {chance:.0%}" for chance in chances]


def test_plain_knn_measures_nothing_in_training_and_every_point_in_predicting():
    calls = []

    def counted(a, b):
        calls.append(1)
        return np.linalg.norm(a - b)

    plain = KNeighborsClassifier(3, algorithm="brute", metric=counted)
    plain.fit(FOUR.X, FOUR.points.labels)
    assert len(calls) == 0
    plain.predict([START])
    assert len(calls) == 4


def test_the_stored_table_ends_with_the_newest_row():
    edits = NO_EDITS
    for i in range(5):
        edits = edits.with_row(FOUR.points, None, (i, 0.5, 0))
    sheet = sheets.stored(Scene(given=FOUR.points, edits=edits).model)
    assert sheet["heading"].endswith("9 stored rows")
    assert len(sheet["lines"]) == sheets.MAX_STORED_LINES
    assert sheet["lines"][-1]["work"] == ["(4, 0.5)"]


@pytest.mark.parametrize(
    ("slug", "link", "answer"),
    [
        ("penguin", {}, "Gentoo"),
        ("penguin", {"x": "180", "y": "36"}, "Adelie"),
        ("ring", {}, "Chinstrap"),
        ("sort", {"x": "6"}, "B"),
        ("sort", {}, "A"),
        ("take", {}, "1"),
        ("take", {"k": "1", "x": "0", "y": "0"}, "0"),
        ("vote", {}, "Red"),
        ("vote", {"k": "4"}, TIE),
        ("probability", {}, "Horse"),
        ("probability", {"k": "1"}, "Dog"),
    ],
)
def test_a_guess_is_judged_on_the_scene_as_it_stands(slug, link, answer):
    guess = STEP[slug].guess
    assert guess.answer(opened(STEP[slug], link)) == answer
    assert answer in guess.options


def test_a_link_cannot_change_the_metric_under_the_printed_formula():
    page, notices = arriving(STEP["measure"], {"p": "1", "scale": "zscore", "x": "4"})
    assert page.scene.model == FOUR
    assert len(notices) == 2
    assert lineup(page.scene.model, page.scene.query)[0].distance == 1


def test_numbers_keep_their_zeros_and_small_ones_their_digits():
    numbers = [100, 10_000.001, -0.0, -2.5, 0.0004]
    assert [short(n) for n in numbers] == ["100", "10,000", "0", "−2.5", "0.0004"]
