"""A reveal moves the controls to the answer that it gives."""

from importlib import import_module

import pytest

from tests.lessons.visits import by_slug, opened


@pytest.mark.parametrize(
    ("route", "slug", "link", "answer", "shown"),
    [
        ("choosing_k", "scrub", {}, "k = 9", {"k": 9}),
        ("choosing_k", "variance", {"k": "51"}, "k = 1", {"k": 1}),
        ("distance", "weights", {}, "1/d²", {"w": 2}),
        ("distance", "weights", {"x": "3.6"}, "1/d", {"w": 1}),
        ("distance", "zero", {"w": "0"}, "All of them", {"w": 1}),
        ("distance", "custom", {"wx": "10"}, "More on y", {"wx": 1, "wy": 5}),
        ("distance", "categories", {}, "Integers", {"second": "car"}),
        ("regression", "error", {}, "A k in between", {"k": 6}),
        ("limits", "outlier", {"k": "5"}, "Over a tenth", {"k": 1}),
    ],
)
def test_the_picture_shows_the_answer(route, slug, link, answer, shown):
    step = by_slug(import_module(f"knn_lab.lessons.{route}.steps").STEPS)[slug]
    page = opened(step, link, revealed=False)
    assert step.guess.answer(page) == answer
    page.set(reveal=True, **step.guess.proof(page))
    assert {name: page[name] for name in shown} == shown
    assert step.guess.answer(page) == answer


@pytest.mark.parametrize("slug", ["error", "real"])
def test_a_regression_is_drawn_at_the_k_that_its_takeaway_names(slug):
    step = by_slug(import_module("knn_lab.lessons.regression.steps").STEPS)[slug]
    page = opened(step, {"k": "2"}, revealed=False)
    page.set(reveal=True, **step.guess.proof(page))
    assert f"k = {page['k']} " in step.takeaway(page)
