"""Small scenes on whole coordinates, where distances can be counted off the grid."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from knn_core import Explanation, measure
from knn_lab.quiz.questions.question import Pair, Picture, Stroke, Working
from knn_lab.quiz.questions.tasks import NoAttempt, Response, rounded
from knn_lab.scenes.scene import Scene

CLASSES = ("Blue", "Orange", "Green")
CLEAR = 0.3  # the least gap between distances that a question may rest on: 11 px on a phone
CROSSINGS = tuple((float(x), float(y)) for x in range(9) for y in range(7))
INNER = np.array([(x, y) for x, y in CROSSINGS if 0 < x < 8 and 0 < y < 6])


def one_of[T](rng: RandomState, options: Sequence[T]) -> T:
    return options[rng.randint(len(options))]


def scene_of(X: Any, y: Iterable[int], classes: int, query: Any, **rules: Any) -> Scene:
    """Points are lettered in row order."""
    labels = [CLASSES[c] for c in y]
    names = ascii_uppercase[: len(labels)]
    points = Points.of(X, labels, classes=CLASSES[:classes], window=Window(), names=names)
    return Scene(given=points, x=float(query[0]), y=float(query[1]), **rules)


def scatter(
    rng: RandomState, count: int, classes: int, clear: Sequence[int] = (), **rules: Any
) -> Scene:
    """Points of every class and a test point, none of them next to another along the grid.

    For each k in `clear`, the k nearest are plainly nearer than the rest.
    """
    while True:
        query = int(rng.randint(2, 7)), int(rng.randint(2, 5))
        taken: list[tuple[int, int]] = []
        for x, y in INNER[rng.permutation(len(INNER))].astype(int).tolist():
            beside = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            if len(taken) < count and (x, y) != query and not any(at in taken for at in beside):
                taken.append((x, y))
        X = np.array(sorted(taken), dtype=float)  # left to right, so that letters are easy to find
        gaps = np.diff(np.sort(measure((X - query).T, 2)))
        if len(X) == count and all(gaps[k - 1] >= CLEAR for k in clear):
            codes = np.append(np.arange(classes), rng.randint(classes, size=count - classes))
            return scene_of(X, rng.permutation(codes), classes, query, **rules)


def answer(scene: Scene, **rules: Any) -> Explanation:
    return scene.model.with_rules(**rules).explain(scene.query)


def ranked(scene: Scene, **rules: Any) -> Explanation:
    """With every point as a neighbor."""
    return answer(scene, k=len(scene.points), **rules)


def crossing(response: Response) -> Pair:
    if response not in CROSSINGS:
        raise NoAttempt("Use a crossing of the grid.")
    return response[0], response[1]


def ring(at: Pair, radius: float = 0.22) -> Stroke:
    turn = np.linspace(0, 2 * np.pi, 33 if radius < 1 else 97)
    x, y = at[0] + radius * np.cos(turn), at[1] + radius * np.sin(turn)
    return Stroke(tuple(zip(x.tolist(), y.tolist(), strict=True)))


def place(at: Sequence[float]) -> str:
    return f"({at[0]:g}, {at[1]:g})"


def figure(value: float) -> str:
    """To two decimals, without trailing zeros."""
    return f"{rounded(value, 2):g}"


def listed(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} and {last}" if most else last


def votes(found: Explanation) -> str:
    tally = sorted(found.tally.items(), key=lambda entry: -entry[1])
    return ", ".join(f"{label}\N{NO-BREAK SPACE}{figure(count)}" for label, count in tally)


def voters(scene: Scene, found: Explanation) -> str:
    pairs = zip(found.neighbors, found.distances, strict=True)
    return listed(f"{scene.points.names[row]} ({figure(far)} away)" for row, far in pairs)


def worked(scene: Scene, more: str = "", strokes: Iterable[Stroke] = ()) -> Working:
    """Who votes, and how the vote goes."""
    found = answer(scene)
    text = f"The neighbors are {voters(scene, found)}. Votes: {votes(found)}. {more}"
    return Working(
        text.strip(), Picture(replace(scene, regions="off"), tuple(strokes), verdict=True)
    )
