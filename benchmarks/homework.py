"""How long a zip of 300 hand-ins of 15 questions takes to grade, in CPU time."""

import io
import time
import zipfile
from collections.abc import Iterable

from knn_lab.classroom.homework.compute.assignment import Assignment, Item
from knn_lab.classroom.homework.compute.code import HandIn, write_code
from knn_lab.classroom.homework.compute.grading import grade
from knn_lab.quiz.questions.pool import KINDS, LATEST, Kind, question_of
from knn_lab.quiz.questions.quiz import Quiz

STUDENTS, QUESTIONS = 300, 15


def seconds_to_grade(kinds: Iterable[Kind]) -> float:
    assignment = Assignment.made(tuple(Item(kind.name) for kind in kinds), "", 1, "benchmark")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(STUDENTS):
            # Every other answer is a neighbor's, so most of those are wrong.
            answers = tuple(
                assignment.question(f"s{number + n % 2}", n).task.key for n in range(QUESTIONS)
            )
            code = write_code(HandIn(assignment.fingerprint, f"s{number}", answers))
            archive.writestr(f"{number}_text.html", f"<p>{code}</p>")
    question_of.cache_clear()  # type: ignore[attr-defined]
    start = time.process_time()
    grades = grade(assignment, [("submissions.zip", packed.getvalue())])
    assert len(grades.students) == STUDENTS
    return time.process_time() - start


def seconds_to_make(kind: Kind) -> float:
    start = time.process_time()
    for seed in range(10):
        kind.question(seed)
    return time.process_time() - start


if __name__ == "__main__":
    dealt = Quiz(1, length=QUESTIONS, version=LATEST).kinds
    print(f"As the builder deals them: {seconds_to_grade(dealt):.1f} s")
    slowest = sorted(KINDS.values(), key=seconds_to_make)[-QUESTIONS:]
    print(f"The kinds that are slowest to make: {seconds_to_grade(slowest):.1f} s")
