"""A step with no board has no board's toolbar, so it brings its own Reset."""

import pytest
from streamlit.testing.v1 import AppTest

from knn_lab.lessons.distance import steps as distance
from knn_lab.lessons.scaling import steps as scaling
from tests.lessons.visits import by_slug, opened


def show(step, page):
    step.body(page)


@pytest.mark.parametrize(
    ("lesson", "slug", "link"),
    [
        (scaling, "real", {"scaler": "robust", "k": "9"}),
        (scaling, "leak", {"table": "iris", "scaler": "minmax", "k": "9"}),
        (distance, "categories", {"second": "car", "years": "3.5"}),
    ],
)
def test_reset_restores_the_controls_and_keeps_the_reveal(lesson, slug, link):
    step = by_slug(lesson.STEPS)[slug]
    page, fresh = opened(step, link), opened(step)
    app = AppTest.from_function(show, args=(step, page), default_timeout=30).run()
    assert page.values != fresh.values
    [reset] = (button for button in app.button if button.label == "Reset")
    assert not reset.click().run().exception
    assert page.values == fresh.values
