"""From columns to coordinates: fill gaps, scale, one-hot encode, select.

All of it is one scikit-learn `Pipeline`, fitted on training rows only, and afresh in each fold.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

from datasets.reading.spelling import quoted
from knn_core import Floats, Ints
from knn_lab.lab.compute.matching import as_text
from knn_lab.lab.compute.plan import Plan, Role
from knn_lab.lab.compute.problem import Problem
from knn_lab.lab.compute.words import counted
from knn_lab.scenes.model import make_scaler

MAX_CATEGORIES = 30  # per column; the rarest share the last
MISSING = "(missing)"

# A column that is constant within one fold is ordinary here: it is simply ranked last.
warnings.filterwarnings("ignore", module=r"sklearn\.feature_selection")


@dataclass(frozen=True, eq=False)
class Recipe:
    problem: Problem
    plan: Plan
    numbers: tuple[str, ...]
    categories: tuple[str, ...]
    width: int  # the most coordinates that a row can get

    @property
    def features(self) -> tuple[str, ...]:
        return self.numbers + self.categories

    @property
    def scaler(self) -> str:
        """Pixels share one scale already, and a z-score would blow up the nearly blank ones."""
        return self.plan.scaler or ("none" if self.problem.data.pixels else "zscore")

    def inputs(self, table: pd.DataFrame) -> pd.DataFrame:
        """The pipeline's input. Nothing here depends on other rows, so nothing can leak."""
        values = table[list(self.numbers)].to_numpy(np.float64)  # one block is quicker to slice
        numbers = pd.DataFrame(values, table.index, list(self.numbers), copy=False)
        categories = {name: as_labels(table[name]) for name in self.categories}
        return pd.concat([numbers, pd.DataFrame(categories, index=table.index)], axis=1)

    def rows(self, rows: Ints) -> pd.DataFrame:
        return self.inputs(self.problem.table.iloc[rows])

    def fit(self, inputs: pd.DataFrame, y: NDArray[Any]) -> tuple[Pipeline, Floats]:
        """A fresh pipeline fitted on these rows, and their coordinates."""
        pipeline = self.pipeline()
        return pipeline, np.ascontiguousarray(pipeline.fit_transform(inputs, y))

    def learn(self, inputs: pd.DataFrame, y: NDArray[Any]) -> Callable[[pd.DataFrame], Floats]:
        """The `Preparation` that is fitted inside each fold."""
        fitted, points = self.fit(inputs, y)
        return lambda rows: points if rows is inputs else coordinates(fitted, rows)

    def pipeline(self) -> Pipeline:
        fill = SimpleImputer(strategy="median", keep_empty_features=True)
        encode = OneHotEncoder(
            handle_unknown="infrequent_if_exist", max_categories=MAX_CATEGORIES, sparse_output=False
        )
        # By position, since looking up thousands of names takes scikit-learn seconds.
        places, count = list(range(len(self.features))), len(self.numbers)
        columns = ColumnTransformer(
            [
                ("numbers", make_pipeline(fill, make_scaler(self.scaler)), places[:count]),
                ("categories", encode, places[count:]),
            ]
        )
        if self.plan.keep_best is None:
            return Pipeline([("prepare", columns)])
        score = f_regression if self.problem.regression else f_classif
        return Pipeline(
            [("prepare", columns), ("select", SelectKBest(score, k=self.plan.keep_best))]
        )

    @cached_property
    def notes(self) -> list[str]:
        table, notes = self.problem.table, []
        gaps = table[list(self.features)].isna().to_numpy()[self.problem.rows]
        if gaps.any():
            notes.append(
                f"Kept {counted(int(gaps.any(axis=1).sum()), 'row')} with missing values. A "
                "missing number gets the training median; a missing category counts as one more."
            )
        notes += [
            f"{quoted(name)} has {count:,} categories. All but the commonest "
            f"{MAX_CATEGORIES - 1} count as one."
            for name in self.categories
            if (count := table[name].nunique(dropna=False)) > MAX_CATEGORIES
        ]
        return notes


def recipe_for(problem: Problem, plan: Plan) -> Recipe:
    if not problem.features:
        raise ValueError(
            "No feature is left to predict from. Make a column a number or a category."
        )
    table, numbers, categories = (
        problem.table,
        problem.named(Role.NUMBER),
        problem.named(Role.CATEGORY),
    )
    one_hot = sum(min(table[name].nunique(dropna=False), MAX_CATEGORIES) for name in categories)
    return Recipe(problem, plan, numbers, categories, len(numbers) + one_hot)


def as_labels(column: pd.Series) -> pd.Series:
    return as_text(column).fillna(MISSING)


def coordinates(fitted: Pipeline, inputs: pd.DataFrame) -> Floats:
    return np.ascontiguousarray(fitted.transform(inputs), dtype=np.float64)


def owners(recipe: Recipe, fitted: Pipeline, *, selected: bool = True) -> Ints:
    """For each coordinate, the position in `recipe.features` of the column that it came from."""
    widths = [1] * len(recipe.numbers)
    if recipe.categories:
        encoder = fitted["prepare"].named_transformers_["categories"]
        for known, rare in zip(encoder.categories_, encoder.infrequent_categories_, strict=True):
            widths.append(len(known) - (0 if rare is None else len(rare) - 1))
    owner = np.repeat(np.arange(len(widths)), widths)
    if selected and "select" in fitted.named_steps:
        return np.asarray(owner[fitted["select"].get_support()])
    return owner


def rank_features(recipe: Recipe, fitted: Pipeline, train: Ints) -> pd.Series:
    """Each feature's correlation with the target on training rows, from 0 to 1, strongest first.

    With classes it is the correlation ratio, which orders columns as the selection's F-test does.
    A category column counts as its strongest category.
    """
    problem = recipe.problem
    points, y = fitted["prepare"].transform(recipe.rows(train)), problem.y[train]
    between = 1 if problem.regression else len(np.unique(y)) - 1
    with np.errstate(all="ignore"):
        scores = np.nan_to_num((f_regression if problem.regression else f_classif)(points, y)[0])
    # Rounding can push the score of a perfect separator below zero.
    explained = np.minimum(np.abs(scores), 1e300) * between
    strength = np.sqrt(explained / (explained + max(len(y) - between - 1, 1)))
    names = np.array(recipe.features, dtype=object)[owners(recipe, fitted, selected=False)]
    by_feature = pd.Series(strength).groupby(names, sort=False).max()
    return by_feature.sort_values(ascending=False, kind="stable")
