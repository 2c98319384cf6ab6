"""What every step's words must be: whole, short enough for their column, and in the glossary."""

import re

import pytest

from knn_lab.lessons.step import worded
from knn_lab.lessons.stop import StepStop, steps_of
from knn_lab.shell.glossary import TERMS
from knn_lab.shell.menu import LESSONS
from knn_lab.shell.prose import marked_up
from tests.lessons.visits import opened

KEYS = [f"{route}/{slug}" for route in LESSONS for slug in steps_of(route)]


def words_of(step):
    """As a student first meets them."""
    page = opened(step)
    said = {"intro": worded(step.intro, page), "question": step.question}
    for text, option in step.guess.options.items() if step.guess else ():
        tried = opened(step)
        tried.set(**option.shows)
        said[f"reply to {text}"] = worded(option.reply, tried)
    page.set(**step.proof(page))
    return said | {name: worded(getattr(step, name), page) for name in ("takeaway", "explanation")}


@pytest.mark.parametrize("key", KEYS)
def test_a_step_sets_the_scene_answers_each_guess_and_explains(key):
    for name, text in words_of(StepStop.named(key).step).items():
        shown = re.sub("<.*?>", "", marked_up(text))
        assert re.search(r"[.?!][”)]?$", shown), f"The {name} is not a whole sentence: {shown}"
        assert "[[" not in shown, f"The glossary lacks a term of the {name}: {shown}"
        assert "held-out" not in shown.lower()


@pytest.mark.parametrize("term", TERMS.values(), ids=TERMS)
def test_a_term_leads_to_a_step_that_shows_it(term):
    said = " ".join(words_of(StepStop.named(term.step).step).values())
    marked = {found.rpartition("|")[2].lower() for found in re.findall(r"\[\[(.+?)]]", said)}
    assert term.name.lower() in marked


def test_a_visitors_own_names_stay_text():
    assert marked_up("<img src=x> [[nothing]] **k**") == (
        "&lt;img src=x&gt; [[nothing]] <strong>k</strong>"
    )
