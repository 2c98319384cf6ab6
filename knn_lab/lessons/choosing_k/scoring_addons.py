"""Addons that show rows being scored: on the plot, and fold by fold."""

from collections.abc import Sequence

import numpy as np

from datasets.points import Points
from knn_core import Bools, Ints
from knn_lab.board import Addon
from knn_lab.scoring.validation import Fold
from knn_lab.shell.score_colors import VALIDATED

ROUNDS = 5
ENDS = ("Overfitting", "Underfitting")  # of every curve against k


def judged(
    points: Points,
    rows: Ints,
    name: str,
    ks: Sequence[int],
    mistakes: Bools | None,
    circled: str = "",
) -> Addon:
    """These rows as hollow markers, crossed where they are misjudged.

    mistakes: (ks, all rows), or None to hold the crosses back.
    circled: for the key, what circles on the plot mean.
    """
    crossed = {} if mistakes is None else dict(zip(ks, mistakes[:, rows], strict=True))
    data = {
        "name": name,
        "circled": circled,
        "X": points.X[rows],
        "y": points.y[rows],
        "crossed": {k: np.flatnonzero(wrong) for k, wrong in crossed.items()} or None,
    }
    return Addon("judged", data, spoils=False)


def rounds(folds: Sequence[Fold], now: int, ks: Sequence[int], mistakes: Bools | None) -> Addon:
    """A line per round of cross-validation. A tap on one sets `round`, which counts from 1."""
    scores = {}
    if mistakes is not None:
        for k, wrong in zip(ks, mistakes, strict=True):
            scores[k] = [f"{1 - wrong[asked].mean():.0%}" for _, asked in folds]
    data = {"rounds": len(folds), "now": now, "color": VALIDATED, "scores": scores}
    return Addon("folds", data, spoils=False)


def small_notes(notes: dict[int, str]) -> list[Addon]:
    """A line that follows the k slider, if any k has one."""
    return [Addon("small_notes", {"notes": notes})] if any(notes.values()) else []
