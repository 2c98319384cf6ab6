"""Handwritten digits, read by comparing their 64 pixels and nothing else."""

from dataclasses import dataclass

import numpy as np

from knn_core import Explanation, Floats, Ints, Rules, classify, explain
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.turns import turn
from knn_lab.scoring.real_data import labeled_rows
from knn_lab.scoring.validation import hold_out

RULES = Rules(k=5)
FULL_INK = 16


@dataclass(frozen=True, eq=False)
class Reader:
    images: Floats  # (training rows, 64)
    labels: Ints
    test_images: Floats
    truth: Ints
    mistakes: Ints  # positions in `test_images`

    @property
    def accuracy(self) -> float:
        return 1 - len(self.mistakes) / len(self.truth)

    def read(self, position: int) -> Explanation:
        return explain(self.images, self.labels, self.test_images[position], RULES)


@shared_cache(1)
def reader() -> Reader:
    X, names = labeled_rows("digits")
    y = names.astype(np.intp)
    known, asked = hold_out(y)
    with turn(10):
        wrong = classify(X[known], y[known], X[asked], RULES) != y[asked]
    return Reader(X[known], y[known], X[asked], y[asked], np.flatnonzero(wrong))
