"""One prediction with all of its working."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Bools, Floats, Ints, as_classes, as_numbers, as_tables
from knn_core.rules import DEFAULT_RULES, Rules
from knn_core.search import find_neighbors
from knn_core.ties import break_tie
from knn_core.voting import ABSTAIN, vote


@dataclass(frozen=True)
class Round:
    """One round on the way to the verdict: the "vote", then each tie rule that was tried."""

    rule: str
    k: int
    tally: dict[Any, float]  # empty for a rule that counts nothing
    leaders: tuple[Any, ...]  # who is ahead afterwards


@dataclass(frozen=True, eq=False)
class Explanation:
    prediction: Any  # a label, or None if the rule abstains
    neighbors: Ints  # the rows of X that vote, nearest first
    distances: Floats  # of each neighbor
    weights: Floats  # of each neighbor's vote
    tally: dict[Any, float]  # the votes of each class that has a neighbor
    distance_tie: tuple[int, ...]  # the rows tied for k-th place, if they do not all fit
    distance_tie_matters: bool  # whether that tie could change the verdict
    vote_tie: tuple[Any, ...]  # the labels tied for the most votes
    second_tie: tuple[int, ...]  # equally far voters whose order settled the tied vote
    steps: tuple[Round, ...]

    @property
    def shares(self) -> dict[Any, float]:
        """Each class's part of the vote: its estimated probability."""
        total = sum(self.tally.values())
        return {label: votes / total for label, votes in self.tally.items()}


def explain(
    X: ArrayLike, y: ArrayLike, query: ArrayLike, rules: Rules = DEFAULT_RULES
) -> Explanation:
    """Classify one query, of shape (features,), and say how."""
    points, asked = as_tables(X, np.atleast_2d(as_numbers(query, "query")))
    if len(asked) != 1:
        raise ValueError(f"explain takes one query, not {len(asked)}. Use classify for several.")
    classes, class_of_row = as_classes(y, points)
    [found] = find_neighbors(points, asked, rules)
    labels, k, rule = classes.tolist(), rules.k, rules.vote_ties
    rows, places, first = found.rows[0], found.places[0], found.first[0]
    codes = class_of_row[found.rows]
    # The vote at k, then at each smaller k that drops a voter.
    ks = np.append(np.unique(places[(places > 0) & (places < k)]), k)
    votes = vote(found, class_of_row, ks)
    recount, ahead = break_tie(found, codes, votes.leading, ks)

    @np.errstate(over="ignore", divide="ignore")
    def unit(power: float) -> float:
        """The nearest's vote, which the others were counted in multiples of."""
        weight = float(found.distances[0, 0] ** -float(power))
        return 1.0 if found.touching[0] or not 0 < weight < 1e300 else weight

    def round_(rule: str, i: int, counts: Floats | None, leading: Bools) -> Round:
        scale = unit(1 if rule == "weighted" else rules.weight_power)
        present = np.unique(codes[0, places < ks[i]])
        tally = {} if counts is None else {labels[c]: counts[i, c].item() * scale for c in present}
        return Round(rule, int(ks[i]), tally, tuple(labels[c] for c in np.flatnonzero(leading[i])))

    steps, shrinks = list[Round](), rule in ("weighted", "shrink")
    for i in reversed(range(len(ks))):
        steps.append(round_("shrink" if steps else "vote", i, votes.tally, votes.leading))
        if votes.vote_tie[i] and rule in ("weighted", "nearest", "random"):
            steps.append(round_(rule, i, recount, ahead))
        if len(steps[-1].leaders) == 1 or not shrinks:
            break
    winner, voters = votes.winners[-1, 0], places < k
    decided = () if winner == ABSTAIN else (labels[winner],)
    if len(steps[-1].leaders) > 1:
        steps.append(Round("first-label" if decided else rule, 1 if shrinks else k, {}, decided))

    # Which equally far voters of different classes did the rule tell apart by their order alone?
    rivals, chosen = voters, ks[i:-1][votes.distance_tie[i:-1, 0]][::-1]
    if steps[-1].rule == "nearest":
        rivals = voters & votes.leading[-1, codes[0], 0]
        chosen = np.flatnonzero(rivals)[:1]
    groups = (rows[rivals & (first == first[place])] for place in chosen)
    second_tie = next((group for group in groups if np.ptp(class_of_row[group])), rows[:0])

    tied = rows[first == first[k - 1]] if found.last[0, k - 1] >= k else rows[:0]
    return Explanation(
        prediction=decided[0] if decided else None,
        neighbors=rows[voters],
        distances=found.distances[0, voters],
        weights=found.weights[0, voters] * unit(rules.weight_power),
        tally=steps[0].tally,
        distance_tie=tuple(sorted(tied.tolist())),
        distance_tie_matters=bool(votes.distance_tie[-1, 0]),
        vote_tie=steps[0].leaders if len(steps) > 1 else (),
        second_tie=tuple(sorted(second_tie.tolist())),
        steps=tuple(steps),
    )
