"""The lesson on choosing k."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("choosing_k")


if __name__ == "__main__":
    run()
