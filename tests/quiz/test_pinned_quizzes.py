"""Links that are in people's slides. If one of these fails, mend the code, never the pin.

A new version of the pool adds links of its own to pinned_quizzes.json.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from knn_lab.quiz.questions import quiz as dealing
from knn_lab.quiz.questions.link import PROGRESS_SETTINGS, QUIZ_SETTINGS, link_to, quiz_of
from knn_lab.quiz.questions.pool import KINDS, LATEST
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.results import graded
from knn_lab.quiz.questions.tasks import Choice
from knn_lab.scenes.settings import read_link

PINS = json.loads(Path(__file__).with_name("pinned_quizzes.json").read_text("utf-8"))


def opened(link):
    values, notices = read_link(dict(parse_qsl(link)), (*QUIZ_SETTINGS, *PROGRESS_SETTINGS))
    assert notices == []
    return quiz_of(values), values["a"]


def facts(kind, question):
    """All but the wording, on one line."""
    found = [kind.name, "key " + " ".join(f"{number:g}" for number in question.task.key)]
    if kind.concept:
        return " | ".join(found)
    found += [question.task.say(question.task.key), *map(" ".join, question.table[1:])]
    if isinstance(question.task, Choice):
        found += question.task.options
    if picture := question.picture:
        scene, points = picture.scene, picture.scene.points
        found.append(f"k {scene.k} at {scene.query} maps {[k for _, k in picture.maps]}")
        rows = zip(points.X.tolist(), points.y.tolist(), strict=True)
        found.append(" ".join(f"{x:g},{y:g},{c}" for (x, y), c in rows))
    return " | ".join(found)


def described(quiz):
    return [facts(kind, quiz.question(position)) for position, kind in enumerate(quiz.kinds)]


def digest(kind):
    lines = (facts(kind, kind.question(seed, seed % 7, seed % 2)) for seed in range(25))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


@pytest.mark.parametrize("link", PINS["links"])
def test_a_link_gives_the_pictures_and_answers_that_it_always_gave(link):
    assert described(opened(link)[0]) == PINS["links"][link]


def test_every_kind_draws_what_it_always_drew():
    assert {name: digest(kind) for name, kind in KINDS.items()} == PINS["kinds"]


def test_a_saved_address_keeps_its_score():
    for link, right in PINS["scores"].items():
        assert list(graded(*opened(link)).right) == right


def test_a_link_names_its_version_and_one_without_means_the_first():
    assert link_to(Quiz(7)) == {"v": "1", "seed": "7"}
    assert opened("seed=7")[0] == Quiz(7, (), 10, 1)


def test_kinds_added_later_leave_old_links_alone(monkeypatch):
    before = Quiz(7, length=40).kinds
    for name in "aaa", "zzz":
        added = replace(KINDS["predict"], name=name, since=LATEST + 1)
        monkeypatch.setitem(dealing.KINDS, name, added)
    assert Quiz(7, length=40).kinds == before
    assert Quiz(7, length=40, version=LATEST + 1).kinds != before
