"""One student's way through one quiz. The record keeps the answers; docs/quiz.md has the format."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from urllib.parse import parse_qsl, urlencode

from knn_lab.quiz.questions.link import (
    PROGRESS_SETTINGS,
    QUIZ_SETTINGS,
    link_to,
    quiz_of,
    read_answer,
    write_answer,
)
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.results import Results, graded
from knn_lab.quiz.questions.tasks import Response
from knn_lab.scenes.settings import read_link, write_link
from knn_lab.shell import address, record

RESULTS = "results"  # the step after the last question
IN_VIEW = "quiz"  # the record's entry for the address that the menu leads back to
MAX_KEPT = 50


@dataclass(frozen=True)
class Sitting:
    quiz: Quiz
    given: tuple[Response, ...] = ()  # the first answers, if the link came with them

    @classmethod
    def read(cls, params: address.Params) -> tuple[Self | None, int, list[str]]:
        """The link's sitting if it has one, the position that its `q` asks for, and notices."""
        values, notices = read_link(params, (*QUIZ_SETTINGS, *PROGRESS_SETTINGS))
        if (quiz := quiz_of(values)) is None:
            return None, 0, notices
        given = graded(quiz, values["a"]).answers
        if len(given) < len(values["a"]):
            notices.append("Some of the link's answers do not fit this quiz, so they are left out.")
        return cls(quiz, given), min(values["q"] - 1, len(given)), notices

    @cached_property
    def link(self) -> address.Params:
        return link_to(self.quiz) | write_link({"a": self.given, "q": 1}, PROGRESS_SETTINGS)

    @cached_property
    def key(self) -> str:
        return f"quiz:{urlencode(self.link)}"

    def answer(self, position: int) -> Response | None:
        if position < len(self.given):
            return self.given[position]
        with suppress(ValueError, KeyError):  # anyone can edit the record
            response = read_answer(str(record.get(self.key, {})[str(position + 1)]))
            if response:
                self.quiz.question(position).task.mistake(response)
            return response
        return None

    def keep(self, position: int, response: Response | None) -> None:
        answers = record.get(self.key, {})
        answers.pop(str(position + 1), None)
        if response is not None:
            answers[str(position + 1)] = write_answer(response)
        record.put(self.key, answers or None)
        keys = [self.key, *(key for key in _kept() if key != self.key)]
        for oldest in keys[MAX_KEPT:]:
            record.put(oldest, None)
        record.put("quizzes", keys[:MAX_KEPT])

    def clear(self) -> None:
        record.put(self.key, None)

    @property
    def unanswered(self) -> list[int]:
        stored = record.get(self.key, {})
        return [n for n in range(len(self.given), len(self.quiz)) if str(n + 1) not in stored]

    @property
    def answered(self) -> int:
        return len(self.quiz) - len(self.unanswered)

    @property
    def results(self) -> Results:
        return graded(self.quiz, [self.answer(n) or () for n in range(len(self.quiz))])

    def step(self, position: int) -> str:
        return str(position + 1) if position < len(self.quiz) else RESULTS

    def go(self, position: int | None = None) -> None:
        """For a callback. With no position, to the first question that has no answer."""
        if position is None:
            position = min(self.unanswered, default=len(self.quiz))
        go(self.link | {"step": self.step(position)})


def go(params: address.Params) -> None:
    address.go(params | ({"present": "1"} if address.presenting() else {}))


def leave() -> None:
    """Back to the choice of a quiz. The answers stay."""
    record.put(IN_VIEW, None)
    go({})


def begun(most: int) -> list[Sitting]:
    """The quizzes that this visitor has answers to, the latest first."""
    links = [key.removeprefix("quiz:") for key in _kept() if record.get(key)][:most]
    return [found for link in links if (found := Sitting.read(dict(parse_qsl(link)))[0])]


def _kept() -> list[str]:
    return [key for key in record.get("quizzes", []) if str(key).startswith("quiz:")]
