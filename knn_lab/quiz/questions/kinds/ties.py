"""Finding a tie, naming it and settling it."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from knn_core import Explanation
from knn_lab.quiz.questions.kinds import grid
from knn_lab.quiz.questions.kinds.grid import answer, figure, listed, one_of, place, ranked
from knn_lab.quiz.questions.question import Picture, Question, Working
from knn_lab.quiz.questions.tasks import Choice, OnBoard, Response, TooClose
from knn_lab.scenes.scene import Scene

_DISTANCE_RULES = {"first": "the earliest letter votes", "all": "all of the tied points vote"}
_VOTE_RULES = {
    "first-label": "the label that sorts first wins",
    "nearest": "the nearest neighbor's class wins",
    "shrink": "k shrinks until one class leads",
}


def tie_spot(rng: RandomState) -> Question:
    while True:
        scene = grid.scatter(rng, 4, 2, k=1)
        tied = scene.model.each_k(grid.CROSSINGS, [1]).distance_tie[0]
        spots = [grid.CROSSINGS[i] for i in np.flatnonzero(tied)]
        if not 3 <= len(spots) <= 10 or scene.query in spots:
            continue
        # The easiest to see: the one closest to its two points.
        key = min(spots, key=lambda at: round(_nearest_of_each(scene, at)[0][1], 6))
        if _nearest_of_each(scene, key)[0][1] < 2.5:
            break

    def mistake(response: Response) -> str:
        if (at := grid.crossing(response)) in spots:
            return ""
        (near, a), (far, b) = _nearest_of_each(scene, at)
        if b - a < grid.CLEAR:
            raise TooClose(
                "That spot is close to a tie, but not on one.", "Count squares, and try again."
            )
        if answer(replace(scene, x=at[0], y=at[1])).distance_tie:
            return "The points that tie there are of one class, so the verdict is not in doubt."
        return f"There {near} is plainly nearer than {far}: {figure(a)} against {figure(b)}."

    def working(response: Response) -> Working:
        x, y = key if mistake(response) else response
        (one, distance), (other, _) = _nearest_of_each(scene, (x, y))
        text = (
            f"At {place((x, y))}, {one} and {other} are both {figure(distance)} away. Every ringed "
            "crossing ties: they lie on the border between the two regions."
        )
        there = replace(scene, x=x, y=y, dties="all", vties="abstain")
        return Working(text, Picture(there, tuple(map(grid.ring, spots)), verdict=True))

    return Question(
        "With k = 1, find a crossing of the grid where the test point's nearest Blue point and "
        "nearest Orange point are exactly as far away.",
        OnBoard("move", key, mistake, place),
        working,
        Picture(scene),
    )


def _nearest_of_each(scene: Scene, at: Response) -> list[tuple[str, float]]:
    """Each class's nearest point and its distance, the nearer first."""
    found = ranked(replace(scene, x=at[0], y=at[1]))
    _, firsts = np.unique(scene.points.y[found.neighbors], return_index=True)
    return [(scene.points.names[found.neighbors[i]], found.distances[i]) for i in sorted(firsts)]


def tie_rule(rng: RandomState) -> Question:
    dties, vties = one_of(rng, ("first", "all")), one_of(rng, ("first-label", "nearest", "shrink"))
    # k is even for both ties, so that k does not name the tie.
    voting, k = rng.rand() < 0.5, 4
    while True:
        scene = grid.scatter(rng, 7, 2, (1, 3, 4) if voting else (), k=k, dties=dties, vties=vties)
        found = answer(scene)
        if bool(found.vote_tie) == voting and (voting or _plain_distance_tie(scene, found)):
            break
    names = scene.points.names
    if voting:
        kind, rule = "Voting", _VOTE_RULES[vties]
        misnamed = f"The {k} nearest are clear, so no distance tie matters. Their votes are level."
        what = f"That is a voting tie, so {rule}: {found.prediction}."
    else:
        kind, rule = "Distance", _DISTANCE_RULES[dties]
        sharing = listed(names[row] for row in found.distance_tie)
        misnamed = f"The tie comes before the vote: {sharing} are equally far for the last place."
        what = f"{sharing} tie for the last place. That is a distance tie, so {rule}."

    def mistake(named: str, label: str) -> str:
        if named != kind:
            return misnamed
        return "" if label == found.prediction else f"The right tie, but the rule is that {rule}."

    options = [
        (f"{named} tie, and {label} wins", mistake(named, label))
        for named in ("Distance", "Voting")
        for label in scene.points.classes
    ]
    return Question(
        f"k = {k}. In a distance tie, {_DISTANCE_RULES[dties]}. In a voting tie, "
        f"{_VOTE_RULES[vties]}. Which tie is this, and who wins?",
        Choice.shuffled(rng, options),
        grid.worked(scene, what),
        Picture(scene),
    )


def _plain_distance_tie(scene: Scene, found: Explanation) -> bool:
    """A tie that matters, and that stands well apart from every other distance."""
    if not found.distance_tie_matters:
        return False
    off = np.abs(ranked(scene).distances - found.distances[-1])
    return int((off < grid.CLEAR).sum()) == len(found.distance_tie)
