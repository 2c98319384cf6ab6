"""A loud, useless feature and a far outlier: what they do to KNN, with each scaler and without."""

from dataclasses import replace

import numpy as np

from datasets.points import Points
from datasets.scaling import Sample, signal_and_noise
from knn_core import Rules, classify
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import make_scaler
from knn_lab.scoring.validation import hold_out

SAMPLES = 50  # one sample can be lucky by ten points and more
OUTLIER_ROW = 0


@shared_cache(1)
def samples() -> tuple[Sample, ...]:
    drawn = [signal_and_noise(seed) for seed in range(SAMPLES)]
    train, test = hold_out(drawn[0][1])  # the labels are the same in every sample
    return tuple(Sample(X[train], y[train], X[test], y[test]) for X, y in drawn)


def with_outlier(points: Points, value: float) -> Points:
    """One training point's useful feature is mistyped as `value`."""
    X = points.X.copy()
    X[OUTLIER_ROW : OUTLIER_ROW + 1, 0] = value
    return replace(points, X=X)


@shared_cache(256)
def accuracies(
    rules: Rules, scale: str, loudness: float, outlier: float | None = None
) -> tuple[float, ...]:
    """Each sample's test accuracy, with the noise multiplied by `loudness`."""
    drawn = samples()
    rules = replace(rules, k=min(rules.k, len(drawn[0].y)))  # a link can add points to the board
    train = np.stack([sample.X for sample in drawn], axis=1) * (1, loudness)
    test = np.stack([sample.test_X for sample in drawn], axis=1) * (1, loudness)
    if outlier is not None:
        train[OUTLIER_ROW, :, 0] = outlier
    # A scaler treats each column on its own, so one fit serves all the samples side by side.
    scaler = make_scaler(scale).fit(train.reshape(len(train), -1))
    train, test = (
        scaler.transform(rows.reshape(len(rows), -1)).reshape(rows.shape) for rows in (train, test)
    )
    return tuple(
        float(np.mean(classify(train[:, i], each.y, test[:, i], rules) == each.test_y))
        for i, each in enumerate(drawn)
    )


def mean_accuracy(rules: Rules, scale: str, loudness: float, outlier: float | None = None) -> float:
    return float(np.mean(accuracies(rules, scale, loudness, outlier)))
