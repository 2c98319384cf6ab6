"""The training rows seen through just two features, for a scatter plot or the board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from datasets.points import MAX_CLASSES, Points, Window
from knn_core import Floats, Ints
from knn_lab.lab.compute.preparation import as_labels
from knn_lab.lab.compute.study import Study
from knn_lab.scenes.model import stretches

THIRDS = ("low", "middle", "high")


@dataclass(frozen=True, eq=False)
class Plane:
    rows: Ints  # of the table
    X: Floats  # (rows, 2), in the table's own units
    axes: tuple[str, str]
    stretch: tuple[float, float]  # what the study's scaler would multiply each axis by
    notes: tuple[str, ...]


def plane(study: Study, features: tuple[str, str], most_rows: int) -> Plane:
    """Only rows that have both values, and only the classes that the palette can tell apart."""
    problem, rows, notes = study.problem, study.split.train, []
    (x_name, x, x_stretch), (y_name, y, y_stretch) = (_axis(study, name) for name in features)
    shown = ~(np.isnan(x) | np.isnan(y))
    if not shown.all():
        notes.append(f"Not shown: {(~shown).sum():,} with a missing value.")
    if len(problem.classes) > MAX_CLASSES:
        largest = np.argsort(-np.bincount(study.known), kind="stable")[:MAX_CLASSES]
        shown &= np.isin(study.known, largest)
        notes.append(f"Only the {MAX_CLASSES} largest classes are shown.")
    at = np.flatnonzero(shown)
    if len(at) > most_rows:
        notes.insert(0, f"They are a random sample of {len(at):,}.")
        at = np.sort(np.random.RandomState(study.plan.seed).choice(at, most_rows, replace=False))
    notes.insert(0, f"{len(at):,} training rows.")
    X = np.column_stack([x, y])[at]
    return Plane(rows[at], X, (x_name, y_name), (x_stretch, y_stretch), tuple(notes))


def as_points(study: Study, seen: Plane) -> Points:
    """The board holds a vote, so a numeric target is cut into THIRDS."""
    y = study.problem.y[seen.rows]
    if study.problem.regression:
        names: Sequence[str] = THIRDS
        y = np.searchsorted(np.quantile(study.known, [1 / 3, 2 / 3]), y)
    else:
        names = study.problem.class_names
    present = names if len(names) <= MAX_CLASSES else [names[code] for code in np.unique(y)]
    # Framed where distance is measured, so that a neighborhood looks round.
    edges = np.divide(Window.around(seen.X * seen.stretch), np.repeat(seen.stretch, 2))
    labels = (names[code] for code in y)
    return Points.of(seen.X, labels, seen.axes, classes=present, window=Window(*edges.tolist()))


def _axis(study: Study, name: str) -> tuple[str, Floats, float]:
    """A category column shows as its commonest category's one-hot coordinate."""
    column: pd.Series = study.problem.table[name].iloc[study.split.train]
    if name in study.recipe.categories:
        labels = as_labels(column)
        commonest = labels.mode().iloc[0]
        return f"{name} is {commonest}", (labels == commonest).to_numpy(np.float64), 1.0
    values = column.to_numpy(np.float64)
    return name, values, stretches(values[~np.isnan(values), None], study.recipe.scaler).item()
