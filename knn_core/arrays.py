"""The array types of this package, and the checks that turn a caller's data into them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# Beyond this, a squared difference overflows.
LARGEST = 1e150


def as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except TypeError, ValueError, OverflowError:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length. "
            "One-hot encode categories and fill in missing values first."
        ) from None
    flat = numbers.ravel(order="K")
    # One pass finds NaN, infinity and overflow alike.
    if not np.einsum("i,i", flat, flat) < LARGEST**2:
        raise ValueError(
            f"{name} holds NaN, infinity or numbers near {LARGEST:g}. "
            "Fill in or drop missing values, and rescale huge ones."
        )
    return numbers


def as_tables(X: ArrayLike, queries: ArrayLike) -> tuple[Floats, Floats]:
    """Return X as (points, features) and queries as (queries, features)."""
    points, asked = as_numbers(X, "X"), as_numbers(queries, "queries")
    if points.size == 0:
        raise ValueError("X is empty. Add at least one training point with one feature.")
    if points.ndim != 2:
        raise ValueError(
            f"X must have the shape (points, features), not {points.shape}. "
            "For a single feature, use X.reshape(-1, 1)."
        )
    features = points.shape[1]
    if asked.shape == (0,):
        asked = asked.reshape(0, features)
    if asked.ndim != 2 or asked.shape[1] != features:
        raise ValueError(
            f"X has {features} features, so queries must have the shape (queries, {features}), "
            f"not {asked.shape}. Give each query one row with a value per feature."
        )
    return points, asked


def check_one_per_point(y: NDArray[Any], points: int) -> None:
    if y.shape != (points,):
        raise ValueError(
            f"X has {points} rows, but y has the shape {y.shape}. "
            "Give a flat y with one value per row of X."
        )


def as_classes(y: ArrayLike, points: int) -> tuple[NDArray[Any], Ints]:
    """Return the sorted labels, and each point's position among them."""
    labels = np.asarray(y)
    check_one_per_point(labels, points)
    if labels.dtype.kind == "U" and isinstance(y, Sequence) and len(set(map(type, y))) > 1:
        labels = np.asarray(y, dtype=object)  # NumPy has turned 1 and NaN into "1" and "nan"
    try:
        classes, codes = np.unique(labels, return_inverse=True)
        if not any(label is None or label != label for label in classes.tolist()):
            return classes, codes
    except TypeError:
        pass
    raise ValueError(
        "y has missing labels, or mixes text with numbers. "
        "Drop the unlabeled rows and use one kind of label."
    )


def as_ks(ks: ArrayLike) -> Ints:
    values = np.asarray(ks)
    whole = values.ndim == 1 and values.dtype.kind in "iu" and len(values) > 0
    if not whole or values[0] < 1 or (values[1:] <= values[:-1]).any():
        raise ValueError("ks must be rising whole numbers from 1 up, such as [1, 3, 5].")
    return values.astype(np.intp)
