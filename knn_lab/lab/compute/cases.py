"""One prediction up close: its neighbors, their vote, and which features made them near."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from knn_core import Floats, Ints, explain
from knn_lab.lab.compute.preparation import coordinates, owners
from knn_lab.lab.compute.study import Study


@dataclass(frozen=True, eq=False)
class Prediction:
    value: Any  # in the terms of `Problem.y`
    neighbors: Ints  # rows of the table, nearest first
    distances: Floats
    votes: Floats  # each neighbor's share of the vote
    by_class: dict[int, tuple[int, float]]  # neighbors and share of the vote, the leader first
    filled: dict[str, float]  # the features that the case lacks, each with the number it was given
    shares: pd.DataFrame  # (neighbors, features): a row adds up to 1, or to 0 at distance zero
    vote_tie: bool
    distance_tie: bool


def examine(study: Study, row: pd.DataFrame) -> Prediction:
    """`row` is one row with the table's feature columns; any value may be missing."""
    recipe, rules, points = study.recipe, study.rules, study.points()
    inputs = recipe.inputs(row)
    query = coordinates(study.fitted, inputs)
    regression = study.problem.regression
    labels = np.zeros(len(points), np.intp) if regression else study.known
    found = explain(points, labels, query[0], rules)
    leaders = [] if regression else sorted(found.shares.items(), key=lambda each: -each[1])

    # A distance to the power p is a plain sum, one term per coordinate.
    terms = np.abs(points[found.neighbors] - query) ** rules.p
    names = np.array(recipe.features, dtype=object)[owners(recipe, study.fitted)]
    by_feature = pd.DataFrame(terms.T).groupby(names, sort=False).sum().T
    return Prediction(
        study.decided(study.predict(row))[0],
        study.split.train[found.neighbors],
        found.distances,
        found.weights / found.weights.sum(),
        {code: (int((labels[found.neighbors] == code).sum()), share) for code, share in leaders},
        {name: value for name, value in medians(study).items() if inputs[name].isna().all()},
        by_feature.div(by_feature.sum(axis=1), axis=0).fillna(0.0),
        bool(found.vote_tie) and not study.has_cutoff,
        bool(found.distance_tie) if regression or study.has_cutoff else found.distance_tie_matters,
    )


def medians(study: Study) -> dict[str, float]:
    """The number that fills a gap in each numeric feature."""
    if not (names := study.recipe.numbers):
        return {}
    filler = study.fitted["prepare"].named_transformers_["numbers"][0]
    return dict(zip(names, filler.statistics_.tolist(), strict=True))


def worst_first(study: Study) -> Ints:
    """Positions among the test rows: the mistakes, or the largest errors, come first."""
    if study.problem.regression:
        return np.lexsort((study.split.test, -np.abs(study.predicted - study.truth)))
    return np.lexsort((study.split.test, study.predicted == study.truth))


def typical_row(study: Study) -> pd.DataFrame:
    """The training rows' median or commonest value of each feature, as a start for a new case."""
    inputs = study.recipe.rows(study.split.train)
    commonest = {name: inputs[name].mode()[0] for name in study.recipe.categories}
    return pd.DataFrame([medians(study) | commonest])
