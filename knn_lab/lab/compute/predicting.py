"""Ask `knn_core` for every k and weighting at once, in steps small enough to report on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import Bools, Floats, Ints, Rules, average, find_neighbors, vote

# Told the share of the work that is done. It may raise to stop the work.
Progress = Callable[[float], None]

_STEP = 2e8  # differences per step: a fraction of a second


def unreported(done: float) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, start: float, share: float) -> Progress:
    return lambda done: progress(start + share * done)


@dataclass(frozen=True, eq=False)
class Predictions:
    """All arrays are (weightings, ks, queries)."""

    values: NDArray[Any]  # class numbers, or amounts
    vote_tie: Bools
    distance_tie: Bools  # a tie for k-th place that could change the prediction
    last_place_shared: Bools  # (ks, queries): any tie for k-th place
    shares: NDArray[np.float32]  # of two classes, the second's share of the vote; otherwise empty


def predict(
    points: Floats,
    y: NDArray[Any],
    classes: int,
    queries: Floats,
    p: float,
    weight_powers: Sequence[float],
    ks: Ints,
    progress: Progress = unreported,
) -> Predictions:
    """With no `classes`, it is regression."""
    # Data with few distinct rows is all ties, which are slow to rank: ask each question once.
    queries, copies = np.unique(queries, axis=0, return_inverse=True)
    shape = len(weight_powers), len(ks), len(queries)
    values = np.empty(shape, dtype=np.int16 if classes else np.float64)
    vote_tie, distance_tie = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)
    shared, shares = np.empty(shape[1:], dtype=bool), np.empty(shape, dtype=np.float32)

    deepest = Rules(k=int(ks[-1]), p=p)
    step, done = max(256, int(_STEP / points.size)), 0
    for start in range(0, len(queries), step):
        asked = queries[start : start + step]
        for found in find_neighbors(points, asked, deepest):
            shared[:, start + found.at] = found.splits_a_tie(ks)
            for i, weight_power in enumerate(weight_powers):
                weighted, here = found.with_rules(weight_power=weight_power), start + found.at
                if classes:
                    votes = vote(weighted, y, ks)
                    values[i][:, here] = votes.winners
                    vote_tie[i][:, here] = votes.vote_tie
                    distance_tie[i][:, here] = votes.distance_tie
                    if classes == 2:
                        shares[i][:, here] = votes.tally[:, 1:].sum(axis=1) / votes.tally.sum(
                            axis=1
                        )
                else:
                    values[i][:, here] = average(weighted, y, ks)
                    distance_tie[i][:, here] = shared[:, here]
            done += len(found.at)
            progress(done / len(queries))
    return Predictions(
        values[..., copies],
        vote_tie[..., copies],
        distance_tie[..., copies],
        shared[..., copies],
        shares[..., copies if classes == 2 else slice(0)],
    )
