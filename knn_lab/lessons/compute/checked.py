"""Scores that say so where scikit-learn would report another.

Among equally far rows we take the earliest, while its pick depends on its search algorithm.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import KNeighborsClassifier

from knn_core import DEFAULT_RULES, Floats, Rules
from knn_lab.scoring.validation import Fold, Preparation, Validation, cross_validate, each_fold


@dataclass(frozen=True, eq=False)
class Checked(Validation):
    their_accuracy: Callable[[int], float]  # scikit-learn's, at one of the ks

    def accuracy(self, k: int) -> float:
        return float(self.mean()[self.ks == k].item())

    def tie_note(self, k: int, *, brief: bool = False) -> str:
        """To show beside the accuracy at k."""
        return tie_note(self.accuracy(k), self.their_accuracy(k), brief=brief)


def tie_note(ours: float, theirs: float, *, brief: bool = False) -> str:
    """Empty where scikit-learn agrees. A projector has room only for a brief one."""
    why = " (distance ties)" if brief else ", as it picks differently among equally far neighbors"
    return "" if np.isclose(ours, theirs) else f"scikit-learn gets {theirs:.1%}{why}."


def tie_notes(scores: Mapping[str, Checked], k: int, *, brief: bool = False) -> str:
    """The notes of several scores, each under its name."""
    notes = {name: found.tie_note(k, brief=brief) for name, found in scores.items()}
    return " ".join(f"{name}: {note}" for name, note in notes.items() if note)


def checked(
    X: Floats,
    y: NDArray[Any],
    folds: Sequence[Fold],
    ks: Sequence[int],
    rules: Rules = DEFAULT_RULES,
    prepare: Preparation | None = None,
) -> Checked:
    """As `cross_validate`, for equal votes or 1/d and the default tie rules."""
    found = cross_validate(X, y, folds, ks, rules, prepare)

    @cache
    def their_accuracy(k: int) -> float:
        """scikit-learn is run only on the folds in which a tie matters."""
        at = list(ks).index(k)
        scores, tied = found.scores()[at], np.flatnonzero(found.distance_tie[at])
        weights = "distance" if rules.weight_power else "uniform"
        model = KNeighborsClassifier(k, weights=weights, p=rules.p)
        scores[tied] = [
            model.fit(points, y[known]).score(queries, y[asked])
            for (known, asked), points, queries in each_fold(
                X, y, [folds[i] for i in tied.tolist()], prepare
            )
        ]
        return float(scores.mean())

    return Checked(**vars(found), their_accuracy=their_accuracy)
