"""Cross-validate every k, weighting and metric, from one ranking per fold and metric."""

from dataclasses import dataclass

import numpy as np

from knn_core import Floats, Ints, Rules
from knn_lab.lab.compute.plan import MAX_K, POWERS, WEIGHT_POWERS
from knn_lab.lab.compute.predicting import Progress, part_of, predict, unreported
from knn_lab.lab.compute.preparation import Recipe, coordinates
from knn_lab.lab.compute.splitting import Split

SCORED_PER_FOLD = 1000


@dataclass(frozen=True, eq=False)
class Search:
    ks: Ints
    scores: Floats  # (POWERS, WEIGHT_POWERS, ks, folds): accuracy, or RMSE for regression
    regression: bool
    scored: int  # how many training rows were predicted

    @property
    def best(self) -> Rules:
        """Among equal scores the largest k wins, as the steadiest; then Euclidean, equal votes."""
        merit = self.scores.mean(axis=-1) * (-1 if self.regression else 1)
        level = np.isclose(merit, merit.max(), rtol=1e-12, atol=0)
        at = np.flatnonzero(level.any(axis=(0, 1)))[-1]
        k, (power, weight) = int(self.ks[at]), np.argwhere(level[:, :, at])[0]
        return Rules(k=k, p=POWERS[power], weight_power=WEIGHT_POWERS[weight])

    def curve(self, rules: Rules) -> Floats:
        """(ks, folds): the scores at this metric and weighting."""
        return np.asarray(
            self.scores[POWERS.index(rules.p), WEIGHT_POWERS.index(rules.weight_power)]
        )

    def score(self, rules: Rules) -> float:
        return float(self.curve(rules)[rules.k - 1].mean())


def search(
    recipe: Recipe,
    split: Split,
    progress: Progress = unreported,
    scored_per_fold: int | None = SCORED_PER_FOLD,
) -> Search:
    """A big fold is scored on a sample of its rows, but always against all the other folds."""
    problem = recipe.problem
    inputs, y = recipe.rows(split.train), problem.y[split.train]
    ks = np.arange(1, min(MAX_K, split.smallest_training_fold) + 1)
    scores = np.empty((len(POWERS), len(WEIGHT_POWERS), len(ks), split.folds))
    share, total = 1 / (split.folds * len(POWERS)), 0
    for fold in range(split.folds):
        known, asked = np.flatnonzero(split.fold != fold), np.flatnonzero(split.fold == fold)
        if scored_per_fold and len(asked) > scored_per_fold:
            asked = np.random.default_rng(recipe.plan.seed).choice(asked, scored_per_fold, False)
        total += len(asked)
        fitted, points = recipe.fit(inputs.iloc[known], y[known])
        queries = coordinates(fitted, inputs.iloc[asked])
        for i, p in enumerate(POWERS):
            report = part_of(progress, (fold * len(POWERS) + i) * share, share)
            guesses = predict(
                points, y[known], len(problem.classes), queries, p, WEIGHT_POWERS, ks, report
            ).values
            if problem.regression:
                scores[i, :, :, fold] = np.sqrt(((guesses - y[asked]) ** 2).mean(axis=-1))
            else:
                scores[i, :, :, fold] = (guesses == y[asked]).mean(axis=-1)
    return Search(ks, scores, problem.regression, total)
