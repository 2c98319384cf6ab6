"""KNN as a beginner would write it. The step "source" shows this function line by line."""

import inspect
from collections.abc import Sequence
from math import dist

type Point = Sequence[float]

PARTS = ("measure", "sort", "take", "vote")


def knn(points: Sequence[Point], labels: Sequence[str], test: Point, k: int) -> str:
    # 1. Measure every distance.
    d = [dist(p, test) for p in points]

    # 2. Sort the rows, nearest first.
    rows = list(range(len(points)))
    rows.sort(key=lambda i: d[i])

    # 3. Take the k nearest.
    nearest = rows[:k]

    # 4. Vote. Ties go by alphabet.
    votes = [labels[i] for i in nearest]
    votes.sort()
    return max(votes, key=votes.count)


def listing() -> tuple[str, dict[str, str]]:
    """The lines that open the program, without their types, and those of each part."""
    body = inspect.getsource(knn).partition("\n")[2]
    parameters = ", ".join(inspect.signature(knn).parameters)
    opening = f"from math import dist\n\ndef knn({parameters}):"
    return opening, dict(zip(PARTS, body.rstrip().split("\n\n"), strict=True))
