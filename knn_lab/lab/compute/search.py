"""Validate every k, weighting and metric, from one ranking per fold and metric."""

from compression import zstd
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import Floats, Ints, Rules
from knn_lab.lab.compute.cutoff import in_half_percents
from knn_lab.lab.compute.plan import MAX_K, POWERS, WEIGHT_POWERS
from knn_lab.lab.compute.predicting import Progress, part_of, predict, unreported
from knn_lab.lab.compute.preparation import Recipe
from knn_lab.lab.compute.splitting import Split
from knn_lab.scoring.validation import best_k, each_fold

SCORED_PER_FOLD = 1000


@dataclass(frozen=True, eq=False)
class Search:
    ks: Ints
    scores: Floats  # (POWERS, WEIGHT_POWERS, ks, folds): accuracy, or RMSE for regression
    regression: bool
    scored: list[Ints]  # for each fold, the positions among the training rows that were predicted
    shares: list[list[bytes]]  # by POWERS and WEIGHT_POWERS: see `_packed`

    @property
    def best(self) -> Rules:
        """Among equal scores the largest k wins; then Euclidean, then equal votes."""
        merit = self.scores.mean(axis=-1) * (-1 if self.regression else 1)
        k = best_k(self.ks, merit.max(axis=(0, 1)))
        level = np.isclose(merit[:, :, k - 1], merit[:, :, k - 1].max(), rtol=1e-12, atol=0)
        power, weight = np.argwhere(level)[0]
        return Rules(k=k, p=POWERS[power], weight_power=WEIGHT_POWERS[weight])

    def curve(self, rules: Rules) -> Floats:
        """(ks, folds): the scores at this metric and weighting."""
        return np.asarray(self.scores[_place(rules)])

    def score(self, rules: Rules) -> float:
        return float(self.curve(rules)[rules.k - 1].mean())

    def shares_at(self, rules: Rules) -> Floats:
        power, weight = _place(rules)
        steps = np.frombuffer(zstd.decompress(self.shares[power][weight]), np.uint8)
        return np.asarray(steps.reshape(len(self.ks), -1)[: rules.k].sum(0, np.uint8) / 200)


def _packed(shares: NDArray[np.uint8]) -> bytes:
    """(ks, scored), from `in_half_percents`. The steps from k to k take half the memory."""
    return zstd.compress(np.diff(shares, axis=0, prepend=np.uint8(0)).tobytes(), 1)


def _place(rules: Rules) -> tuple[int, int]:
    return POWERS.index(rules.p), WEIGHT_POWERS.index(rules.weight_power)


def score_of(guesses: NDArray[Any], truth: NDArray[Any], regression: bool) -> Floats:
    """Accuracy or RMSE, along the last axis."""
    if regression:
        return np.asarray(np.sqrt(((guesses - truth) ** 2).mean(axis=-1)))
    return np.asarray((guesses == truth).mean(axis=-1))


def sample(rows: Ints, most: int | None, seed: int) -> Ints:
    if most is None or len(rows) <= most:
        return rows
    return np.random.RandomState(seed).choice(rows, most, replace=False)


def search(
    recipe: Recipe,
    split: Split,
    progress: Progress = unreported,
    scored_per_fold: int | None = SCORED_PER_FOLD,
) -> Search:
    """A big fold is scored on a sample of its rows, but always against all the other folds."""
    problem, count = recipe.problem, len(split.folds)
    inputs, y = recipe.rows(split.train), problem.y[split.train]
    ks = np.arange(1, min(MAX_K, split.fewest_voters) + 1)
    most = scored_per_fold and scored_per_fold * (5 if count == 1 else 1)
    folds = [(known, sample(asked, most, recipe.plan.seed)) for known, asked in split.folds]
    scores, shares = np.empty((len(POWERS), len(WEIGHT_POWERS), len(ks), count)), []
    step = 1 / (count * len(POWERS))
    for fold, ((known, asked), points, queries) in enumerate(
        each_fold(inputs, y, folds, recipe.learn)
    ):
        found = [
            predict(
                points,
                y[known],
                len(problem.classes),
                queries,
                p,
                WEIGHT_POWERS,
                ks,
                part_of(progress, (fold * len(POWERS) + i) * step, step),
            )
            for i, p in enumerate(POWERS)
        ]
        scores[..., fold] = [score_of(each.values, y[asked], problem.regression) for each in found]
        shares.append(np.stack([in_half_percents(each.shares) for each in found]))
    scored = [asked for _, asked in folds]
    packed = [list(map(_packed, each)) for each in np.concatenate(shares, axis=-1)]
    return Search(ks, scores, problem.regression, scored, packed)
