"""Predicting a number."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from knn_core import Floats, Rules, explain, regress
from knn_lab.quiz.questions.kinds.grid import figure, listed, one_of, ring
from knn_lab.quiz.questions.question import Picture, Question, Stroke, Working
from knn_lab.quiz.questions.tasks import Number
from knn_lab.scenes.scene import Scene

_NEAREST_ONLY = "That is the value of the single nearest point, as if k were 1."


def average(rng: RandomState) -> Question:
    k = one_of(rng, (3, 4))
    while True:
        x, y, at = _rows(rng, k)
        near = y[_nearest(x, at, k)[0]]
        slips = (
            (near[0], _NEAREST_ONLY),
            (float(np.median(near)), "That is the neighbors' median. KNN takes their mean."),
            (y.mean(), f"That is the mean of all the points, not of the {k} nearest."),
            (near.sum(), f"That is the neighbors' sum: divide it by {k}."),
        )
        how = f"Take the {k} points nearest along x, and average their y."
        task = Number(_predicted(x, y, at, Rules(k)), slips, how)
        if task.telling:
            return _question(x, y, at, Rules(k), task)


def weighted_average(rng: RandomState) -> Question:
    rules = Rules(one_of(rng, (2, 3)), weight_power=1)
    while True:
        x, y, at = _rows(rng, rules.k)
        rows, distances = _nearest(x, at, rules.k)
        slips = (
            (_predicted(x, y, at, Rules(rules.k)), "That is the plain mean: weigh each by 1/d."),
            (
                np.average(y[rows], weights=distances),
                "That weighs by d, so the farthest counts most.",
            ),
            (
                (y[rows] / distances).sum(),
                "That is the weighted sum: divide by the sum of weights.",
            ),
            (y[rows[0]], _NEAREST_ONLY),
        )
        how = "Multiply each neighbor's y by 1/d, add up, and divide by the sum of the 1/d."
        task = Number(_predicted(x, y, at, rules), slips, how)
        if task.telling:
            return _question(x, y, at, rules, task)


def beyond(rng: RandomState) -> Question:
    while True:
        k, slope, start = one_of(rng, (2, 3, 4)), one_of(rng, (0.5, -0.5)), rng.randint(2, 17) / 2
        x, at = np.arange(1.0, rng.randint(6, 9)), float(rng.randint(9, 12))
        y, trend = start + slope * (x - 1), start + slope * (at - 1)
        slips = (
            (trend, "That continues the trend. KNN only averages values that it has seen."),
            (y[-1], _NEAREST_ONLY),
            (y.mean(), f"That is the mean of all the points. However far, only {k} count."),
        )
        how = f"The {k} nearest are the last {k} points, however far away: average their y."
        task = Number(_predicted(x, y, at, Rules(k)), slips, how)
        if 0 < trend < 9 and task.telling:
            return _question(x, y, at, Rules(k), task)


def _rows(rng: RandomState, k: int) -> tuple[Floats, Floats, float]:
    """Seven points and a test x, where the nearest and the k nearest are a whole step clear."""
    while True:
        at, *x = (rng.permutation(11)[:8] + 1.0).tolist()
        gaps = np.diff(np.sort(np.abs(np.subtract(x, at))))
        if min(x) < at < max(x) and gaps[0] and gaps[k - 1]:
            return np.sort(x), rng.randint(1, 9, 7).astype(float), at


def _nearest(x: Floats, at: float, k: int) -> tuple[list[int], Floats]:
    found = explain(x[:, None], np.zeros(len(x)), [at], Rules(k))
    return found.neighbors.tolist(), found.distances


def _predicted(x: Floats, y: Floats, at: float, rules: Rules) -> float:
    return float(regress(x[:, None], y, [[at]], rules)[0])


def _question(x: Floats, y: Floats, at: float, rules: Rules, task: Number) -> Question:
    points = Points.of(
        np.column_stack([x, y]),
        ["Training points, each with its y"] * len(x),
        window=Window(0, 12, 0, 9),
        names=map(figure, y),
    )
    line = Stroke(((at, 0), (at, 9)), dashed=True)
    picture = Picture(Scene(given=points, x=at, y=task.value), (line,), test_point=False)
    rows, distances = _nearest(x, at, rules.k)
    if rules.weight_power:
        top = " + ".join(f"{v:g}/{d:g}" for v, d in zip(y[rows], distances, strict=True))
        total = f"({top}) ÷ ({' + '.join(f'1/{d:g}' for d in distances)})"
    else:
        total = f"({' + '.join(map(figure, y[rows]))}) ÷ {rules.k}"
    strokes = (
        line,
        *(ring((x[row], y[row]), 0.33) for row in rows),
        *(Stroke(((x[row], y[row]), (at, y[row])), of_class=0) for row in rows),
        Stroke(((at + 0.45, task.value - 0.8),), figure(task.value)),
    )
    spots = listed(map(figure, x[rows]))
    weights = " and weights of 1/d" if rules.weight_power else ""
    return Question(
        f"With k = {rules.k}{weights}, what y does KNN regression predict at x = {at:g}?",
        task,
        Working(
            f"Only x counts for distance, so the neighbors are at x = {spots}. "
            f"{total} = {figure(task.value)}.",
            replace(picture, strokes=strokes, test_point=True),
        ),
        # Without the y of the working's test point, which is the answer.
        replace(picture, scene=Scene(given=points, x=at, y=0.0)),
    )
