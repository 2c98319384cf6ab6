"""The lesson on regression."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("regression")


if __name__ == "__main__":
    run()
