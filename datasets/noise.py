"""Normal noise that is the same in every release of NumPy, for the points behind stored links.

The loud-noise and selection-leak data were first drawn with `default_rng`, whose results NumPy may
change. It does promise to keep the raw bits of PCG64, so the same numbers are made from those, by
the ziggurat method of Marsaglia and Tsang. New data sets use `RandomState`, which is kept too.
"""

import math

import numpy as np
from numpy.random import PCG64

from knn_core import Floats

TAIL = 3.6541528853610088  # where the tail starts if 256 layers of equal area cover the bell


def _bell(x: float) -> float:
    return math.exp(-x * x / 2)


def _layers() -> tuple[Floats, Floats]:
    """Each layer's width, and the width of its part that lies wholly under the bell.

    Layer 0 is the base, which stands for the tail too. The rest run from the top down.
    """
    area = TAIL * _bell(TAIL) + math.sqrt(math.pi / 2) * math.erfc(TAIL / math.sqrt(2))
    edges = [TAIL]
    while len(edges) < 255:
        edges.insert(0, math.sqrt(-2 * math.log(area / edges[0] + _bell(edges[0]))))
    return np.array([area / _bell(TAIL), *edges]), np.array([TAIL, 0, *edges[:-1]])


_WIDTHS, _SURE = _layers()


def normal_noise(seed: int, count: int) -> Floats:
    """What `default_rng(seed).standard_normal(count)` gives in NumPy 2.6, to 12 decimals."""
    words = PCG64(seed).random_raw(count + count // 10 + 100)  # about 2% more are used up
    layers, steps = words & 0xFF, words >> 9 & (1 << 52) - 1
    sizes, chances = steps * _WIDTHS[layers] / 2**52, (words >> 11) / 2**53
    negative, kept = words >> 8 & 1, np.ones(len(words), dtype=bool)

    # A draw near the bell's edge is settled by the words after it, which then give no number.
    for at in np.flatnonzero(sizes >= _SURE[layers]).tolist():
        if not kept[at] or at > len(words) - 50:
            continue
        layer, end = layers[at], at + 1
        if layer:
            low, high = _bell(_WIDTHS[layer]), _bell(_SURE[layer])
            kept[at] = low + (high - low) * chances[end] < _bell(sizes[at])
        else:
            while True:
                beyond, limit = -np.log1p(-chances[end : end + 2]) / (TAIL, 1)
                if beyond**2 < 2 * limit:
                    break
                end += 2
            sizes[at], negative[at], end = TAIL + beyond, steps[at] >> 8 & 1, end + 1
        kept[at + 1 : end + 1] = False
    return np.where(negative, -sizes, sizes)[kept][:count]
