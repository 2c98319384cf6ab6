"""The array types of this package, and the checks that turn a caller's data into them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.intp]
type Bools = NDArray[np.bool_]

LARGEST = 1e150  # beyond this, a squared difference overflows
BLOCK = 2**17  # numbers in a working array: few enough to stay in the processor's cache


def blocks(total: int, numbers_each: int) -> Iterator[slice]:
    step = max(1, BLOCK // numbers_each)
    return (slice(start, start + step) for start in range(0, total, step))


def as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except TypeError, ValueError, OverflowError:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length. "
            "One-hot encode categories and fill in missing values first."
        ) from None
    flat = numbers.ravel(order="K")
    if not np.einsum("i,i", flat, flat) < LARGEST**2:  # NaN fails this comparison too
        raise ValueError(
            f"{name} holds NaN, infinity or numbers near {LARGEST:g}. "
            "Fill in or drop missing values, and rescale huge ones."
        )
    return numbers


def as_tables(X: ArrayLike, queries: ArrayLike | None) -> tuple[Floats, Floats]:
    """Return X as (points, features) and queries as (queries, features). None asks about X."""
    points = as_numbers(X, "X")
    asked = points if queries is None else as_numbers(queries, "queries")
    if points.size == 0:
        raise ValueError("X is empty. Add at least one training point with one feature.")
    if points.ndim != 2:
        raise ValueError(
            f"X must have the shape (points, features), not {points.shape}. "
            "For a single feature, use X.reshape(-1, 1)."
        )
    features = points.shape[1]
    if asked.shape[1:] != (features,) and asked.shape != (0,):
        raise ValueError(
            f"X has {features} features, so queries must have the shape (queries, {features}), "
            f"not {asked.shape}. Give each query one row with a value per feature."
        )
    return points, asked.reshape(-1, features)


def _one_per_point(y: NDArray[Any], points: Floats) -> NDArray[Any]:
    if y.shape != (len(points),):
        raise ValueError(
            f"X has {len(points)} rows, but y has the shape {y.shape}. "
            "Give a flat y with one value per row of X."
        )
    return y


def as_values(y: ArrayLike, points: Floats) -> Floats:
    return _one_per_point(as_numbers(y, "y"), points)


def as_classes(y: ArrayLike, points: Floats) -> tuple[NDArray[Any], Ints]:
    """Return the sorted labels, and each point's position among them."""
    labels = _one_per_point(np.asarray(y), points)
    if labels.dtype.kind == "U" and isinstance(y, Sequence) and len(set(map(type, y))) > 1:
        labels = np.asarray(y, dtype=object)  # NumPy has turned 1 and NaN into "1" and "nan"
    with suppress(TypeError):
        classes, codes = np.unique(labels, return_inverse=True)
        if not any(label is None or label != label for label in classes.tolist()):
            return classes, codes
    raise ValueError(
        "y has missing labels, or mixes text with numbers. "
        "Drop the unlabeled rows and use one kind of label."
    )


def as_ks(ks: ArrayLike, ranked: float = np.inf) -> Ints:
    values = np.asarray(ks)
    whole = values.ndim == 1 and values.dtype.kind in "iu" and len(values) > 0
    if not whole or values[0] < 1 or (values[1:] <= values[:-1]).any():
        raise ValueError("ks must be rising whole numbers from 1 up, such as [1, 3, 5].")
    if values[-1] > ranked:
        raise ValueError(f"ks go up to {values[-1]}, but only {ranked} neighbors were found.")
    return values.astype(np.intp)
