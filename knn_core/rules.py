"""Everything that KNN needs to know besides the data."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

DISTANCE_TIES = ("first", "all", "random")
VOTE_TIES = ("first-label", "nearest", "weighted", "shrink", "random", "abstain")


@dataclass(frozen=True)
class Rules:
    """How neighbors are found and how they vote. The defaults are scikit-learn's.

    k: how many neighbors vote.
    p: the Minkowski power: 1 is Manhattan, 2 Euclidean, `math.inf` Chebyshev.
    weight_power: a vote weighs 1 / distance ** weight_power, so 0 gives equal votes.
    distance_ties: who votes when several points tie for k-th place.
    vote_ties: who wins when several classes tie for the most votes.
    seed: fixes the draws of the two "random" rules.
    """

    k: int = 5
    p: float = 2.0
    weight_power: float = 0.0
    distance_ties: str = "first"
    vote_ties: str = "first-label"
    seed: int = 0

    def __post_init__(self) -> None:
        self._need("k", _is(self.k, Integral) and self.k >= 1, "a whole number from 1 up")
        self._need("p", _is(self.p, Real) and self.p >= 0.1, "a number from 0.1 to math.inf")
        finite = _is(self.weight_power, Real) and 0 <= self.weight_power < math.inf
        self._need("weight_power", finite, "a finite number from 0 up")
        self._need("distance_ties", self.distance_ties in DISTANCE_TIES, f"in {DISTANCE_TIES}")
        self._need("vote_ties", self.vote_ties in VOTE_TIES, f"in {VOTE_TIES}")
        self._need("seed", _is(self.seed, Integral), "a whole number")

    def _need(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")


def _is(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


DEFAULT_RULES = Rules()
