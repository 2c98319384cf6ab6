"""What is typed into the table of points, as edits of the scene as it stands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from datasets.points import Window
from knn_core import Floats
from knn_lab.scenes.edits import Edits, Point, as_point, rows_of
from knn_lab.scenes.scene import Scene

type Row = tuple[float, float, str]  # x, y and the name of a class


def with_typed_rows(scene: Scene, rows: Sequence[Row], at: int | None = None) -> Edits:
    """Add rows, or put one in the place of row `at`. A new name adds a class."""
    before, points = scene.points, rows_of(scene.points)
    names = list(before.classes)
    typed = [as_point((x, y, _class_of(label, names))) for x, y, label in rows]
    origins = scene.edits.origins(scene.base)
    unused: set[int] = set()
    if at is None:
        if not points and before.classes == scene.base.classes and len(names) > len(before.classes):
            unused = set(range(len(before.classes)))  # a typed example brings its own classes
        points, origins = points + typed, origins + [None] * len(typed)
    elif at >= len(points):
        raise ValueError("That point is no longer there.")
    else:
        if (left := points[at][2]) >= len(scene.base.classes):
            unused = {left}  # such as a misspelling that has now been corrected
        [points[at]] = typed
    edits = _with_classes(scene, origins, points, names, unused)

    X = np.array([point[:2] for point in points]).reshape(-1, 2)
    if np.array_equal(X, before.X) or (before.window.holds(X) and not _lost_in(before.window, X)):
        return edits
    return replace(edits, window=tuple(Window.around(X)))


def with_class_name(scene: Scene, c: int, name: str) -> Edits:
    """Rename a class, or add one after the last. An empty name removes a class with no points."""
    points, name = scene.points, name.strip()
    names = list(points.classes)
    if any(name.casefold() == other.casefold() for other in names[:c] + names[c + 1 :]):
        raise ValueError(f"There is already a class called “{name}”.")
    if not name and (c in points.y or len(names) == 1):
        raise ValueError("A class needs a name for as long as it is in use.")
    names[c : c + 1] = [name]
    unused = set() if name else {min(c, len(names) - 1)}
    return _with_classes(scene, scene.edits.origins(scene.base), rows_of(points), names, unused)


def with_axis_name(scene: Scene, axis: int, name: str) -> Edits:
    """An empty name brings back the data's own."""
    if axis > 1:
        raise ValueError("The board has two axes.")
    names = list(scene.points.axes)
    names[axis] = name.strip() or scene.base.axes[axis]
    return replace(scene.edits, axes=() if tuple(names) == scene.base.axes else tuple(names))


def loses_test_point(scene: Scene, edits: Edits) -> bool:
    """Whether the view moves off it. One that was typed beyond the old view is never lost."""
    at = np.array([scene.query])
    return scene.points.window.holds(at) and not edits.apply(scene.base).window.holds(at)


def _class_of(label: str, names: list[str]) -> int:
    """Its position in `names`, to which it is added if need be. Letter case does not count."""
    label = label.strip()
    if label in names:
        return names.index(label)
    folded = [name.casefold() for name in names]
    if label.casefold() in folded:
        return folded.index(label.casefold())
    names.append(label)
    return len(names) - 1


def _with_classes(
    scene: Scene, origins: list[int | None], points: list[Point], names: list[str], drop: set[int]
) -> Edits:
    """The classes in `drop` are left out if no point has them."""
    drop = drop - {c for _, _, c in points}
    kept = [c for c in range(len(names)) if c not in drop]
    rows = [(row, (x, y, kept.index(c))) for row, (x, y, c) in zip(origins, points, strict=True)]
    classes = tuple(names[c] for c in kept)
    edits = scene.edits.with_rows(scene.base, rows)
    return replace(edits, classes=() if classes == scene.base.classes else classes)


def _lost_in(window: Window, X: Floats) -> bool:
    """Whether the points huddle in a corner of the window."""
    size = window.right - window.left, window.top - window.bottom
    return len(X) > 2 and bool((np.ptp(X, axis=0) < np.divide(size, 5)).all())
