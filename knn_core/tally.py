"""Step 4: add the votes up, and see who leads."""

import numpy as np

from knn_core.arrays import Bools, Floats, Ints


def tally(places: Ints, codes: Ints, weights: Floats, classes: int, ks: Ints) -> Floats:
    """(ks, classes, queries): each class's votes, for every k in one pass."""
    queries, width = codes.shape
    # Drop each vote into the box of its class, at the first k that lets it in...
    joins = np.searchsorted(ks, np.arange(width), side="right")
    box = codes * queries
    box += (joins * classes * queries)[places]
    box += np.arange(queries)[:, None]
    boxes = np.bincount(box.ravel(), weights.ravel(), (len(ks) + 1) * classes * queries)
    votes = boxes.astype(np.float64, copy=False).reshape(-1, classes, queries)[:-1]
    # ...where it also counts for every larger k.
    for i in range(1, len(ks)):
        votes[i] += votes[i - 1]
    return votes


def leaders(votes: Floats, slack: Floats) -> Bools:
    """(..., classes, queries): which classes have the most votes."""
    return np.asarray(votes >= votes.max(axis=-2, keepdims=True) * (1 - slack))
