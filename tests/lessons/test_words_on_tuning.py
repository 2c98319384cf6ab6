"""The words on choosing k and on scaling, at the ends of every control."""

import re
from itertools import product

import pytest

from knn_lab.lessons.step import worded
from knn_lab.lessons.stop import StepStop
from knn_lab.shell.prose import marked_up
from tests.lessons.visits import opened

LONGEST = {"intro": 250, "question": 100, "reply": 150, "takeaway": 140, "explanation": 370}
CORNERS = {"x": (20, 68), "y": (31_000, 67_000)}
SCALERS = {"scaler": ("zscore", "robust")}
ENDS = {
    "choosing_k/piles": {"together": (0, 1)},
    "choosing_k/overfitting": {"k": (1, 3, 120)},
    "choosing_k/lock_in": {"k": (1, 3, 11, 61), "scored": (0, 1), "split": (11, 12)},
    "choosing_k/scrub": {"k": (1, 150)},
    "choosing_k/variance": {"k": (1, 150)},
    "choosing_k/folds": {"k": (1, 101), "round": (1, 5)},
    "choosing_k/curve": {"measure": ("accuracy", "error", "precision", "recall", "f1")},
    "choosing_k/iris": {"k": (1, 51), "split": (42, 7)},
    "choosing_k/search": {"k": (1, 25), "split": (42, 7)},
    "choosing_k/cancer": {"part": ("features", "score")},
    "scaling/grams": {"units": ("grams", "kilograms"), "x": (1700, 7100)},
    "scaling/as_knn_sees": {"units": ("grams", "kilograms", "minmax")},
    "scaling/units": {"units": ("dollars", "thousands"), **CORNERS},
    "scaling/noise": {"loud": (1, 1000), "scale": ("none", "robust")},
    "scaling/scalers": SCALERS | CORNERS,
    "scaling/outlier": {"outlier": (5, 10_000)},
    "scaling/real": SCALERS | {"k": (1, 25)},
    "scaling/leak": SCALERS | {"k": (1, 25), "table": ("wine", "iris")},
}


@pytest.mark.parametrize("key", ENDS)
def test_every_sentence_is_whole_and_fits_and_the_answer_is_an_option(key):
    step = StepStop.named(key).step
    for values in product(*ENDS[key].values()):
        page = opened(step, dict(zip(ENDS[key], map(str, values), strict=True)))
        said = [(name, getattr(step, name)) for name in LONGEST if name != "reply"]
        if step.guess:
            assert step.guess.answer(page) in step.guess.options
            said += [("reply", option.reply) for option in step.guess.options.values()]
        else:
            said.append(("reply", step.goal.hint))
        for name, words in said:
            shown = re.sub("<.*?>", "", marked_up(worded(words, page)))
            assert len(shown) <= LONGEST[name], shown
            assert re.fullmatch(r"[^\[{]*[.?]", shown), shown
