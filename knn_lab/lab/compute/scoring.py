"""How good the held-out predictions are, beside a guess that ignores every feature."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn import metrics

from knn_core import Floats, Ints
from knn_lab.lab.compute.study import Study


@dataclass(frozen=True, eq=False)
class ClassScores:
    accuracy: float
    commonest: str  # among the training rows
    baseline: float  # the accuracy of always guessing it
    confusion: Ints  # (true class, predicted class)
    per_class: pd.DataFrame  # NaN where a class was never predicted, or never held out


@dataclass(frozen=True)
class Errors:
    rmse: float
    mae: float
    r2: float  # NaN if the held-out values are all the same


def class_scores(study: Study) -> ClassScores:
    names, truth, predicted = study.problem.class_names, study.truth, study.predicted
    confusion = np.zeros((len(names), len(names)), dtype=np.intp)
    np.add.at(confusion, (truth, predicted), 1)
    precision, recall, f1, rows = metrics.precision_recall_fscore_support(
        truth, predicted, labels=np.arange(len(names)), average=None, zero_division=np.nan
    )
    commonest = int(np.bincount(study.known).argmax())
    return ClassScores(
        accuracy=float(np.mean(truth == predicted)),
        commonest=names[commonest],
        baseline=float(np.mean(truth == commonest)),
        confusion=confusion,
        per_class=pd.DataFrame(
            {"Class": names, "Precision": precision, "Recall": recall, "F1": f1, "Rows": rows}
        ),
    )


def errors(study: Study) -> Errors:
    return _errors(study.truth, study.predicted)


def baseline_errors(study: Study) -> Errors:
    """Of always guessing the training rows' mean."""
    return _errors(study.truth, np.full(len(study.truth), study.known.mean()))


def _errors(truth: Floats, predicted: Floats) -> Errors:
    return Errors(
        float(metrics.root_mean_squared_error(truth, predicted)),
        float(metrics.mean_absolute_error(truth, predicted)),
        float(metrics.r2_score(truth, predicted)) if np.ptp(truth) else np.nan,
    )
