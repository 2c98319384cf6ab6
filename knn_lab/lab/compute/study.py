"""Carry out a plan: split, search on the training rows, then predict the test rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from knn_core import Bools, Floats, Ints, Rules
from knn_lab.lab.compute.cutoff import Tradeoff, decide, tradeoff
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import MAJORITY, Plan
from knn_lab.lab.compute.predicting import Predictions, Progress, part_of, predict, unreported
from knn_lab.lab.compute.preparation import Recipe, coordinates, rank_features, recipe_for
from knn_lab.lab.compute.problem import Problem, problem_for
from knn_lab.lab.compute.search import SCORED_PER_FOLD, Search, sample, score_of, search
from knn_lab.lab.compute.splitting import Split, split
from knn_lab.lab.compute.words import counted

FEW_ROWS = 25
RARE = 0.2  # a class with a smaller share of the rows hides behind the accuracy
MOST_RETESTED = 500  # training rows that are predicted for the training score
MAX_COORDINATES = 2_000_000  # of all rows together; fitting holds several copies of them at once


@dataclass(frozen=True, eq=False)
class Study:
    plan: Plan
    recipe: Recipe
    split: Split
    search: Search
    fitted: Pipeline  # on all training rows
    ranking: pd.Series  # feature: strength
    rules: Rules
    retested: Ints  # positions among the training rows
    on_training: Predictions  # of those rows, at every k
    on_test: Predictions  # at the k in use

    @property
    def problem(self) -> Problem:
        return self.recipe.problem

    @property
    def truth(self) -> NDArray[Any]:
        return np.asarray(self.problem.y[self.split.test])

    @property
    def known(self) -> NDArray[Any]:
        """The target of each training row."""
        return np.asarray(self.problem.y[self.split.train])

    @property
    def two_classes(self) -> bool:
        return len(self.problem.classes) == 2

    @property
    def positive(self) -> int:
        """The class that is looked for: unless the user says otherwise, the smaller one."""
        if self.plan.positive is not None:
            return self.plan.positive
        return int(self.known.mean() <= 0.5)

    @property
    def has_cutoff(self) -> bool:
        return self.two_classes and self.plan.cutoff != MAJORITY

    @property
    def rare(self) -> bool:
        """Whether the positive class is so rare that its recall says more than the accuracy."""
        return self.two_classes and bool(np.mean(self.known == self.positive) < RARE)

    @property
    def predicted(self) -> NDArray[Any]:
        """Per test row, in the terms of `Problem.y`."""
        return self.decided(self.on_test)

    @property
    def tied(self) -> Bools:
        return self.ties(self.on_test)

    @property
    def training_curve(self) -> Floats:
        guesses = self.on_training.values[0]
        return score_of(guesses, self.known[self.retested], self.problem.regression)

    @property
    def training_score(self) -> float:
        guesses = self.decided(self.on_training, self.rules.k - 1)
        return float(score_of(guesses, self.known[self.retested], self.problem.regression))

    @property
    def validated_score(self) -> float:
        if not self.has_cutoff:
            return self.search.score(self.rules)
        scored = self.search.scored
        guesses = decide(self.search.shares_at(self.rules), self.positive, self.plan.cutoff)
        right = guesses == self.known[np.concatenate(scored)]
        by_fold = np.split(right, np.cumsum([len(rows) for rows in scored])[:-1])
        return float(np.mean([fold.mean() for fold in by_fold]))

    @cached_property
    def tradeoff(self) -> Tradeoff:
        """Of two classes, on the validation rows."""
        truth = self.known[np.concatenate(self.search.scored)]
        return tradeoff(self.search.shares_at(self.rules), truth, self.positive)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """On the split and the search. The problem and the recipe have their own."""
        notes, parts = list(self.split.notes), self.split
        count, what = len(parts.test), "row"
        if self.problem.split == "groups":
            count, what = len(np.unique(self.problem.units[parts.test])), "subject"
        if count < FEW_ROWS:
            notes.append(f"With only {counted(count, what)} in the test set, its score is rough.")
        scored = sum(map(len, self.search.scored))
        if scored < (possible := sum(len(asked) for _, asked in parts.folds)):
            notes.append(
                f"The search scored a random sample of {scored:,} of the {possible:,} validation "
                "rows. The test score uses every test row."
            )
        return tuple(notes)

    def decided(self, found: Predictions, at: int = 0) -> NDArray[Any]:
        if self.has_cutoff:
            return decide(found.shares[0, at], self.positive, self.plan.cutoff)
        return np.asarray(found.values[0, at])

    def ties(self, found: Predictions) -> Bools:
        """Which predictions rest on a tie. Under a cutoff, an even vote is none, but any tie
        for the last place may matter.
        """
        if self.has_cutoff:
            return np.asarray(found.last_place_shared[0])
        return np.asarray(found.distance_tie[0, 0] | found.vote_tie[0, 0])

    def points(self) -> Floats:
        """The training rows as KNN sees them. Made on demand, so that a study stays small."""
        return coordinates(self.fitted, self.recipe.rows(self.split.train))

    def predict(self, table: pd.DataFrame, progress: Progress = unreported) -> Predictions:
        """For any rows that have the feature columns."""
        queries = coordinates(self.fitted, self.recipe.inputs(table))
        return _ask(self.problem, self.points(), self.known, queries, self.rules, progress)


def run(
    data: Dataset,
    plan: Plan,
    test_file: pd.DataFrame | None = None,
    progress: Progress = unreported,
    earlier: Study | None = None,
) -> Study:
    """An `earlier` study of the same tables saves whatever the plan leaves unchanged."""
    progress(0)
    if earlier and replace(earlier.plan, positive=plan.positive, cutoff=plan.cutoff) == plan:
        return replace(earlier, plan=plan)
    if earlier and _before_search(earlier.plan) == _before_search(plan):
        recipe, parts, searched, spent = earlier.recipe, earlier.split, earlier.search, 0.0
    else:
        recipe, spent = recipe_for(problem_for(data, plan, test_file), plan), 0.8
        parts = split(recipe.problem, plan, MAX_COORDINATES // recipe.width)
        searched = search(recipe, parts, part_of(progress, 0, spent))
    rules = plan.rules or searched.best
    rules = replace(rules, k=min(rules.k, int(searched.ks[-1])))

    problem = recipe.problem
    known = problem.y[parts.train]
    fitted, points = recipe.fit(recipe.rows(parts.train), known)
    queries = coordinates(fitted, recipe.rows(parts.test))
    on_test = _ask(problem, points, known, queries, rules, part_of(progress, spent, 1 - spent))
    again = sample(np.arange(len(known)), MOST_RETESTED, plan.seed)
    on_training = predict(
        points,
        known,
        len(problem.classes),
        points[again],
        rules.p,
        [rules.weight_power],
        searched.ks,
    )
    ranking = rank_features(recipe, fitted, parts.train)
    return Study(plan, recipe, parts, searched, fitted, ranking, rules, again, on_training, on_test)


def working_megabytes(data: Dataset) -> float:
    """About the most extra memory that a study of this table takes."""
    texts = data.table.select_dtypes("str").shape[1]
    width = data.table.shape[1] + 10 * texts
    return 4 + 50 * min(len(data.table) * width, MAX_COORDINATES) / 2**20


def kept_bytes(data: Dataset) -> int:
    """About what a finished study keeps: each row's part in the splits, and the scored votes."""
    return 65 * len(data.table) + 150 * min(len(data.table), 5 * SCORED_PER_FOLD)


def _before_search(plan: Plan) -> Plan:
    return replace(plan, rules=None, positive=None, cutoff=MAJORITY)


def _ask(
    problem: Problem,
    points: Floats,
    known: NDArray[Any],
    queries: Floats,
    rules: Rules,
    progress: Progress,
) -> Predictions:
    classes, ks = len(problem.classes), np.array([rules.k])
    return predict(points, known, classes, queries, rules.p, [rules.weight_power], ks, progress)
