"""Distances, metrics and weights."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import answer, figure, one_of, place, ranked
from knn_lab.quiz.questions.question import Pair, Picture, Question, Stroke, Working
from knn_lab.quiz.questions.tasks import Number, OnBoard, Response, TooClose
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.wording import METRICS

_HOW = {
    1: "adds the two gaps",
    2: "squares the gaps, adds them and takes the root",
    math.inf: "takes the larger gap",
}


def euclidean(rng: RandomState) -> Question:
    return _distance(rng, 2)


def other_metric(rng: RandomState) -> Question:
    return _distance(rng, one_of(rng, (1, math.inf)))


def _distance(rng: RandomState, p: float) -> Question:
    while True:
        start, end = grid.INNER[rng.permutation(len(grid.INNER))[:2]].tolist()
        across, up = abs(end[0] - start[0]), abs(end[1] - start[1])
        if not across or not up or across == up:
            continue
        scene = grid.scene_of([end], [0], 1, start, k=1, p=p)
        by = {power: float(answer(scene, p=power).distances[0]) for power in METRICS}
        slips = [
            (by[power], f"That is the {name} distance, which {_HOW[power]}.")
            for power, name in METRICS.items()
            if power != p
        ]
        if p == 2:
            slips.append((across**2 + up**2, "That is the squared distance: take its root."))
        else:
            slips.append((min(across, up), "That is only the smaller of the two gaps."))
        task = Number(by[p], tuple(slips), f"The {METRICS[p]} distance {_HOW[p]}.")
        if task.telling:
            break
    sums = {
        1: f"{across:g} + {up:g}",
        2: f"√({across:g}² + {up:g}²) = √{across**2 + up**2:g}",
        math.inf: f"max({across:g}, {up:g})",
    }
    strokes = (
        _legs(scene.query, (end[0], end[1])),
        Stroke(
            (((start[0] + end[0]) / 2, start[1] + (0.15 if end[1] < start[1] else -0.45)),),
            f"{across:g}",
        ),
        Stroke(((end[0] + 0.1, (start[1] + end[1]) / 2),), f"{up:g}"),
        *([Stroke((scene.query, (end[0], end[1])), of_class=0)] if p == 2 else []),
    )
    return Question(
        f"What is the {METRICS[p]} distance from the test point at {place(start)} "
        f"to A at {place(end)}?",
        task,
        Working(
            f"The gaps are {across:g} across and {up:g} up or down: {sums[p]} = {figure(by[p])}.",
            Picture(scene, strokes),
        ),
        Picture(scene),
    )


def _legs(start: Pair, end: Pair, of_class: int | None = None) -> Stroke:
    return Stroke((start, (end[0], start[1]), end), dashed=True, of_class=of_class)


def disagree(rng: RandomState) -> Question:
    powers = one_of(rng, ((1, 2), (1, math.inf), (2, math.inf)))
    while True:
        scene = grid.scatter(rng, 2, 2, k=1)
        first, second = (scene.model.with_rules(p=p).each_k(grid.CROSSINGS, [1]) for p in powers)
        tied = (first.distance_tie | second.distance_tie)[0]
        split = (first.winners != second.winners)[0] & ~tied
        spots = [grid.CROSSINGS[i] for i in np.flatnonzero(split)]
        if len(spots) < 3 or scene.query in spots:
            continue
        key = max(spots, key=lambda at: round(_margin(scene, at, powers), 6))
        if _margin(scene, key, powers) >= grid.CLEAR:
            break

    def mistake(response: Response) -> str:
        at = grid.CROSSINGS.index(grid.crossing(response))
        if tied[at]:
            raise TooClose("A and B tie there by one of the metrics.", "Find a spot with no tie.")
        if split[at]:
            return ""
        return (
            f"Both metrics say {first.labels[0, at]} there. They part where one point lies along "
            "a grid line and the other, about as far, lies diagonally."
        )

    def working(response: Response) -> Working:
        there = replace(scene, x=response[0], y=response[1])
        lines = [f"{METRICS[p]}: {grid.voters(there, ranked(there, p=p))}." for p in powers]
        legs = [
            _legs(there.query, (x, y), c)
            for (x, y), c in zip(scene.points.X.tolist(), scene.points.y.tolist(), strict=True)
        ]
        text = f"From {place(response)}. {' '.join(lines)} They disagree at every ringed crossing."
        return Working(text, Picture(there, (*legs, *map(grid.ring, spots))))

    return Question(
        f"With k = 1, find a crossing of the grid where {METRICS[powers[0]]} and "
        f"{METRICS[powers[1]]} distance give the test point different classes.",
        OnBoard("move", key, mistake, place),
        working,
        Picture(scene),
    )


def _margin(scene: Scene, at: Pair, powers: tuple[float, float]) -> float:
    there = replace(scene, x=at[0], y=at[1])
    return min(float(np.ptp(ranked(there, p=p).distances)) for p in powers)


def weighted_vote(rng: RandomState) -> Question:
    while True:
        query = rng.randint(2, 7), rng.randint(2, 5)
        # Along grid lines the distances are whole numbers.
        X = (
            query
            + rng.randint(1, 6, (3, 1)) * rng.permutation([(1, 0), (0, 1), (-1, 0), (0, -1)])[:3]
        )
        if not ((X > 0) & (X < (8, 6))).all():
            continue
        scene = grid.scene_of(X, rng.permutation([0, 1, rng.randint(2)]), 2, query, k=3, w=1.0)
        found, label = answer(scene), one_of(rng, scene.points.classes)
        own = scene.points.labels[found.neighbors] == label
        plain, squared = (100 * answer(scene, weight_power=w).shares[label] for w in (0, 2))
        slips = (
            (plain, "That counts every vote alike. Here each weighs 1/d."),
            (squared, "That weighs by 1/d², not by 1/d."),
            (
                100 * found.distances[own].sum() / found.distances.sum(),
                "That weighs by d, so the farthest counts most. Weigh by 1/d.",
            ),
        )
        how = f"Add up 1/d for {label}, and divide by the sum of 1/d over all three."
        task = Number(100 * found.shares[label], slips, how, "percent")
        if task.telling and not found.vote_tie:
            break
    mine, everyone = (
        " + ".join(f"1/{d:g}" for d in distances)
        for distances in (found.distances[own], found.distances)
    )
    return Question(
        f"With k = 3 and votes weighted by 1/d, what share of the vote does {label} get?",
        task,
        grid.worked(scene, f"{label} has {mine} out of {everyone}, or {task.say(task.key)}."),
        Picture(scene),
    )
