"""The playground: any data, every setting."""

from knn_lab.playground.screen import playground
from knn_lab.shell.menu import run


def show() -> None:
    playground()


if __name__ == "__main__":
    run()
