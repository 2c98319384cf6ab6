"""Boundaries learned from separate samples of the wave, against the best possible one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from datasets import wave
from datasets.points import Window
from knn_core import Rules, classify_each_k
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.lattice import lattice_over

SAMPLES = 7  # odd, so that most samples always take one side
LATTICE = lattice_over(Window()).coarser(2)


@dataclass(frozen=True)
class Areas:
    """Shares of the board, one per k."""

    variance: list[float]  # where a sample's verdict differs from that of most samples
    bias: list[float]  # where most samples are on the wrong side of the best boundary
    error: list[float]  # the chance of a mistake on a new point, whose label may be flipped too


@shared_cache(256)
def areas(first_seed: int, rules: Rules, ks: tuple[int, ...]) -> Areas:
    """Over the samples from this seed on. The next seed shares all of them but one."""
    seeds = range(first_seed, first_seed + SAMPLES)
    found = np.stack([_verdicts(seed, rules, ks) for seed in seeds])
    truth = wave.side(LATTICE.positions)
    usual = (found == 1).sum(axis=0) > SAMPLES // 2
    right, opposite = ((found == side).mean(axis=(0, 2)) for side in (truth, 1 - truth))
    return Areas(
        variance=(found != usual).mean(axis=(0, 2)).tolist(),
        bias=(usual != truth).mean(axis=1).tolist(),
        error=(1 - right * (1 - wave.FLIPPED) - opposite * wave.FLIPPED).tolist(),
    )


@shared_cache(64)
def _verdicts(seed: int, rules: Rules, ks: tuple[int, ...]) -> NDArray[np.int8]:
    """(ks, positions)"""
    points = wave.sample(seed)
    return classify_each_k(points.X, points.y, LATTICE.positions, rules, ks).winners.astype(np.int8)
