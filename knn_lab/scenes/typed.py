"""From a typed table of points to edits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from datasets.points import Window
from knn_core import Floats
from knn_lab.scenes.edits import Edits, Point, as_point
from knn_lab.scenes.scene import Scene

# The row of the original data (None if added), x, y and the class name. None is an empty cell.
Row = tuple[int | None, float | None, float | None, str | None]


def typed_edits(
    scene: Scene, rows: Sequence[Row], axes: Sequence[str], classes: Sequence[str]
) -> Edits:
    """`classes` renames the scene's classes in order, and may add more."""
    base, before = scene.base, scene.points
    names = [name.strip() for name in classes if name.strip()]
    names += before.classes[len(names) :]
    # The table was filled in with the old names, so they come first. Letter case does not count.
    old = {name: c for c, name in enumerate(before.classes)}
    known = {name.casefold(): c for each in (names, before.classes) for c, name in enumerate(each)}

    kept: list[tuple[int | None, Point]] = []
    for line, (origin, x, y, label) in enumerate(rows, start=1):
        label = (label or "").strip()
        if x is None and y is None and not label:
            continue
        if x is None or y is None or not label:
            raise ValueError(f"Row {line} needs x, y and a class.")
        if label.casefold() not in known:
            known[label.casefold()] = len(names)
            names.append(label)
        c = old.get(label, known[label.casefold()])
        kept.append((origin, as_point((x, y, c))))

    if not len(before):  # a textbook's example typed onto a blank board brings its own classes
        used = {point[2] for _, point in kept}
        keep = [
            c for c, name in enumerate(names) if c in used or name not in before.classes or not kept
        ]
        kept = [(origin, (x, y, keep.index(c))) for origin, (x, y, c) in kept]
        names = [names[c] for c in keep]

    X = np.array([point[:2] for _, point in kept]).reshape(-1, 2)
    window, titles = before.window, tuple(axis.strip() for axis in axes)
    if not window.holds(X) or _lost_in(window, X):
        window = Window.around(X)
    return replace(
        scene.edits.with_rows(base, kept),
        classes=() if tuple(names) == base.classes else tuple(names),
        axes=() if titles == base.axes else titles,
        window=() if window == base.window else tuple(window),
    )


def _lost_in(window: Window, X: Floats) -> bool:
    """Whether the points huddle in a corner of the window."""
    size = window.right - window.left, window.top - window.bottom
    return len(X) > 2 and bool((np.ptp(X, axis=0) < np.divide(size, 5)).all())
