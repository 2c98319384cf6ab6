"""The lesson on scaling."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("scaling")


if __name__ == "__main__":
    run()
