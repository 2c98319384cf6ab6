"""knn_core beside scikit-learn: `python -m benchmarks.core`."""

import tracemalloc
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from benchmarks.timing import print_table, seconds
from knn_core import Rules, classify, explain, regress
from scenes.lattice import lattice_over
from scenes.scene import Scene
from ui.blobs.answers import sweep
from ui.board.spec import k_slider

QUERIES = 1000


def every_k() -> Sequence[str]:
    model = Scene(n=150, noise=10, seed=11).model
    lattice, ks = lattice_over(model.points.window), tuple(map(int, k_slider(150).stops))
    X, y, mesh = model.X, model.points.y, lattice.positions
    fast = seconds(lambda: sweep(model, lattice, ks))
    slow = seconds(lambda: [KNeighborsClassifier(k).fit(X, y).predict(mesh) for k in ks], 1)
    return f"{len(ks)}", f"{fast * 1000:.0f} ms", f"{slow * 1000:.0f} ms", f"{slow / fast:.0f}×"


def sized(rows: int, features: int, p: int) -> Sequence[str]:
    rng, rules, repeats = (
        np.random.default_rng(rows + features),
        Rules(p=p),
        5 if rows > 10**4 else 31,
    )
    X, queries = rng.normal(size=(rows, features)), rng.normal(size=(QUERIES, features))
    y, values = rng.integers(3, size=rows), rng.normal(size=rows)
    pairs = (
        (
            lambda: classify(X, y, queries, rules),
            lambda: KNeighborsClassifier(p=p).fit(X, y).predict(queries),
        ),
        (
            lambda: regress(X, values, queries, rules),
            lambda: KNeighborsRegressor(p=p).fit(X, values).predict(queries),
        ),
        (
            lambda: explain(X, y, queries[0], rules),
            lambda: KNeighborsClassifier(p=p).fit(X, y).predict(queries[:1]),
        ),
    )
    times = [(seconds(ours, repeats), seconds(theirs, repeats)) for ours, theirs in pairs]
    tracemalloc.start()
    classify(X, y, queries, rules)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    cells = (f"{ours * 1000:.1f} ms, {theirs / ours:.1f}×" for ours, theirs in times)
    return (
        f"{rows:,} × {features}" + (", Manhattan" if p == 1 else ""),
        *cells,
        f"{peak / 1e6:.0f} MB",
    )


def sizes() -> Iterator[Sequence[str]]:
    """Each in a process of its own, because big arrays leave the memory allocator quicker."""
    cases = [(rows, features, 2) for rows in (100, 3000, 100_000) for features in (2, 10, 100)]
    cases += [(100, 100, 1), (3000, 10, 1), (3000, 100, 1)]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case in cases:
            yield pool.submit(sized, *case).result()


def main() -> None:
    print_table(("Values of k", "One ranking", "A fit and predict each", "Speed-up"), [every_k()])
    print_table(("Rows × features", "`classify`", "`regress`", "`explain`", "Peak memory"), sizes())


if __name__ == "__main__":
    main()
