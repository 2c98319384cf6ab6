"""Hand-ins, graded afresh from their answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from knn_lab.classroom.homework.compute.assignment import Assignment
from knn_lab.classroom.homework.compute.code import HandIn, find_codes, read_code
from knn_lab.classroom.homework.compute.files import texts
from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.tasks import NoAttempt, Response, TooClose

NO_ANSWER = "No answer."
# What differs between two variants' words for one mistake: figures, classes and points' letters.
_PARTICULARS = re.compile(r"[\d.,]+|\b(?:Blue|Orange|Green|[A-Z]|and)\b|\s")


class Problem(NamedTuple):
    source: str
    student: str
    what: str


@dataclass(frozen=True)
class Marked:
    source: str
    student: str
    mistakes: tuple[str, ...]  # for each question; empty if it is right
    score: int


@dataclass(frozen=True)
class Grades:
    assignment: Assignment
    students: list[Marked]
    problems: list[Problem]

    def share_right(self, position: int) -> float:
        return sum(not each.mistakes[position] for each in self.students) / len(self.students)

    def commonest(self, position: int, most: int = 3) -> list[tuple[str, int]]:
        """Mistakes and their counts, each in the words that most of its makers would read."""
        alike: dict[str, Counter[str]] = defaultdict(Counter)
        for mistake in filter(None, (each.mistakes[position] for each in self.students)):
            alike[_PARTICULARS.sub("", mistake)][mistake] += 1
        counts = Counter({words.most_common(1)[0][0]: words.total() for words in alike.values()})
        return counts.most_common(most)

    @property
    def worst(self) -> list[int]:
        return sorted(range(len(self.assignment.items)), key=self.share_right)[:3]


def mistake_in(question: Question, response: Response) -> str:
    try:
        return question.task.mistake(response) if response else NO_ANSWER
    except TooClose as close:
        return close.fault
    except NoAttempt:
        return "The answer does not fit the question."


def hand_in_for(assignment: Assignment, code: str) -> HandIn:
    """Raises a ValueError worded for the user."""
    hand_in = read_code(code)
    fits = len(hand_in.answers) == len(assignment.items)
    if hand_in.fingerprint != assignment.fingerprint or not fits:
        raise ValueError(f"The code, from {hand_in.student}, is for another assignment.")
    return hand_in


def marked(assignment: Assignment, hand_in: HandIn, source: str = "") -> Marked:
    mistakes = tuple(
        mistake_in(assignment.question(hand_in.student, position), response)
        for position, response in enumerate(hand_in.answers)
    )
    items = zip(assignment.items, mistakes, strict=True)
    return Marked(source, hand_in.student, mistakes, sum(i.points for i, m in items if not m))


def grade(assignment: Assignment, files: Iterable[tuple[str, bytes]]) -> Grades:
    """Every file and code ends up among the students or the problems. Takes (name, bytes) pairs."""
    students: dict[str, Marked] = {}
    problems = []
    for source, text in texts(files):
        codes = find_codes(text or "")
        if not codes:
            why = "The file does not open." if text is None else "It holds no hand-in code."
            problems.append(Problem(source, "", why))
        for number, code in enumerate(codes, start=1):
            where = f"{source}, code {number}" if len(codes) > 1 else source
            try:
                now = marked(assignment, hand_in_for(assignment, code), where)
            except ValueError as error:
                problems.append(Problem(where, "", str(error)))
                continue
            if before := students.get(now.student.casefold()):
                why = (
                    f"It is repeated. It scores {before.score}, and the later one in {where} "
                    f"counts, with {now.score}."
                )
                problems.append(Problem(before.source, before.student, why))
            students[now.student.casefold()] = now
    return Grades(assignment, [students[name] for name in sorted(students)], problems)
