"""What k does, and how to choose it."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from datasets.points import Points, Window
from datasets.shapes import SHAPES
from knn_core import Rules
from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import answer, listed, one_of
from knn_lab.quiz.questions.question import Picture, Question, Stroke, Working
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number, OnBoard, Response
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene

MAP_KS = (1, 7, 41)
CURVE_KS = (1, 5, 10, 15, 20, 25, 30, 35, 40)


def flip_k(rng: RandomState) -> Question:
    ks = (1, 3, 5, 7)
    wanted = one_of(rng, ks[1:])
    while True:
        # Deal the classes by rank, so that the first one's lead is lost only at that k.
        by_rank = rng.randint(2, size=8)
        lead = np.cumsum(np.where(by_rank == by_rank[0], 1, -1))
        if [k for k in ks if lead[k - 1] < 0] != [wanted]:
            continue
        drawn = grid.scatter(rng, 8, 2, clear=(1, wanted))
        y = by_rank[np.argsort(grid.ranked(drawn).neighbors)]
        scene = grid.scene_of(drawn.points.X, y, 2, drawn.query, k=1)
        verdicts = scene.model.each_k([scene.query], ks)
        first, *_ = labels = verdicts.labels[:, 0].tolist()
        flips = [k for k, label in zip(ks, labels, strict=True) if label != first]
        if flips == [wanted] and all(_plain(scene, k) for k in ks):
            break

    def mistake(response: Response) -> str:
        if len(response) != 1 or response[0] not in ks[1:]:
            raise NoAttempt("Move k away from 1 first.")
        if response[0] == wanted:
            return ""
        found = answer(scene, k=int(response[0]))
        why = "too few of the other class are in" if response[0] < wanted else "that goes too far"
        return f"At k = {response[0]:g} {first} still wins ({grid.votes(found)}): {why}."

    return Question(
        f"With k = 1 the test point is {first}. Which k out of {listed(ks[1:])} flips the verdict?",
        OnBoard("k", (wanted,), mistake, lambda response: f"k = {response[0]:g}", ks),
        grid.worked(replace(scene, k=wanted)),
        Picture(scene),
    )


def _plain(scene: Scene, k: int) -> bool:
    """Whether the verdict stands whichever of the points about as far as the k-th are let in."""
    everyone, winner = grid.ranked(scene), answer(scene, k=k).prediction
    distances, own = everyone.distances, scene.points.labels[everyone.neighbors] == winner
    sure = distances <= distances[k] - grid.CLEAR
    maybe = ~sure & (distances < distances[k - 1] + grid.CLEAR)
    at_worst = own[sure].sum() + max(0, k - sure.sum() - (maybe & ~own).sum())
    return bool(at_worst > k / 2)


def regions(rng: RandomState) -> Question:
    lattice = lattice_over(Window(), (0.25, 0.25))
    while True:
        points = SHAPES[one_of(rng, ("moons", "xor"))].sample(60, 20, rng.randint(10**6))
        model = Model(points, Rules())
        winners = model.each_k(lattice.positions, MAP_KS).winners.reshape(3, -1, 33)
        border = np.add(*(np.count_nonzero(np.diff(winners, axis=a), axis=(1, 2)) for a in (1, 2)))
        missed = (model.each_k(points.X, MAP_KS).labels != points.labels).sum(axis=1)
        if (border[:-1] >= 1.5 * border[1:]).all() and (np.diff(missed) >= 7).all():
            break
    order, asked = rng.permutation(3).tolist(), rng.randint(3)
    looks = (
        "gives every training point its own patch, so it has the most ragged border",
        "outvotes lone points, but still follows the shape of the classes",
        "lets most of the points vote, so the shape of the classes is lost",
    )
    titles = [f"Map {letter}" for letter in "ABC"]
    mistakes = ["" if i == asked else f"That map {looks[i]}: k = {MAP_KS[i]}." for i in order]
    ks = [MAP_KS[i] for i in order]
    maps = tuple(zip(titles, ks, strict=True))
    picture = Picture(Scene(given=points, k=1), test_point=False, grid=None, maps=maps)
    return Question(
        f"These maps use k = {listed(MAP_KS)}, in some order. Which one is k = {MAP_KS[asked]}?",
        Choice(tuple(titles), tuple(mistakes)),
        Working(
            f"k = {MAP_KS[asked]} {looks[asked]}. As k grows, the maps put {listed(missed)} of "
            f"the {len(points)} training points in the wrong region.",
            replace(picture, maps=tuple((f"{title}: k = {k}", k) for title, k in maps)),
        ),
        picture,
    )


def curve(rng: RandomState) -> Question:
    while True:
        points = SHAPES[one_of(rng, ("moons", "xor"))].sample(100, 15, rng.randint(10**6))
        model = Model(points, Rules())
        training, validation = (
            (model.each_k(queries, CURVE_KS).labels == points.labels).sum(axis=1)  # of 100
            for queries in (points.X, None)
        )
        second, best = np.argsort(validation, kind="stable")[-2:].tolist()
        inside = 0 < best < len(CURVE_KS) - 1  # a peak at the edge would call for a wider search
        if inside and validation[best] - validation[second] >= 2 and validation.min() > 55:
            break
    slips = [(1.0, "k = 1 is best on the training rows, only because each is its own neighbor.")]
    slips += [
        (k, f"k = {k} scores {score}% in cross-validation, and another k scores more.")
        for k, score in zip(CURVE_KS[1:], validation[1:], strict=True)
        if k != CURVE_KS[best]
    ]
    lines = [tuple(zip(CURVE_KS, each.tolist(), strict=True)) for each in (training, validation)]
    names = ("Training", "Cross-validation")
    dots = Points.of(
        lines,
        np.repeat(names, len(CURVE_KS)),
        ("k", "accuracy (%)"),
        classes=names,
        window=Window(0, 42, float(validation.min()) - 4, 103),
    )
    strokes = tuple(Stroke(line, of_class=c) for c, line in enumerate(lines))
    picture = Picture(Scene(given=dots), strokes, test_point=False, grid=(5, 5))
    peak = Stroke(((CURVE_KS[best], dots.window.bottom), lines[1][best]), dashed=True)
    otherwise = f"The curve was measured only at k = {listed(CURVE_KS)}."
    return Question(
        "Accuracy was measured at k = 1, 5, 10, 15 and so on. Which k does this chart recommend?",
        Number(CURVE_KS[best], tuple(slips), otherwise, "whole"),
        Working(
            f"Cross-validation scores rows that the model has not seen. It peaks at "
            f"k = {CURVE_KS[best]}, with {validation[best]}%. Other rows could move the peak, so "
            "values of k close to it are good bets too.",
            replace(picture, strokes=(*strokes, peak)),
        ),
        picture,
    )
