"""A drawing: how a link spells it, and what a scanner would make of it.

"Ink" is a drawing's strokes with dots between them. A stroke is its points in turn, each as two
hexadecimal bytes: across from the pad's left edge, then down from its top.
"""

import re
from collections.abc import Iterable

import numpy as np
lazy from scipy.interpolate import CubicSpline

from knn_core import Floats

PAD = 256
MAX_INK = 2400  # characters

_SCAN, _DIGIT, _PEN = 28, 18, 1.0  # MNIST's frame, a digit's size in it, and the pen's radius


def checked(ink: str) -> str:
    """Raises ValueError unless this is ink. No ink is a blank pad."""
    stroke = "(?:[0-9a-f]{4})+"
    if ink and (len(ink) > MAX_INK or not re.fullmatch(rf"{stroke}(?:\.{stroke})*", ink)):
        raise ValueError("That is not a drawing.")
    return ink


def ink_of(strokes: Iterable[Floats]) -> str:
    """Each stroke is (points, 2), within the pad."""
    return ".".join(np.rint(stroke).astype(np.uint8).tobytes().hex() for stroke in strokes)


def scan(ink: str) -> Floats:
    """The drawing in the middle of a 28 × 28 frame, at one size however large it was drawn."""
    parts = map(bytes.fromhex, ink.split("."))
    strokes = [np.frombuffer(part, np.uint8).reshape(-1, 2) for part in parts]
    starts = np.vstack(strokes).astype(float)
    ends = np.vstack([np.vstack([stroke[1:], stroke[-1:]]) for stroke in strokes])
    low, high = starts.min(axis=0), starts.max(axis=0)
    zoom = _DIGIT / max(*(high - low), 1)
    ways = (ends - starts) * zoom
    starts = (starts - (low + high) / 2) * zoom + (_SCAN - 1) / 2

    # How far each pixel is from each straight piece of the drawing.
    gaps = np.indices((_SCAN, _SCAN))[::-1].reshape(2, -1, 1) - starts.T[:, None]
    along = (gaps * ways.T[:, None]).sum(axis=0) / np.maximum((ways**2).sum(axis=1), 1e-9)
    nearest = np.hypot(*(gaps - along.clip(0, 1) * ways.T[:, None])).min(axis=1)
    return np.asarray((_PEN + 0.5 - nearest).clip(0, 1).reshape(_SCAN, _SCAN))


def sketched(sketch: str) -> list[Floats]:
    """Strokes through points such as "07", which is 0 across and 7 down on a grid from 0 to 9.

    A stroke curves through its points, except at a comma, which is a corner. A slash lifts the pen.
    """
    strokes = []
    for stroke in sketch.split("/"):
        curves: list[Floats] = []
        for part in stroke.split(","):
            own = [divmod(int(point), 10) for point in part.split()]
            through = np.array([curves[-1][-1], *own] if curves else own)
            way = np.append(0, np.hypot(*np.diff(through, axis=0).T).cumsum())
            curve = CubicSpline(way, through, bc_type="natural")
            curves.append(curve(np.linspace(0, way[-1], int(way[-1] * 1.5) + 2)))
        strokes.append(np.vstack(curves))
    return strokes
