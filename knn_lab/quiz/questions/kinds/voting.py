"""Who the neighbors are, and how they vote."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import answer, listed, one_of, place, ranked
from knn_lab.quiz.questions.question import Picture, Question, Working
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number, OnBoard, Response, TooClose
from knn_lab.scenes.scene import Scene


def predict(rng: RandomState) -> Question:
    # The nearest is outvoted in most questions, but not in so many that it is a giveaway.
    k, outvoted = one_of(rng, (3, 5)), rng.rand() < 0.65
    while True:
        scene = grid.scatter(rng, 9, 3, clear=(1, k), k=k)
        found, nearest = answer(scene), answer(scene, k=1).prediction
        if not found.vote_tie and (found.prediction != nearest) == outvoted:
            break
    everyone = ranked(scene)

    def mistake(label: str) -> str:
        if label == found.prediction:
            return ""
        if label == nearest:
            return f"{label} is the class of the single nearest point, but all {k} neighbors vote."
        if label == everyone.prediction and not everyone.vote_tie:
            return f"{label} is the biggest class on the board, but only the {k} nearest vote."
        return f"{label} gets only {found.tally.get(label, 0):g} of the {k} votes."

    return Question(
        f"With k = {k}, which class does the test point get?",
        Choice.shuffled(rng, [(label, mistake(label)) for label in scene.points.classes]),
        grid.worked(scene),
        Picture(scene),
    )


def neighbors(rng: RandomState) -> Question:
    k = one_of(rng, (3, 4, 5))
    while True:
        scene = grid.scatter(rng, 9, 2, clear=(k,), k=k)
        if not (found := answer(scene)).vote_tie:
            break
    points, key = scene.points, set(found.neighbors.tolist())

    def say(rows: Response) -> str:
        return listed(points.names[int(row)] for row in sorted(rows))

    def mistake(rows: Response) -> str:
        picked = {row for row in range(len(points)) if row in rows}
        if not len(rows) == len(picked) == k:
            raise NoAttempt(f"Pick exactly {k} points. You have {len(picked)}.")
        if picked == key:
            return ""
        swap = f"{say(tuple(key - picked))} should replace {say(tuple(picked - key))}."
        blocks = answer(scene, p=1)
        if picked == set(blocks.neighbors.tolist()):
            return f"Those are the nearest by Manhattan distance. In a straight line, {swap}"
        if len(set(points.y[list(picked)])) == 1:
            return f"Those are all of one class, but class plays no part in who is near: {swap}"
        return f"You passed over a nearer point: {swap}"

    after = ranked(scene)
    runner_up = f"{points.names[after.neighbors[k]]} is next, at {grid.figure(after.distances[k])}."
    return Question(
        f"Which points are the test point's {k} nearest neighbors, by straight-line distance?",
        OnBoard("pick", tuple(sorted(key)), mistake, say),
        grid.worked(scene, runner_up),
        Picture(scene),
    )


def probability(rng: RandomState) -> Question:
    k = one_of(rng, (4, 5))
    while True:
        scene = grid.scatter(rng, 9, 2, clear=(k,), k=k)
        found, label = answer(scene), one_of(rng, scene.points.classes)
        if found.vote_tie or len(found.tally) < 2:
            continue
        share = 100 * found.shares[label]
        slips = (
            (100 - share, "That is the other class's share."),
            (100 * ranked(scene).shares[label], f"That is {label}'s share of the whole board."),
            (100 * (found.prediction == label), "That is the verdict alone: the vote was split."),
        )
        task = Number(share, slips, f"Count {label}'s votes and divide by {k}.", "percent")
        if task.telling:
            break
    return Question(
        f"With k = {k}, what probability does KNN estimate for the test point being {label}?",
        task,
        grid.worked(scene, f"{found.tally[label]:g} of {k} is {task.say(task.key)}."),
        Picture(scene),
    )


def add_point(rng: RandomState) -> Question:
    k = one_of(rng, (3, 5))
    while True:
        scene = grid.scatter(rng, 8, 3, clear=(k - 1, k), k=k)
        before, classes = answer(scene), scene.points.classes
        if before.vote_tie or before.distances[-1] < 2:
            continue
        x, y = scene.query
        free = [
            at
            for at in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))
            if list(at) not in scene.points.X.tolist()
        ]
        tries = [(*at, c) for at in free[:1] for c in range(len(classes))]
        results = [answer(_with_point(scene, each)) for each in tries]
        flips = [
            each
            for each, after in zip(tries, results, strict=True)
            if after.prediction != before.prediction and not after.vote_tie
        ]
        if flips:
            break

    def mistake(response: Response) -> str:
        if len(response) != 3 or response[2] not in range(len(classes)):
            raise NoAttempt("Add exactly one point. Reset takes yours away.")
        grid.crossing(response[:2])
        after, label = answer(_with_point(scene, response)), classes[int(response[2])]
        if len(scene.points) in after.distance_tie:
            raise TooClose(
                "That point only ties for the last place.", "Reset, and try another spot."
            )
        if label == before.prediction:
            return f"{label} is winning already, so one more {label} point cannot flip the vote."
        if len(scene.points) not in after.neighbors:
            return f"That point is not among the {k} nearest, so it gets no vote."
        if after.vote_tie:
            return f"That only ties the vote: {grid.votes(after)}."
        if after.prediction == before.prediction:
            return f"That point votes, but {label} was too far behind: {grid.votes(after)}."
        return ""

    def working(response: Response) -> Working:
        shown = flips[0] if mistake(response) else response
        out = scene.points.names[before.neighbors[-1]]
        reach = replace(grid.ring(scene.query, before.distances[-1]), dashed=True)
        rule = (
            f"Any {' or '.join(classes[int(flip[2])] for flip in flips)} point inside the dashed "
            f"circle works: it is nearer than {out}, at {grid.figure(before.distances[-1])}."
        )
        after = grid.worked(
            _with_point(scene, shown), rule, [grid.ring((shown[0], shown[1])), reach]
        )
        opening = f"Before: {grid.votes(before)}. Adding {say(shown)} pushes {out} out."
        return replace(after, text=f"{opening} {after.text}")

    def say(response: Response) -> str:
        return f"{classes[int(response[2])]} at {place(response)}"

    return Question(
        f"With k = {k}, add one training point so that a different class wins the vote outright.",
        OnBoard("add", flips[0], mistake, say),
        working,
        Picture(scene),
    )


def _with_point(scene: Scene, point: Response) -> Scene:
    points = scene.points
    X, y = np.vstack([points.X, point[:2]]), [*points.y, int(point[2])]
    return grid.scene_of(X, y, len(points.classes), scene.query, k=scene.k)
