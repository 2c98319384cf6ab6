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


def read_answer(text: str) -> Response:
    response = () if text == _SKIP else tuple(map(float, text.split("x")))
    if not all(abs(number) < 1e40 for number in response):
        raise ValueError(text)
    return response


def write_answer(response: Response) -> str:
    return "x".join(repr(float(number)).removesuffix(".0") for number in response) or _SKIP


def read_answers(text: str) -> tuple[Response, ...]:
    if text.count("_") >= MAX_LENGTH:
        raise ValueError(text)
    return tuple(map(read_answer, text.split("_"))) if text else ()


def write_answers(answers: tuple[Response, ...]) -> str:
    return "_".join(map(write_answer, answers))


ANSWER = Setting("answer", (), "numbers with x between them", read_answer, write_answer)
QUIZ_SETTINGS = (
    whole("v", None, 1, LATEST),  # always written; a link without it means 1
    whole("seed", None, 0, MAX_SEED),  # a link without it opens the form that starts a quiz
    _names("topics", TOPICS, "a list out of " + ", ".join(TOPICS)),
    whole("n", Quiz.length, 1, MAX_LENGTH),
    _names("redo", KINDS, "a list of kinds of question"),
    whole("round", Quiz.round, 0, MAX_ROUND),
)
# A link may come with answers, and with the question to show.
PROGRESS_SETTINGS = (
    Setting("a", (), "a list of answers, not cut off or changed", read_answers, write_answers),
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
