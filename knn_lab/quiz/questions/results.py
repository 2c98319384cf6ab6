"""A student's answers, graded."""

import csv
import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from knn_lab.quiz.questions.question import Feedback
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.tasks import NoAttempt, Response


@dataclass(frozen=True)
class Results:
    quiz: Quiz
    answers: tuple[Response, ...]
    right: tuple[bool, ...]

    @property
    def missed(self) -> list[int]:
        return [position for position, right in enumerate(self.right) if not right]

    def with_answer(self, response: Response) -> Results:
        """To the next question. Raises `NoAttempt` for one that cannot be graded."""
        right = bool(response) and not self.quiz.question(len(self.answers)).task.mistake(response)
        return Results(self.quiz, (*self.answers, response), (*self.right, right))

    def feedback(self, position: int) -> Feedback:
        return self.quiz.question(position).grade(self.answers[position])

    def by_topic(self) -> dict[str, tuple[int, int]]:
        """(right, answered) for each topic that came up."""
        scores: dict[str, tuple[int, int]] = {}
        for kind, right in zip(self.quiz.kinds, self.right, strict=False):
            before, asked = scores.get(kind.topic, (0, 0))
            scores[kind.topic] = before + right, asked + 1
        return scores

    def csv(self, titles: Mapping[str, str]) -> bytes:
        """An answer is stored as numbers, so no cell holds text that a student wrote."""
        text = io.StringIO()
        rows = csv.writer(text)
        heads = "Number,Topic,Question,Your answer,A right answer,Result,Feedback"
        rows.writerow(heads.split(","))
        for position, response in enumerate(self.answers):
            question, feedback = self.quiz.question(position), self.feedback(position)
            task, result = question.task, "wrong" if response else "skipped"
            rows.writerow(
                [
                    position + 1,
                    titles[self.quiz.kinds[position].topic],
                    question.prompt,
                    task.say(response) if response else "",
                    task.say(task.key),
                    "right" if feedback.right else result,
                    f"{feedback.mistake} {feedback.working.text}".strip(),
                ]
            )
        return text.getvalue().encode("utf-8-sig")  # Excel needs the byte-order mark


def graded(quiz: Quiz, answers: Sequence[Response]) -> Results:
    """Answers count up to the first that does not fit its question, as in an edited link."""
    results = Results(quiz, (), ())
    with suppress(NoAttempt):
        for response in answers[: len(quiz)]:
            results = results.with_answer(response)
    return results
