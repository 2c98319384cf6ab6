"""Rare classes, and scores that flatter."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from datasets.shapes import SHAPES
from knn_core import Rules, classify, measure
from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import one_of
from knn_lab.quiz.questions.question import Picture, Question, Working
from knn_lab.quiz.questions.tasks import Number


def confusion(rng: RandomState) -> Question:
    usual, rare = one_of(rng, (("healthy", "sick"), ("honest", "fraud"), ("sound", "faulty")))
    asks_recall = rng.rand() < 0.6
    while True:
        points, total = SHAPES["imbalanced"].sample(200, 5, rng.randint(10**6)), 100
        X, y = points.X, points.y
        guesses = classify(X[total:], y[total:], X[:total], Rules(k=3))
        cleared, alarms, missed, caught = np.bincount(2 * y[:total] + guesses, minlength=4).tolist()
        if min(alarms, missed, caught) < 2:
            continue
        accuracy = (100 * (cleared + caught) / total, "That is the accuracy, over both classes.")
        recall = 100 * caught / (caught + missed)
        if asks_recall:
            slips = (
                accuracy,
                (100 * caught / (caught + alarms), "That is the precision: read the row instead."),
                (100 * cleared / (cleared + alarms), f"That is the recall for “{usual}”."),
                (100 - recall, f"That is the share of “{rare}” rows that were missed."),
            )
            how = f"Of the rows that truly are “{rare}”, count the share that was predicted so."
            task = Number(recall, slips, how, "percent")
            sums = f"It caught {caught} of the {caught + missed} “{rare}” rows"
        else:
            slips = (
                accuracy,
                (100 * abs(missed - alarms) / total, "That lets opposite mistakes cancel."),
                (100 * missed / total, f"That leaves out the {alarms} false alarms."),
                (100 - recall, f"That is the error on the “{rare}” rows alone."),
            )
            how = "Add up both kinds of mistake, and divide by the number of rows."
            task = Number(100 * (missed + alarms) / total, slips, how, "percent")
            sums = f"It got {missed} + {alarms} of the {total} rows wrong"
        if task.telling:
            break
    return Question(
        f"A KNN model was scored on a test set of {total} rows. What is its "
        + (f"recall for “{rare}”?" if asks_recall else "error rate?"),
        task,
        Working(
            f"{sums}: {task.say(task.key)}. Its accuracy is {accuracy[0]:g}%, and always saying "
            f"“{usual}” would score {100 * (cleared + alarms) / total:g}%."
        ),
        table=(
            ("Rows", f"Predicted {usual}", f"Predicted {rare}"),
            (f"Truly {usual}", f"{cleared}", f"{alarms}"),
            (f"Truly {rare}", f"{missed}", f"{caught}"),
        ),
    )


def outvoted(rng: RandomState) -> Question:
    few = one_of(rng, (2, 3, 4))
    ks = range(1, 12, 2)
    while True:
        drawn = grid.scatter(rng, 11, 2, clear=(few, 2 * few + 1))
        X = drawn.points.X
        y = np.zeros(len(X), dtype=int)
        y[grid.answer(drawn, k=few).neighbors] = 1
        if measure((X[y == 1] - drawn.query).T, 2).max() < 2.5:
            break
    scene = grid.scene_of(X, y, 2, drawn.query)
    verdicts = scene.model.each_k([scene.query], ks).labels[:, 0]
    k = ks[verdicts.tolist().index("Blue")]
    slips = (
        *((less, f"At k = {less}, Orange still has most of the votes.") for less in ks if less < k),
        (k - 1, f"k = {k - 1} is even, and only ties the vote."),
        *((more, f"Blue wins at k = {more}, but at a smaller k too.") for more in ks if more > k),
    )
    return Question(
        "Orange is rare, and the test point sits right among its points. What is the smallest odd "
        "k at which the test point is called Blue?",
        Number(k, slips, "Find the odd k at which Blue first has more votes than Orange.", "whole"),
        grid.worked(
            replace(scene, k=k),
            f"Orange never has more than {few} votes, so from k = {k} it cannot win anywhere.",
        ),
        Picture(scene),
    )
