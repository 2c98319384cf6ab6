"""The quiz: choose topics, answer, see the working, practice what was missed."""

from knn_lab.quiz.arriving import quiz
from knn_lab.shell.menu import run


def show() -> None:
    quiz()


if __name__ == "__main__":
    run()
