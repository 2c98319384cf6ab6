"""The lesson on ties."""

from knn_lab.lessons.lesson import lesson
from knn_lab.shell.menu import run


def show() -> None:
    lesson("ties")


if __name__ == "__main__":
    run()
