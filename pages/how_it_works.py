"""The lesson on how KNN decides."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("how_it_works")


if __name__ == "__main__":
    run()
