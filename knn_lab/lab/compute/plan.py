"""Every choice that a user can make about a table."""

from dataclasses import dataclass
from enum import StrEnum

from knn_core import Rules

MAX_K = 50
FOLDS = 5
WEIGHT_POWERS = (0, 1)  # equal votes, and 1/d
POWERS = (2, 1)  # Euclidean, and Manhattan
MAJORITY = 50  # the cutoff of a plain vote, in percent


class Role(StrEnum):
    TARGET = "Target"
    NUMBER = "Number"
    CATEGORY = "Category"
    GROUP = "Group"
    TIME = "Time"
    OUT = "Left out"


FEATURE_ROLES = Role.NUMBER, Role.CATEGORY
SPLITTING_ROLES = Role.GROUP, Role.TIME


@dataclass(frozen=True)
class Plan:
    """None leaves a choice to the lab."""

    target: str | None = None
    regression: bool | None = None
    roles: tuple[tuple[str, Role], ...] = ()  # where they differ from the suggested ones
    gaps: tuple[str, ...] = ()  # columns whose stand-in, such as −999, counts as missing
    test_share: float | None = None
    seed: int = 42
    stratified: bool = True
    copies_together: bool = True
    folds: bool = True  # or else one validation set, as large as the test set
    scaler: str | None = None  # a key of `SCALERS`
    keep_best: int | None = None  # how many columns to keep, chosen inside each fold
    rules: Rules | None = None  # k, weighting and metric
    positive: int | None = None  # of two classes, the position of the one that is looked for
    cutoff: int = MAJORITY  # the percent of the vote that the positive class must exceed
