"""The words of the lessons on distance, regression and limits, at the ends of every control."""

from itertools import product

import pytest

from knn_lab.lessons.step import worded
from knn_lab.lessons.stop import StepStop, steps_of
from knn_lab.shell.prose import marked_up
from tests.lessons.visits import ODD_LINKS, arriving, opened

LONGEST = {"intro": 210, "question": 100, "takeaway": 140, "explanation": 330}
LONGEST_REPLY = 150

BOARD, WEIGHTING, METRIC = {"x": (0, 8), "y": (0, 6)}, {"w": (0, 8)}, {"p": (1, "inf")}
TRAIL = {"x": (0, 8), "k": (1, 50)}
ENDS = {
    "distance/ruler": {"x": (198, 214), "y": (43, 55)} | METRIC,
    "distance/near_votes": {"x": (190, 202), "y": (41, 50)} | WEIGHTING,
    "distance/four_features": {"features": (1, 4), "other": (1, 9)},
    "distance/by_hand": {"k": (1, 30)},
    "distance/paths": BOARD | METRIC,
    "distance/ball": {"x": (-2, 2), "y": (-1.5, 1.5), "power": (0.25, "inf")},
    "distance/disagree": METRIC,
    "distance/weights": BOARD | WEIGHTING,
    "distance/zero": WEIGHTING,
    "distance/twins": WEIGHTING,
    "distance/custom": {"wx": (0.1, 10), "wy": (0.1, 10)},
    "distance/categories": {"second": ("bus", "car"), "years": (0, 4)},
    "regression/penguin_mass": {"x": (175, 235), "k": (1, 60)},
    "regression/average": TRAIL,
    "regression/steps": TRAIL,
    "regression/weighted": TRAIL | WEIGHTING,
    "regression/error": TRAIL,
    "regression/beyond": {"x": (-2, 22), "k": (1, 10)},
    "regression/real": {"x": (16, 44), "k": (1, 442)},
    "limits/dimensions": {"dims": (2, 1000)},
    "limits/irrelevant": {"extra": (0, 100)},
    "limits/rare": {"k": (1, 41)},
    "limits/mislabeled": {"wrong": (0, 40)},
    "limits/outlier": {"k": (1, 9)},
    "limits/far": {"x": (6, 1000)},
    "limits/leak": {"features": (20, 2000)},
    "limits/cost": {"rows": (500, 50_000)},
    "limits/strengths": {"digit": (1, 540)},
}
# Their questions are about the scene as it stands. All others name their settings.
FOLLOW_THE_SCENE = {"ruler", "paths", "ball", "disagree", "weights", "mislabeled", "categories"}


def pages(key, revealed):
    step, ends = StepStop.named(key).step, ENDS[key]
    links = [{}, *(dict(zip(ends, map(str, at), strict=True)) for at in product(*ends.values()))]
    return step, [opened(step, link, revealed) for link in links]


def after_choosing(step, page, text):
    shows = step.guess.options[text].shows
    right = text == step.guess.answer(page)
    return page.previewing(reveal=True, **shows | step.proof(page) if right or not shows else shows)


def test_every_step_has_its_controls_listed():
    routes = "distance", "regression", "limits"
    assert list(ENDS) == [f"{route}/{slug}" for route in routes for slug in steps_of(route)]


@pytest.mark.parametrize("key", ENDS)
def test_the_words_are_there_fit_their_column_and_use_known_terms(key):
    step, shown = pages(key, revealed=True)
    for page in shown:
        said = [(worded(getattr(step, kind), page), most) for kind, most in LONGEST.items()]
        for text, option in step.guess.options.items() if step.guess else ():
            said.append((worded(option.reply, after_choosing(step, page, text)), LONGEST_REPLY))
        for words, most in said:
            text = marked_up(words).replace("<strong>", "").replace("</strong>", "")
            assert 0 < len(text) <= most, text
            assert "[[" not in text
            assert "held-out" not in text.lower()


@pytest.mark.parametrize("key", [key for key in ENDS if StepStop.named(key).step.guess])
def test_a_control_moved_before_the_guess_leaves_the_answer_true_to_the_picture(key):
    step, asked = pages(key, revealed=False)
    answers = [step.guess.answer(page) for page in asked]
    for page, answer in zip(asked, answers, strict=True):
        assert step.guess.answer(after_choosing(step, page, answer)) == answer
    assert step.slug in FOLLOW_THE_SCENE or len(set(answers)) == 1


@pytest.mark.parametrize("key", [key for key in ENDS if StepStop.named(key).step.scene])
def test_the_words_survive_odd_links(key):
    step = StepStop.named(key).step
    for link in ODD_LINKS:
        page, _ = arriving(step, link(step.scene.points))
        assert all(worded(getattr(step, kind), page) for kind in LONGEST)
        for text, option in step.guess.options.items() if step.guess else ():
            assert "nan" not in worded(option.reply, after_choosing(step, page, text))
