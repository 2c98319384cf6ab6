"""A study in a few figures and sentences, for the page, the report and `run_lab`."""

from dataclasses import dataclass

import numpy as np

from datasets.reading import read_file
from datasets.reading.spelling import quoted
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.problem import doubt, doubtful
from knn_lab.lab.compute.study import Study, run
from knn_lab.lab.compute.words import amount, counted, listed, percent
from knn_lab.scenes.model import SCALERS
from knn_lab.scenes.wording import metric_name, weighting_name


@dataclass(frozen=True)
class Result:
    target: str
    features: tuple[str, ...]
    left_out: dict[str, str]  # name: reason
    rows: int  # used for training or for the test
    split: str  # "random", "groups" or "time"
    notes: tuple[str, ...]
    score: float  # on the test set: accuracy, or R²


def run_lab(data: bytes, name: str, target: str | None = None) -> Result:
    """A file's result under the page's defaults, or a ValueError worded for the user."""
    dataset = Dataset.of(read_file(data, name))
    if target is not None and target not in dataset.table:
        raise ValueError(
            f"There is no column {quoted(target)}. The columns are {listed(list(dataset.table))}."
        )
    study = run(dataset, Plan(target))
    problem = study.problem
    doubts = [doubt(*each) for each in doubtful(dataset, study.plan).items()]
    return Result(
        problem.target,
        problem.features,
        problem.left_out,
        len(study.split.train) + len(study.split.test),
        problem.split,
        (*all_notes(study), *doubts),
        scoring.regression_scores(study).r2
        if problem.regression
        else scoring.class_scores(study).accuracy,
    )


def all_notes(study: Study) -> list[str]:
    """What changes the result comes first."""
    problem = study.problem
    return [*problem.notes, *study.notes, *problem.data.notes, *study.recipe.notes]


def row_counts(data: Dataset, study: Study | None) -> str:
    read = len(data.table) + data.skipped
    if study is None:
        return f"{counted(read, 'row')} read, {data.skipped:,} skipped as not data."
    read += len(study.problem.table) - len(data.table)
    used = len(study.split.train) + len(study.split.test)
    return f"{counted(read, 'row')} read, {used:,} used, {read - used:,} skipped."


def split_sizes(study: Study) -> str:
    split = study.split
    known, asked = split.folds[0]
    test = counted(len(split.test), "row")
    if len(split.folds) == 1:
        return (
            f"The training set has {counted(len(known), 'row')}, the validation set "
            f"{len(asked):,} and the test set {len(split.test):,}."
        )
    return (
        f"The test set has {test}. The other {len(split.train):,} are for training, "
        f"in {len(split.folds)} rounds of validation."
    )


def baseline(study: Study) -> str:
    """What a guess that ignores every feature scores on the training rows."""
    if study.problem.regression:
        return f"Always guessing the average is off by about {amount(study.known.std())}."
    share = np.bincount(study.known).max() / len(study.known)
    return f"Always guessing the biggest class gets {percent(share)}."


def settings(study: Study) -> str:
    """With no word from the user's file, so that it can be stored."""
    rules, scaler = study.rules, study.recipe.scaler
    parts = [
        f"k = {rules.k}",
        f"{weighting_name(rules.weight_power).lower()} weights",
        metric_name(rules.p),
        "no scaling" if scaler == "none" else SCALERS[scaler][0].lower(),
    ]
    return ", ".join(parts + [f"cutoff {study.plan.cutoff}%"] * study.has_cutoff)


def measure(study: Study) -> str:
    return "RMSE" if study.problem.regression else "accuracy"


def validation_name(study: Study) -> str:
    return "Cross-validated" if len(study.split.folds) > 1 else "Validation"


def spelled(study: Study, score: float) -> str:
    return amount(score) if study.problem.regression else percent(score)


def score_on_test(study: Study) -> str:
    if study.problem.regression:
        return amount(scoring.regression_scores(study).rmse)
    return percent(scoring.class_scores(study).accuracy)


def training_recall(study: Study) -> str:
    guesses = study.decided(study.on_training, study.rules.k - 1)
    found = guesses[study.known[study.retested] == study.positive] == study.positive
    return percent(found.mean() if len(found) else np.nan)


def validated_recall(study: Study) -> str:
    return percent(study.tradeoff.recall[study.plan.cutoff - 1])


def recall_on_test(study: Study) -> str:
    return percent(scoring.class_scores(study).recall[study.positive])


def verdict(study: Study) -> str:
    """The test result beside a guess that ignores every feature."""
    if study.problem.regression:
        found, guess = scoring.regression_scores(study), scoring.baseline_scores(study)
        better = (
            "so the neighbors help" if found.rmse < guess.rmse else "so the neighbors do not help"
        )
        return (
            f"On the test set, guessing the training average is off by about {amount(guess.rmse)}. "
            f"KNN is off by {amount(found.rmse)}, {better}."
        )
    scores, lead = scoring.class_scores(study), ""
    if study.rare:
        counts, name = scores.confusion[study.positive], study.problem.class_names[study.positive]
        lead = (
            f"KNN finds {counts[study.positive]:,} of the {counts.sum():,} test rows labeled "
            f"{quoted(name)}. That class is rare, so its recall says more than the accuracy. "
        )
    return lead + (
        f"KNN gets {scores.confusion.trace():,} of {counted(len(study.truth), 'test row')} right, "
        f"or {percent(scores.accuracy)}. Always guessing {quoted(scores.commonest)} gets "
        f"{percent(scores.baseline)}."
    )
