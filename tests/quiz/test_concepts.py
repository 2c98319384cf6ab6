from collections import Counter
from importlib import import_module

import pytest

from knn_lab.quiz.questions.pool import KINDS, TOPICS

CONCEPTS = [kind for kind in KINDS.values() if kind.concept]


def test_there_are_enough_and_every_topic_has_some():
    assert len(CONCEPTS) >= 25
    assert {kind.topic for kind in CONCEPTS} == set(TOPICS)


@pytest.mark.parametrize("kind", CONCEPTS, ids=lambda kind: kind.name)
def test_options_differ_each_wrong_one_has_its_own_feedback_and_position_tells_nothing(kind):
    tasks = [kind.question(seed).task for seed in range(500)]
    assert len(set(tasks[0].options)) == len(set(tasks[0].mistakes)) == 4
    assert len({task.say(task.key) for task in tasks}) == 1
    assert max(Counter(task.key for task in tasks).values()) < 0.33 * len(tasks)


@pytest.mark.parametrize("size", [len, lambda text: len(text.split())], ids=["letters", "words"])
def test_length_tells_nothing(size):
    """Always picking the longest option, or the next longest, is no better than luck."""
    wins = Counter()
    for kind in CONCEPTS:
        task = kind.question(0).task
        sizes, own = sorted(map(size, task.options)), size(task.say(task.key))
        for rank, each in enumerate(sizes):
            wins[rank] += (each == own) / sizes.count(own)
    assert all(0.15 < wins[rank] / len(CONCEPTS) < 0.35 for rank in range(4)), wins


def test_practice_asks_in_other_words():
    for kind in CONCEPTS:
        assert kind.question(5).prompt != kind.question(5, round=1).prompt


def test_every_kind_links_to_a_real_lesson_step():
    for kind in KINDS.values():
        assert kind.step in [
            step.slug for step in import_module(f"knn_lab.lessons.{kind.topic}.steps").STEPS
        ]
