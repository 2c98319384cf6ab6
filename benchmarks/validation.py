"""Scores for all k from one ranking per fold, against GridSearchCV.

Run as `python -m benchmarks.validation`. It fails if a score differs or a ratio misses the target.
"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from datasets.builtin import REAL
from knn_lab.scoring.validation import Validation, cross_validate, stratified_folds

DATA = ("iris", "cancer", "digits")
KS = range(1, 51)
TARGET = 20
ROUNDS = 3


@dataclass(frozen=True)
class Comparison:
    theirs: float  # seconds
    ours: float
    untied: int  # scores, one per k and fold, that no distance tie could change
    agreeing: int  # of those
    scores: int

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def compare(name: str, ks: range = KS, rounds: int = ROUNDS) -> Comparison:
    """Both sides get the same arrays, deal their own five folds, and take turns."""
    data = REAL[name]
    X = np.ascontiguousarray(data.table[list(data.features)], dtype=float)
    y = np.unique(data.table[data.target], return_inverse=True)[1]

    def grid_search() -> GridSearchCV:
        return GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, refit=False).fit(X, y)

    def one_ranking() -> tuple[Validation, np.ndarray]:
        found = cross_validate(X, y, stratified_folds(y), ks)
        return found, found.scores()

    theirs, ours = [], []
    for _ in range(rounds):
        search, seconds = _timed(grid_search)
        theirs.append(seconds)
        (found, scores), seconds = _timed(one_ranking)
        ours.append(seconds)
    expected = np.transpose([search.cv_results_[f"split{i}_test_score"] for i in range(5)])
    untied = ~found.distance_tie
    return Comparison(
        statistics.median(theirs),
        statistics.median(ours),
        int(untied.sum()),
        int((scores == expected)[untied].sum()),
        scores.size,
    )


def _timed[Result](work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def main() -> int:
    print(f"5-fold accuracy for k = {KS[0]} to {KS[-1]}; median of {ROUNDS} rounds.\n")
    print(
        "| Data | GridSearchCV | One ranking per fold | Ratio | Same score where no tie matters |"
    )
    print("|---|--:|--:|--:|--:|")
    faults = []
    for name in DATA:
        found, title = compare(name), REAL[name].title
        print(
            f"| {title} | {found.theirs * 1000:,.0f} ms | {found.ours * 1000:,.1f} ms "
            f"| {found.ratio:.0f}× | {found.agreeing} of {found.untied} "
            f"({found.scores - found.untied} tied) |"
        )
        if found.agreeing < found.untied:
            faults.append(f"{title}: {found.untied - found.agreeing} untied scores differ.")
        if found.ratio < TARGET:
            faults.append(f"{title}: the ratio is below {TARGET}.")
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
