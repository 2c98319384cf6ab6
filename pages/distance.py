"""The lesson on distance and weights."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("distance")


if __name__ == "__main__":
    run()
