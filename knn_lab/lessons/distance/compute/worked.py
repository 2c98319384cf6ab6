"""One prediction on a pasted table, with every number on the way to it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from knn_core import Bools, Explanation, Floats, Ints, Rules, explain, find_neighbors
from knn_lab.lessons.compute.scikit import scikit_model
from knn_lab.lessons.distance.compute.pasted import Pasted
from knn_lab.scenes.model import make_scaler


@dataclass(frozen=True, eq=False)
class Worked:
    """The arrays are in the table's order of rows."""

    rules: Rules  # with k at most the number of rows
    shifts: Floats  # (features,): a scaled value is (value − shift) ÷ spread
    spreads: Floats
    X: Floats  # as measured, so scaled if a scaler is on
    point: Floats
    distances: Floats
    ranks: Ints  # from 1; rows that are equally far share the better rank
    tied: Bools
    found: Explanation
    theirs: Any  # what scikit-learn predicts

    @property
    def gaps(self) -> Floats:
        return self.X - self.point

    @property
    def terms(self) -> Floats:
        return np.asarray(np.abs(self.gaps) ** self.rules.p)


def work_out(table: Pasted, rules: Rules, scale: str) -> Worked:
    """The scaler learns from the rows alone, and never from the test point."""
    rules, scaler = replace(rules, k=min(rules.k, len(table.X))), make_scaler(scale).fit(table.X)
    X, [point] = scaler.transform(table.X), scaler.transform([table.point])
    [shifts], [ones] = (scaler.inverse_transform(np.full((1, len(point)), at)) for at in (0.0, 1.0))
    point = np.asarray(point, dtype=float)
    [ranking] = find_neighbors(X, [point], replace(rules, k=len(X)))
    back = np.argsort(ranking.rows[0])
    classes, codes = np.unique(table.labels, return_inverse=True)
    return Worked(
        rules=rules,
        shifts=shifts,
        spreads=ones - shifts,
        X=X,
        point=point,
        distances=ranking.distances[0, back],
        ranks=ranking.first[0, back] + 1,
        tied=(ranking.first != ranking.last)[0, back],
        found=explain(X, table.labels, point, rules),
        theirs=classes[scikit_model(rules).fit(X, codes).predict([point])].item(),
    )
