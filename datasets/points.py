"""Labeled points on a plane: what the board shows."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core import Floats, Ints

ASPECT = 4 / 3  # of every plot
MAX_CLASSES = 10


class Window(NamedTuple):
    """The part of the plane in view, in the data's own units."""

    left: float = 0.0
    right: float = 8.0
    bottom: float = 0.0
    top: float = 6.0

    @classmethod
    def around(cls, X: Floats) -> Self:
        """Room for all of X, with one scale on both axes unless that would flatten the data."""
        if not len(X):
            return cls()
        low, high = X.min(axis=0), X.max(axis=0)
        middle, size = (low + high) / 2, high - low
        size = np.where(size > 0, size, size.max() or 4.0)
        width, height = np.maximum(size, np.abs(middle) * 1e-9 + 1e-12) * 1.2
        if 1 / 2.5 < width / height / ASPECT < 2.5:
            width, height = max(width, height * ASPECT), max(height, width / ASPECT)
        x, y = middle
        return cls(*map(float, (x - width / 2, x + width / 2, y - height / 2, y + height / 2)))

    def holds(self, X: Floats) -> bool:
        return bool(((self[::2] <= X) & (self[1::2] >= X)).all())


@dataclass(frozen=True, eq=False)
class Points:
    """Compared and hashed by content, so that it can key a cache."""

    X: Floats  # (points, 2)
    y: Ints  # positions in `classes`
    classes: tuple[str, ...]  # in the order that gives them their colors
    axes: tuple[str, str]
    window: Window
    names: tuple[str, ...] = ()  # one per point, drawn beside it; or none

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        labels: Iterable[object],
        axes: tuple[str, str] = ("x", "y"),
        *,
        classes: Sequence[str] | None = None,
        window: Window | None = None,
        names: Iterable[str] = (),
    ) -> Self:
        table = np.array(X, dtype=float).reshape(-1, 2)
        texts = [str(label) for label in labels]
        known = tuple(sorted(set(texts)) if classes is None else classes)
        if len(known) > MAX_CLASSES:
            raise ValueError(f"The board shows up to {MAX_CLASSES} classes, not {len(known)}.")
        y = np.array([known.index(text) for text in texts], dtype=np.intp)
        return cls(table, y, known, axes, window or Window.around(table), tuple(names))

    @property
    def labels(self) -> NDArray[np.str_]:
        return np.asarray(np.array(self.classes)[self.y])

    @cached_property
    def _digest(self) -> str:
        words = repr((self.classes, self.axes, self.window, self.names)).encode()
        return hashlib.sha256(self.X.tobytes() + self.y.tobytes() + words).hexdigest()[:32]

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        return f"<{len(self)} points {self._digest}>"
