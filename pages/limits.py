"""The lesson on where KNN struggles."""

from knn_lab.lessons.lesson import lesson
from knn_lab.lessons.limits.steps import STEPS
from knn_lab.shell.menu import run


def show() -> None:
    lesson("limits", STEPS)


if __name__ == "__main__":
    run()
