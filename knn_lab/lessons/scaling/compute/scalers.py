"""What scalers learn, and what they do for real data when fitted honestly and when not."""

from dataclasses import dataclass

import numpy as np

from datasets.builtin import REAL
from knn_core import Floats
from knn_lab.lessons.compute.checked import Checked, checked
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import make_scaler
from knn_lab.scoring.real_data import labeled_rows
from knn_lab.scoring.validation import each_fold, scaled_by, stratified_folds

# Every scaler works out (value − center) / spread. These are its names for the two.
TERMS = {
    "zscore": ("mean", "standard deviation"),
    "minmax": ("minimum", "range"),
    "robust": ("median", "interquartile range"),
}
KS = range(1, 26)


def center_and_spread(X: Floats, scale: str) -> tuple[Floats, Floats]:
    """Per feature, as the scaler learns them from X."""
    fitted = make_scaler(scale).fit(X)
    if scale == "minmax":
        return fitted.data_min_, 1 / fitted.scale_
    return fitted.mean_ if scale == "zscore" else fitted.center_, fitted.scale_


@dataclass(frozen=True, eq=False)
class ScalerTrial:
    """5-fold cross-validation of a real data set, for every k in KS."""

    features: tuple[str, ...]
    shares: Floats  # (features,): of the squared distances between all pairs of rows
    honest: Checked  # with the scaler fitted on each fold's training rows
    leaky: Checked  # with it fitted once, on all rows


@shared_cache(16)
def trial(data: str, scale: str) -> ScalerTrial:
    X, y = labeled_rows(data)
    folds, everything = stratified_folds(y), make_scaler(scale).fit_transform(X)
    honest = checked(X, y, folds, KS, prepare=scaled_by(scale))
    leaky = checked(everything, y, folds, KS)
    variances = everything.var(axis=0)
    return ScalerTrial(REAL[data].features, variances / variances.sum(), honest, leaky)


def gain(data: str, scale: str, k: int) -> float:
    """The accuracy that a scaler adds, in percentage points."""
    return _rise(trial(data, "none").honest, trial(data, scale).honest, k)


def leak(data: str, scale: str, k: int) -> float:
    """The accuracy that fitting the scaler on all rows adds, in percentage points."""
    found = trial(data, scale)
    return _rise(found.honest, found.leaky, k)


def _rise(before: Checked, after: Checked, k: int) -> float:
    """Between the two figures as they are shown, so that a reader's subtraction agrees."""
    first, second = (round(100 * each.accuracy(k), 1) for each in (before, after))
    return round(second - first, 1)


def learned_spreads(data: str, scale: str) -> tuple[str, Floats, float]:
    """The loudest feature, its spread in each fold's training rows, and its spread in all rows."""
    X, y = labeled_rows(data)
    loudest = int(X.var(axis=0).argmax())
    training = (rows for _, rows, _ in each_fold(X, y, stratified_folds(y)))
    *by_fold, overall = (center_and_spread(rows, scale)[1][loudest] for rows in (*training, X))
    return REAL[data].features[loudest], np.array(by_fold), float(overall)
