"""A whole season's penguins, dealt into piles: the data of the lesson's first three steps."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from datasets.penguins import colony
from datasets.points import Points
from knn_core import Ints
from knn_lab.lessons.choosing_k.compute.tuning import Trial
from knn_lab.scenes.caching import shared_cache
from knn_lab.scoring.validation import hold_out

PENGUINS = colony(200)
PILE = 40  # the size of the validation set, and of the test set
SPLIT = 11
# One training penguin in ten gets a wrong label. None of these has an identical twin.
SLIPS = slice(7, None, 10)
KS = (1, 3, 5, 7, 9, 11, 15, 21, 31, 41, 61, 81, len(PENGUINS) - 2 * PILE)
FOLD_KS = KS[:-2]


class Piles(NamedTuple):
    training: Ints
    validation: Ints
    test: Ints


@shared_cache(1)
def piles() -> Piles:
    rest, test = hold_out(PENGUINS.y, SPLIT, PILE)
    training, validation = hold_out(PENGUINS.y[rest], SPLIT, PILE)
    return Piles(rest[training], rest[validation], test)


def only(points: Points, rows: Ints) -> Points:
    return replace(points, X=points.X[rows], y=points.y[rows])


@shared_cache(1)
def undivided() -> Trial:
    """Every penguin is stored, and k is 1."""
    rows = np.arange(len(PENGUINS))
    return Trial(PENGUINS.X, PENGUINS.y, rows, rows, (1,))


def slips() -> Ints:
    return piles().training[SLIPS]


@shared_cache(1)
def mislabeled() -> Points:
    """Each slip names one of the two other species, in turn."""
    y = PENGUINS.y.copy()
    y[slips()] += 1 + np.arange(len(slips())) % 2
    return replace(PENGUINS, y=y % len(PENGUINS.classes))


@shared_cache(16)
def validated(points: Points) -> Trial:
    """Its `testing` scores are those of the validation pile. The test pile plays no part."""
    return Trial(points.X, points.y, piles().training, piles().validation, KS)


@shared_cache(64)
def folded(split: int) -> Trial:
    """The training and validation piles together are cut into folds."""
    return Trial(PENGUINS.X, PENGUINS.y, *hold_out(PENGUINS.y, split, PILE), FOLD_KS)
