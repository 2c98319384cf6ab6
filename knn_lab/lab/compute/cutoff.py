"""With two classes: how much of the vote the positive one needs, and what follows from that."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import Floats, Ints
from knn_lab.lab.compute.plan import MAJORITY

CUTOFFS = np.arange(1, 100)  # percent
SLACK = 1e-6  # shares are kept in single precision


def decide(shares: NDArray[Any], positive: int, cutoff: int) -> Ints:
    """Class numbers, from the second class's share of each vote.

    At MAJORITY it is the plain vote, where a tie goes to the label that sorts first.
    """
    if positive == 1 or cutoff == MAJORITY:
        return np.asarray(shares > cutoff / 100 + SLACK, dtype=np.intp)
    return np.asarray(1 - shares <= cutoff / 100 + SLACK, dtype=np.intp)


def in_half_percents(shares: NDArray[Any]) -> NDArray[np.uint8]:
    """A byte for each share, on the same side of every cutoff: odd if it lies between two."""
    percent, slack = 100 * shares.astype(np.float64), 100 * SLACK
    return np.asarray(np.floor(percent + slack) + np.ceil(percent - slack), dtype=np.uint8)


@dataclass(frozen=True, eq=False)
class Tradeoff:
    """Counts of rows, one for each of CUTOFFS."""

    found: Ints  # positive, and predicted so
    missed: Ints
    false_alarms: Ints
    cleared: Ints  # negative, and predicted so

    @property
    def recall(self) -> Floats:
        return _share(self.found, self.found + self.missed)

    @property
    def precision(self) -> Floats:
        return _share(self.found, self.found + self.false_alarms)

    def cost(self, of_miss: float, of_false_alarm: float) -> Floats:
        return np.asarray(self.missed * of_miss + self.false_alarms * of_false_alarm, dtype=float)

    def cheapest(self, of_miss: float, of_false_alarm: float) -> int:
        """Among equally cheap cutoffs, the one nearest to a plain vote."""
        cost = self.cost(of_miss, of_false_alarm)
        level = CUTOFFS[np.isclose(cost, cost.min())]
        return int(level[np.abs(level - MAJORITY).argmin()])


def tradeoff(shares: NDArray[Any], truth: Ints, positive: int) -> Tradeoff:
    flagged = np.array([decide(shares, positive, int(cutoff)) for cutoff in CUTOFFS]) == positive
    actual = truth == positive
    found, false_alarms = flagged[:, actual].sum(axis=1), flagged[:, ~actual].sum(axis=1)
    return Tradeoff(found, actual.sum() - found, false_alarms, (~actual).sum() - false_alarms)


def _share(part: Ints, whole: Ints) -> Floats:
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)
