"""How good the test predictions are, beside a guess that ignores every feature."""

from dataclasses import dataclass

import numpy as np
from sklearn import metrics

from knn_core import Floats, Ints
from knn_lab.lab.compute.study import Study


@dataclass(frozen=True, eq=False)
class ClassScores:
    accuracy: float
    commonest: str  # among the training rows
    baseline: float  # the accuracy of always guessing it
    confusion: Ints  # (true class, predicted class)
    # For each class. NaN where it was never predicted, or is not in the test set.
    precision: Floats
    recall: Floats
    f1: Floats


@dataclass(frozen=True)
class RegressionScores:
    rmse: float
    mae: float
    r2: float  # NaN if the test values are all the same


def class_scores(study: Study) -> ClassScores:
    names, truth, predicted = study.problem.class_names, study.truth, study.predicted
    confusion = np.zeros((len(names), len(names)), dtype=np.intp)
    np.add.at(confusion, (truth, predicted), 1)
    right, flagged, actual = confusion.diagonal(), confusion.sum(axis=0), confusion.sum(axis=1)
    commonest = int(np.bincount(study.known).argmax())
    with np.errstate(invalid="ignore"):
        return ClassScores(
            accuracy=float(np.mean(truth == predicted)),
            commonest=names[commonest],
            baseline=float(np.mean(truth == commonest)),
            confusion=confusion,
            precision=right / flagged,
            recall=right / actual,
            f1=2 * right / (flagged + actual),
        )


def regression_scores(study: Study) -> RegressionScores:
    return _scores(study.truth, study.predicted)


def baseline_scores(study: Study) -> RegressionScores:
    """Of always guessing the training rows' mean."""
    return _scores(study.truth, np.full(len(study.truth), study.known.mean()))


def _scores(truth: Floats, predicted: Floats) -> RegressionScores:
    return RegressionScores(
        float(metrics.root_mean_squared_error(truth, predicted)),
        float(metrics.mean_absolute_error(truth, predicted)),
        float(metrics.r2_score(truth, predicted)) if np.ptp(truth) else np.nan,
    )
