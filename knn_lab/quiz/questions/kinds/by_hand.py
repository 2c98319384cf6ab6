"""Two exercises that exams set: a leave-one-out error, and the region of a class."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.random import RandomState

from knn_core import measure
from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import listed, one_of
from knn_lab.quiz.questions.question import Picture, Question, Stroke, Working
from knn_lab.quiz.questions.tasks import NoAttempt, Number, OnBoard, Response
from knn_lab.scenes.scene import Scene

# The grid's squares by their lower left corners, numbered along the bottom row first.
SQUARES = np.array([(x, y) for y in range(6) for x in range(8)])
_WITHIN = np.array(list(product(np.linspace(0.02, 0.98, 7), repeat=2)))


def leave_one_out(rng: RandomState) -> Question:
    k, count = one_of(rng, ((1, 6), (1, 7), (3, 6), (3, 7)))
    while True:
        scene = grid.scatter(rng, count, 2, k=k)
        points = scene.points
        if np.bincount(points.y).min() < 3 or not _plain_when_left_out(scene):
            continue
        wrong, on_itself = (
            np.flatnonzero(scene.model.each_k(queries, [k]).labels[0] != points.labels)
            for queries in (None, points.X)
        )
        error = 100 * len(wrong) / count
        slips = (
            (100 * len(on_itself) / count, "That is the training error: no point votes on itself."),
            (100 - error, "That is the accuracy. The error counts the points that come out wrong."),
            (len(wrong), f"That is the number of mistakes. Divide it by the {count} points."),
        )
        how = f"Classify each point from the other {count - 1}, and count the mistakes."
        task = Number(error, slips, how, "percent")
        if len(wrong) < count and task.telling:
            break
    picture = Picture(scene, test_point=False)
    missed = listed(points.names[row] for row in wrong)
    return Question(
        f"With k = {k}, what is the leave-one-out error on these {count} points?",
        task,
        Working(
            f"Cover each point in turn, and classify its place from the other {count - 1}. That "
            f"gives the wrong class for {missed} (ringed): {len(wrong)} of {count}, or "
            f"{task.say(task.key)}.",
            replace(picture, strokes=tuple(grid.ring(points.X[row], 0.3) for row in wrong)),
        ),
        picture,
    )


def _plain_when_left_out(scene: Scene) -> bool:
    """Of two classes, the one that first has over half of k neighbors wins. Is that clear?"""
    X, y = scene.points.X, scene.points.y
    distances = measure((X[:, None] - X).reshape(-1, 2).T, 2).reshape(len(X), len(X))
    np.fill_diagonal(distances, np.inf)
    blue, orange = (np.sort(distances[:, y == c])[:, scene.k // 2] for c in (0, 1))
    return bool((abs(blue - orange) >= grid.CLEAR).all())


def shade_region(rng: RandomState) -> Question:
    spots = (SQUARES[:, None] + _WITHIN).reshape(-1, 2)
    while True:
        scene = grid.scatter(rng, 4, 2, k=1)
        share = scene.model.each_k(spots, [1]).winners.reshape(len(SQUARES), -1).mean(axis=1)
        inside, outside = (set(np.flatnonzero(share == whole).tolist()) for whole in (1, 0))
        if min(len(inside), len(outside)) >= 10 and len(inside | outside) >= 36:
            break

    key = tuple(np.flatnonzero(share > 0.5).tolist())

    def mistake(response: Response) -> str:
        shaded = {square for square in range(len(SQUARES)) if square in response}
        if not 0 < len(shaded) == len(response):
            raise NoAttempt("Shade some squares first.")
        if outside <= shaded and not inside & shaded:
            return "That is Blue's region. Shade where the nearest point is Orange."
        if outside & shaded:
            return "Some of your squares are nearer to a Blue point than to any Orange one."
        if inside - shaded:
            return (
                "Some Orange squares are missing. A region goes on until another point is nearer."
            )
        return ""

    def working(response: Response) -> Working:
        shaded = set(map(int, response))
        off = sorted((outside & shaded) | (inside - shaded))
        crosses = tuple(
            Stroke(((x + 0.35, y + start), (x + 0.65, y + 1 - start)))
            for x, y in SQUARES[off].tolist()
            for start in (0.35, 0.65)
        )
        corners = (0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.1, 0.1)
        outlines = tuple(
            Stroke(tuple((x + across, y + up) for across, up in corners), of_class=1)
            for x, y in SQUARES[sorted(key if off else shaded)].tolist()
        )
        text = (
            "Every spot takes the class of its nearest point, so the boundary runs halfway between "
            "Blue and Orange neighbors, at right angles to the line that joins them. A square that "
            "it cuts may go either way. The outlined squares are a right answer."
            f"{' Your mistakes are crossed.' if off else ''}"
        )
        return Working(text, Picture(scene, outlines + crosses, test_point=False, verdict=True))

    def say(response: Response) -> str:
        return f"{len(response)} square{'s' * (len(response) > 1)} shaded"

    return Question(
        "With k = 1, shade Orange's decision region: each square whose center is nearest to an "
        "Orange point.",
        OnBoard("shade", key, mistake, say),
        working,
        Picture(scene, test_point=False),
    )
