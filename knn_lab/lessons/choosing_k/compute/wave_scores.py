"""One sample of the wave, scored on itself and fold by fold."""

import numpy as np

from datasets import wave
from knn_core import Bools, Rules
from knn_lab.scenes.caching import shared_cache
from knn_lab.scoring.validation import Fold, cross_validate, stratified_folds


@shared_cache(4)
def fold_turns(seed: int) -> list[Fold]:
    return stratified_folds(wave.sample(seed).y)


@shared_cache(64)
def fold_mistakes(seed: int, rules: Rules, ks: tuple[int, ...]) -> Bools:
    """(ks, rows): whether each row is misjudged in the round that sets its fold aside."""
    points = wave.sample(seed)
    return cross_validate(points.X, points.y, fold_turns(seed), ks, rules).mistakes


@shared_cache(64)
def k_curves(seed: int, rules: Rules, ks: tuple[int, ...]) -> tuple[list[float], list[float]]:
    """Training and cross-validated accuracy. Where k is more than a round has, all of it votes."""
    points, folds = wave.sample(seed), fold_turns(seed)
    rows = np.arange(len(points))
    training = cross_validate(points.X, points.y, [(rows, rows)], ks, rules).mean()
    capped, at = np.unique(np.minimum(ks, len(folds[0][0])), return_inverse=True)
    validated = cross_validate(points.X, points.y, folds, capped, rules).mean()[at]
    return training.tolist(), validated.tolist()
