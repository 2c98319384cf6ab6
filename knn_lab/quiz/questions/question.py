"""What a question is made of. All of its words are plain text."""

from collections.abc import Callable
from dataclasses import dataclass

from knn_lab.quiz.questions.tasks import Response, Task
from knn_lab.scenes.scene import Scene

Pair = tuple[float, float]


@dataclass(frozen=True)
class Stroke:
    """A line through `path`, with `text` at its first point."""

    path: tuple[Pair, ...]
    text: str = ""
    dashed: bool = False
    of_class: int | None = None  # whose color it wears


@dataclass(frozen=True)
class Picture:
    scene: Scene
    strokes: tuple[Stroke, ...] = ()
    test_point: bool = True
    grid: Pair | None = (1, 1)
    verdict: bool = False  # whether the neighbors, the vote and the regions show
    maps: tuple[tuple[str, int], ...] = ()  # (title, k): a panel of regions for each

    @property
    def alt(self) -> str:
        """For those who cannot see it."""
        points = self.scene.points
        if self.maps:
            return f"{len(self.maps)} maps of decision regions over the same {len(points)} points."
        names = points.names or ("",) * len(points)
        spots = [
            f"{name} {label} at ({x:g}, {y:g})".strip()
            for name, label, (x, y) in zip(names, points.labels, points.X, strict=True)
        ]
        if self.test_point:
            spots.append("the test point at ({:g}, {:g})".format(*self.scene.query))
        return f"A plot of {points.axes[1]} against {points.axes[0]}: {'; '.join(spots)}."


Table = tuple[tuple[str, ...], ...]  # the first row heads the columns


@dataclass(frozen=True)
class Working:
    text: str
    picture: Picture | None = None


@dataclass(frozen=True)
class Feedback:
    right: bool
    mistake: str  # empty if the answer is right, or was skipped
    working: Working


@dataclass(frozen=True)
class Question:
    prompt: str
    task: Task
    working: Working | Callable[[Response], Working]  # a function, where answers differ
    picture: Picture | None = None
    table: Table = ()

    @property
    def has_many_answers(self) -> bool:
        return callable(self.working)

    def grade(self, response: Response) -> Feedback:
        """No response is a skip. Raises `NoAttempt` for one that cannot be graded."""
        mistake = self.task.mistake(response) if response else ""
        working = (
            self.working(response or self.task.key) if callable(self.working) else self.working
        )
        return Feedback(bool(response) and not mistake, mistake, working)
