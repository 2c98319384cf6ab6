"""Data that KNN handles badly: a rare class, wrong labels, an outlier, a query far from it all."""

from dataclasses import replace

import numpy as np

from datasets.points import ASPECT, Points, Window
from datasets.weaknesses import FRESH_MOONS, FRESH_PATIENTS, moons
from knn_core import Floats, Ints, Rules
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model


@shared_cache(32)
def accuracy_and_recall(model: Model, ks: tuple[int, ...]) -> tuple[Floats, Floats]:
    """For each k, on fresh patients: the share called rightly, and the share of the sick found."""
    truth = FRESH_PATIENTS.labels
    right = model.each_k(FRESH_PATIENTS.X, ks).labels == truth
    return right.mean(axis=1), right[:, truth == "Sick"].mean(axis=1)


def wrong_rows(wrong: int) -> Ints:
    return np.flatnonzero(moons(wrong).y != moons(0).y)


@shared_cache(128)
def accuracy_despite(wrong: int, k: int) -> float:
    """On fresh, rightly labeled points, when `wrong` percent of the training labels are wrong."""
    guesses = Model(moons(wrong), Rules(k)).classify(FRESH_MOONS.X)
    return float(np.mean(guesses == FRESH_MOONS.labels))


@shared_cache(32)
def territory(model: Model, ks: tuple[int, ...]) -> Floats:
    """For each k, the share of the window where the last point changes the verdict."""
    points = model.points
    without = replace(model, points=replace(points, X=points.X[:-1], y=points.y[:-1], names=()))
    spots = lattice_over(points.window).coarser(2).positions
    fewer, back = np.unique(np.minimum(ks, len(points) - 1), return_inverse=True)
    before = without.each_k(spots, fewer.tolist()).labels[back]
    return np.asarray((model.each_k(spots, ks).labels != before).mean(axis=1))


def zoomed_out(points: Points, query: tuple[float, float]) -> Points:
    """The same points in a window that holds the query too, with one scale on both axes."""
    everything = np.vstack([points.X, query])
    low, high = everything.min(axis=0), everything.max(axis=0)
    half = 0.62 * np.max((high - low) * (1, ASPECT)) / np.array([1, ASPECT])
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    return replace(points, window=Window(*map(float, (left, right, bottom, top))))
