"""The lesson on where KNN struggles."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("limits")


if __name__ == "__main__":
    run()
