"""Distances between penguins over up to four features, one term at a time."""

from dataclasses import dataclass

import numpy as np

from datasets.penguin_cases import FEATURES, LOOKALIKE
from datasets.penguin_cases import LOOKALIKE_FEATURES as UNKNOWN
from datasets.penguins import measured
from knn_core import Floats, Rules, measure, rank
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import Model, make_scaler

COMPARED = 8  # of the penguins that are nearest on the plot


@dataclass(frozen=True, eq=False)
class Comparison:
    """The unknown penguin beside one of the colony. Each array has an entry per feature."""

    row: int
    own: Floats
    other: Floats
    distances: Floats  # over the features up to this one
    places: tuple[int, ...]  # likewise: where it stands in the colony, from 1 for the nearest

    @property
    def gaps(self) -> Floats:
        return self.own - self.other


@shared_cache(1)
def comparisons() -> tuple[Comparison, ...]:
    """With the penguins that are nearest on the plot, and last with the nearest by all features.

    In z-scores with one decimal, so that every sum on the screen can be checked by hand.
    """
    X, _ = measured(*FEATURES)
    scaler = make_scaler("zscore").fit(X)
    known, own = scaler.transform(X).round(1), scaler.transform([UNKNOWN]).round(1)
    distances = np.array([measure((known - own).T[: j + 1], 2) for j in range(len(FEATURES))])
    ranking = rank(distances, own.repeat(len(FEATURES), axis=0), Rules(len(known)))
    rows = Model(LOOKALIKE.points, Rules(COMPARED)).explain(LOOKALIKE.query).neighbors.tolist()
    rows.append(int(ranking.rows[-1, 0]))
    return tuple(
        Comparison(
            row,
            own[0],
            known[row],
            distances[:, row],
            tuple((ranking.first[ranking.rows == row] + 1).tolist()),
        )
        for row in rows
    )
