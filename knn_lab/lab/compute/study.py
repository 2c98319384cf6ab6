"""Carry out a plan: split, search on the training rows, then score once on the held-out rows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from knn_core import Bools, Floats, Rules
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.predicting import Progress, part_of, predict, unreported
from knn_lab.lab.compute.preparation import Recipe, coordinates, rank_features, recipe_for
from knn_lab.lab.compute.problem import Problem, counted
from knn_lab.lab.compute.search import Search, search
from knn_lab.lab.compute.splitting import Split, split

FEW_ROWS = 25
MAX_CELLS = 2_000_000  # rows × coordinates; fitting holds several copies of them at once


@dataclass(frozen=True, eq=False)
class Study:
    recipe: Recipe
    split: Split
    search: Search
    fitted: Pipeline  # on all training rows
    ranking: pd.Series  # feature: strength
    rules: Rules
    predicted: NDArray[Any]  # per held-out row, in the terms of `Problem.y`
    vote_tie: Bools
    distance_tie: Bools
    notes: tuple[str, ...]

    @property
    def problem(self) -> Problem:
        return self.recipe.problem

    @property
    def plan(self) -> Plan:
        return self.recipe.plan

    @property
    def truth(self) -> NDArray[Any]:
        return np.asarray(self.problem.y[self.split.held_out])

    @property
    def known(self) -> NDArray[Any]:
        """The target of each training row."""
        return np.asarray(self.problem.y[self.split.train])

    @property
    def tied(self) -> Bools:
        return self.vote_tie | self.distance_tie

    def points(self) -> Floats:
        """The training rows as KNN sees them. Made on demand, so that a study stays small."""
        return coordinates(self.fitted, self.recipe.rows(self.split.train))


def run(
    problem: Problem, plan: Plan, progress: Progress = unreported, earlier: Study | None = None
) -> Study:
    """An `earlier` study that differs only in its rules saves the search."""
    progress(0)
    recipe = recipe_for(problem, plan)
    if earlier and earlier.problem is problem and replace(earlier.plan, rules=plan.rules) == plan:
        parts, searched, spent = earlier.split, earlier.search, 0.0
    else:
        parts, spent = split(problem, plan, MAX_CELLS // recipe.width), 0.8
        searched = search(recipe, parts, part_of(progress, 0, spent))
    rules = plan.rules or searched.best
    rules = replace(rules, k=min(rules.k, int(searched.ks[-1])))

    known = problem.y[parts.train]
    fitted, points = recipe.fit(recipe.rows(parts.train), known)
    answers = predict(
        points,
        known,
        len(problem.classes),
        coordinates(fitted, recipe.rows(parts.held_out)),
        rules.p,
        [rules.weight_power],
        np.array([rules.k]),
        part_of(progress, spent, 1 - spent),
    )

    notes = [*problem.notes, *recipe.notes(), *parts.notes]
    if len(parts.held_out) < FEW_ROWS:
        notes.append(
            f"With only {counted(len(parts.held_out), 'row')} held out, the score is rough. "
            "Try other seeds."
        )
    if searched.scored < len(parts.train):
        notes.append(
            f"The search scored a random sample of {searched.scored:,} of the "
            f"{len(parts.train):,} training rows. The final score uses every held-out row."
        )
    return Study(
        recipe,
        parts,
        searched,
        fitted,
        rank_features(recipe, fitted, parts.train),
        rules,
        answers.values[0, 0],
        answers.vote_tie[0, 0],
        answers.distance_tie[0, 0],
        tuple(notes),
    )
