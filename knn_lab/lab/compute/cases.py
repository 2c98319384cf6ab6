"""One prediction up close: its neighbors, and which features made them near or far."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from knn_core import Floats, Ints, explain, regress
from knn_lab.lab.compute.preparation import coordinates, owners
from knn_lab.lab.compute.study import Study


@dataclass(frozen=True, eq=False)
class Case:
    prediction: Any  # in the terms of `Problem.y`
    neighbors: Ints  # rows of the table, nearest first
    distances: Floats
    votes: Floats  # each neighbor's share of the vote
    shares: pd.DataFrame  # (neighbors, features): a row adds up to 1, or to 0 at distance zero
    vote_tie: bool
    distance_tie: bool


def examine(study: Study, row: pd.DataFrame) -> Case:
    """`row` is one row with the table's feature columns; any value may be missing."""
    recipe, rules, points = study.recipe, study.rules, study.points()
    query = coordinates(study.fitted, recipe.inputs(row))
    regression = study.problem.regression
    found = explain(points, np.zeros(len(points)) if regression else study.known, query[0], rules)

    # A distance to the power p is a plain sum, one term per coordinate.
    terms = np.abs(points[found.neighbors] - query) ** rules.p
    names = np.array(recipe.features, dtype=object)[owners(recipe, study.fitted)]
    by_feature = pd.DataFrame(terms.T).groupby(names, sort=False).sum().T
    return Case(
        regress(points, study.known, query, rules)[0] if regression else found.prediction,
        study.split.train[found.neighbors],
        found.distances,
        found.weights / found.weights.sum(),
        by_feature.div(by_feature.sum(axis=1), axis=0).fillna(0.0),
        bool(found.vote_tie),
        bool(found.distance_tie) if regression else found.distance_tie_matters,
    )


def worst_first(study: Study) -> Ints:
    """Positions among the held-out rows: the mistakes, or the largest errors, come first."""
    if study.problem.regression:
        return np.lexsort((study.split.held_out, -np.abs(study.predicted - study.truth)))
    return np.lexsort((study.split.held_out, study.predicted == study.truth))


def typical_row(study: Study) -> pd.DataFrame:
    """The training rows' median or commonest value of each feature, as a start for a new case."""
    recipe = study.recipe
    inputs = recipe.rows(study.split.train)
    values = {name: inputs[name].median() for name in recipe.numbers}
    values |= {name: inputs[name].mode()[0] for name in recipe.categories}
    return pd.DataFrame([values])
