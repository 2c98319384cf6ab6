"""The 20-minute course."""

from knn_lab.classroom.course.page import course
from knn_lab.shell.menu import run


def show() -> None:
    course()


if __name__ == "__main__":
    run()
