"""A quiz, and a student's way through it, as link settings. See docs/quiz.md."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from knn_lab.quiz.questions.pool import KINDS, LATEST, TOPICS
from knn_lab.quiz.questions.quiz import MAX_LENGTH, MAX_ROUND, Quiz
from knn_lab.quiz.questions.tasks import Response
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import Setting, Values, whole, write_link

_SKIP = "s"


def _names(name: str, known: Collection[str], wanted: str) -> Setting:
    def read(text: str) -> tuple[str, ...]:
        names = tuple(re.findall(r"[^.,]+", text.lower()))
        if len(names) > MAX_LENGTH or not all(each in known for each in names):
            raise ValueError(text)
        return names

    return Setting(name, (), wanted, read, ".".join)


def _read_answers(text: str) -> tuple[Response, ...]:
    answers = tuple(
        () if each == _SKIP else tuple(map(float, each.split("x")))
        for each in (text.split("_") if text else ())
    )
    if len(answers) > MAX_LENGTH or not all(abs(n) < 1e40 for each in answers for n in each):
        raise ValueError(text)
    return answers


def _write_answers(answers: tuple[Response, ...]) -> str:
    written = ("x".join(repr(float(n)).removesuffix(".0") for n in each) for each in answers)
    return "_".join(each or _SKIP for each in written)


QUIZ_SETTINGS = (
    whole("v", None, 1, LATEST),  # always written; a link without it means 1
    whole("seed", None, 0, MAX_SEED),  # a link without it opens the form that starts a quiz
    _names("topics", TOPICS, "a list out of " + ", ".join(TOPICS)),
    whole("n", Quiz.length, 1, MAX_LENGTH),
    _names("redo", KINDS, "a list of kinds of question"),
    whole("round", Quiz.round, 0, MAX_ROUND),
)
# The student's own: never in a shared link.
PROGRESS_SETTINGS = (
    Setting("a", (), "a list of answers, not cut off or changed", _read_answers, _write_answers),
    whole("q", 1, 1, MAX_LENGTH + 1),
)


def quiz_of(values: Mapping[str, Any]) -> Quiz | None:
    if values["seed"] is None:
        return None
    seed, topics, length, redo, round = (
        values[n] for n in ("seed", "topics", "n", "redo", "round")
    )
    return Quiz(seed, topics, length, values["v"] or 1, redo, round)


def values_of(quiz: Quiz) -> Values:
    return {
        "v": quiz.version,
        "seed": quiz.seed,
        "topics": quiz.topics,
        "n": quiz.length,
        "redo": quiz.redo,
        "round": quiz.round,
    }


def link_to(quiz: Quiz) -> dict[str, str]:
    return write_link(values_of(quiz), QUIZ_SETTINGS)
