"""Handwritten digits from MNIST, as small pictures. LICENSE.md gives their credit and terms."""

from functools import cache
from pathlib import Path

import numpy as np
lazy from scipy import ndimage

from knn_core import Floats, Ints

FILE = Path(__file__).with_name("digits.npz")
CREDIT = "Digits adapted from the MNIST collection (LeCun, Cortes and Burges, CC BY-SA 3.0)."
SIDE = 14
FULL_INK = 15

_TALL, _WIDE = 3.3, 2.6  # the ink's standard deviation in a picture, in pixels
_EVENING = 0.4  # how far a narrow digit is widened toward that, from 0 to 1
_BLUR = 0.6  # in pixels of a 28 × 28 scan
_AMOUNT = 66  # every picture's root sum of squares


@cache
def stored() -> tuple[Floats, Ints]:
    """(digits, SIDE²) pictures, and their labels."""
    with np.load(FILE) as file:
        return file["pictures"].astype(float), file["labels"].astype(np.intp)


def tidied(scan: Floats) -> Floats:
    """A 28 × 28 scan as a picture: centered, upright, and of a standard size and darkness.

    Its SIDE² pixels run row by row, and are whole numbers from 0 to FULL_INK.
    """
    places = np.indices(scan.shape).reshape(2, -1)
    center = np.average(places, axis=1, weights=scan.ravel())
    (down, both), (_, across) = np.cov(places, aweights=scan.ravel(), ddof=0)
    slant = np.clip(both / down, -1, 1)
    upright = across - 2 * slant * both + slant**2 * down
    tall = np.sqrt(max(down, upright / 2)) / _TALL
    wide = tall ** (1 - _EVENING) * (np.sqrt(upright) / _WIDE) ** _EVENING
    matrix = np.array([[tall, 0], [slant * tall, wide]])
    offset = center - matrix @ np.full(2, (SIDE - 1) / 2)
    soft = ndimage.gaussian_filter(scan, _BLUR)
    picture = ndimage.affine_transform(soft, matrix, offset, (SIDE, SIDE), order=1).ravel()
    return np.asarray(np.rint(picture * _AMOUNT / np.linalg.norm(picture)).clip(0, FULL_INK))
