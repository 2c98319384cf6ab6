"""What the course's steps on measuring between penguins claim."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore

from datasets import penguin_cases as cases
from datasets.penguins import SPECIES, colony, measured
from knn_lab.lessons.distance import penguin_boards as boards
from knn_lab.lessons.distance.compute.terms import comparisons
from knn_lab.lessons.distance.penguin_steps import FOUR_FEATURES, NEAR_VOTES, RULER
from knn_lab.scenes.lattice import lattice_over
from tests.lessons.visits import opened, served


def test_the_straight_line_picks_a_and_the_grid_picks_b_of_another_species():
    found = [opened(RULER, {"p": p}).scene.model.explain(cases.TWO_RULERS.query) for p in "21"]
    assert [cases.RIVALS[each.neighbors[0]] for each in found] == ["A", "B"]
    assert [each.prediction for each in found] == ["Chinstrap", "Gentoo"]
    page = opened(RULER, revealed=False)
    assert RULER.guess.answer(page) == "Penguin B"
    assert RULER.guess.options["Penguin A"].reply(page) == (
        "The two gaps to A add up to 5 mm. That is more than the 4.3 mm to B."
    )
    assert RULER.guess.answer(opened(RULER, {"x": "200"})) == "Penguin A"


def test_the_rulers_sums_are_scipys_at_every_spot_and_power():
    [addon] = boards.ruler(opened(RULER)).addons
    grid = lattice_over(cases.TWO_RULERS.points.window, cases.TWO_RULERS.snap)
    [powers], rivals = addon.args, colony().X[list(cases.RIVALS)]
    expected = [cdist(rivals, grid.positions, "minkowski", p=p) for p in powers]
    assert addon.lookup(grid, powers)["distances"] == pytest.approx(np.ravel(expected))


def test_before_the_guess_only_the_straight_line_is_sent():
    [addon] = served(boards.ruler, opened(RULER, {"p": "1"}, revealed=False))["addons"]
    assert addon["data"]["powers"] == ["2"]


def test_three_far_votes_beat_two_near_ones_until_any_weighting_is_on():
    page = opened(NEAR_VOTES, revealed=False)
    found = page.scene.model.explain(page.scene.query)
    assert colony().labels[found.neighbors].tolist() == ["Chinstrap"] * 2 + ["Adelie"] * 3
    assert cases.OUTVOTED_SPECIES == "Chinstrap"
    assert page.scene.query not in map(tuple, colony().X.tolist())
    met = [NEAR_VOTES.goal.met(page.previewing(w=float(w))) for w in (0, 1, 2, 8)]
    assert met == [False, True, True, True]
    assert boards.near_votes(page).handle == "fixed"


def test_show_me_meets_the_goal_from_anywhere():
    page = opened(NEAR_VOTES, {"x": "190", "y": "41"}, revealed=False)
    assert NEAR_VOTES.goal.met(page.previewing(**NEAR_VOTES.proof(page)))


def test_every_sum_over_four_features_can_be_checked_from_the_figures_shown():
    [addon] = boards.four_features(opened(FOUR_FEATURES)).addons
    standardized = zscore(measured(*cases.FEATURES)[0])
    for shown in addon.data["comparisons"]:
        own, other, gaps, squares, distances = (
            np.array([float(text.replace("−", "-")) for text in line])
            for line in (*shown["lines"], shown["squares"], shown["distances"])
        )
        assert other == pytest.approx(standardized[shown["row"]], abs=0.05)
        assert gaps == pytest.approx(own - other)
        assert squares == pytest.approx(gaps**2)
        assert distances == pytest.approx(np.sqrt(squares.cumsum()), abs=0.005)


def test_the_lookalike_is_a_gentoo_on_the_plot_and_a_chinstrap_by_all_four():
    X, y = measured(*cases.FEATURES)
    far = np.linalg.norm((X - cases.LOOKALIKE_FEATURES) / X.std(axis=0), axis=1)
    assert SPECIES[y[far.argmin()]] == cases.LOOKALIKE_SPECIES == "Chinstrap"
    assert {SPECIES[y[each.row]] for each in comparisons()[:-1]} == {"Gentoo"}
    assert comparisons()[-1].row == far.argmin()
    assert cases.LOOKALIKE.points.window.holds(colony().X[[each.row for each in comparisons()]])
    assert comparisons()[0].places[1::2] == (1, 16)
    assert FOUR_FEATURES.guess.answer(opened(FOUR_FEATURES)) == "It can only grow"


def test_the_two_new_features_stay_hidden_until_the_guess():
    [addon] = boards.four_features(opened(FOUR_FEATURES, revealed=False)).addons
    assert {len(each["squares"]) for each in addon.data["comparisons"]} == {2}
