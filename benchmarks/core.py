"""`classify` beside scikit-learn, on continuous data: `python -m benchmarks.core`."""

import time
from collections.abc import Sequence

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.timing import print_table, seconds
from knn_core import Rules, classify

QUERIES = 1000
SHAPES = [(100, 2), (100, 100), (3000, 2), (3000, 10), (3000, 100), (50_000, 20)]


def row(rows: int, features: int) -> Sequence[str]:
    rng = np.random.default_rng(rows + features)
    X, queries = rng.normal(size=(rows, features)), rng.normal(size=(QUERIES, features))
    y, repeats = rng.integers(3, size=rows), 3 if rows > 10_000 else 21

    def cell(p: int) -> str:
        ours = seconds(lambda: classify(X, y, queries, Rules(p=p)), repeats)
        time.sleep(0.15)  # until the libraries' threads have stopped spinning
        theirs = seconds(lambda: KNeighborsClassifier(p=p).fit(X, y).predict(queries), repeats)
        return f"{ours * 1000:.1f} ms, {ours / theirs:.1f}×"

    return f"{rows:,} × {features}", cell(2), cell(1)


def main() -> None:
    print_table(("Rows × features", "Euclidean", "Manhattan"), (row(*shape) for shape in SHAPES))


if __name__ == "__main__":
    main()
