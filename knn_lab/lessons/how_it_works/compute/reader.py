"""Reading a drawing: the stored digits most like it vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from datasets.handwriting import stored, tidied
from knn_core import Explanation, Floats, Rules, explain
from knn_lab.lessons.how_it_works.compute.ink import checked, scan
from knn_lab.scenes.caching import shared_cache

RULES = Rules(k=5, vote_ties="nearest")
COPIES = RULES.k // 2 + 1  # of a corrected drawing: one alone would be outvoted
MAX_CORRECTIONS = 20


class Correction(NamedTuple):
    label: int
    ink: str


class Neighbor(NamedTuple):
    picture: Floats
    label: int
    distance: float
    own: bool  # the visitor drew it


@dataclass(frozen=True)
class Reading:
    picture: Floats
    neighbors: list[Neighbor]
    found: Explanation


def corrections(entries: object) -> list[Correction]:
    """Those of some `[label, ink]` pairs that are whole. Anyone can edit a stored record."""
    whole = []
    for entry in entries if isinstance(entries, list) else ():
        match entry:
            case [int(label), str(ink)] if 0 <= label <= 9 and ink:
                try:
                    whole.append(Correction(int(label), checked(ink)))
                except ValueError:
                    continue
    return whole[:MAX_CORRECTIONS]


def corrected(known: Sequence[Correction], new: Correction) -> list[Correction]:
    """Newest first, so that it wins among equal pictures. A drawing has only one label."""
    others = [each for each in known if each.ink != new.ink]
    if len(others) >= MAX_CORRECTIONS:
        raise ValueError(f"There is room for {MAX_CORRECTIONS} of your drawings, and it is full.")
    return [new, *others]


def training_size(known: Sequence[Correction]) -> int:
    return len(stored()[1]) + COPIES * len(known)


@shared_cache(512)
def picture_of(ink: str) -> Floats:
    return tidied(scan(ink))


def read(ink: str, known: Sequence[Correction] = ()) -> Reading:
    X, y = stored()
    own = [each for each in known for _ in range(COPIES)]
    if own:
        X = np.vstack([*(picture_of(each.ink) for each in own), X])
        y = np.append([each.label for each in own], y)
    picture = picture_of(ink)
    found = explain(X, y, picture, RULES)
    neighbors = [
        Neighbor(X[row].copy(), int(y[row]), distance, row < len(own))
        for row, distance in zip(found.neighbors.tolist(), found.distances.tolist(), strict=True)
    ]
    return Reading(picture, neighbors, found)
