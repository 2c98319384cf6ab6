"""knn_core beside scikit-learn: `python -m benchmarks.core`."""

import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from benchmarks.timing import print_table, seconds
from knn_core import Floats, Ints, Rules, classify, explain, regress
from knn_lab.board.blobs.answers import sweep
from knn_lab.board.spec import k_slider
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene

QUERIES = 1000
COARSE: dict[str, Callable[[Floats], Floats]] = {
    "whole numbers": lambda X: np.round(3 * X),
    "yes or no": lambda X: (X > 0).astype(float),
}


def every_k() -> Sequence[str]:
    model = Scene(n=150, noise=10, seed=11).model
    lattice, ks = lattice_over(model.points.window), tuple(map(int, k_slider(150).stops))
    X, y, mesh = model.X, model.points.y, lattice.positions
    fast = seconds(lambda: sweep(model, lattice, ks))
    slow = seconds(lambda: [KNeighborsClassifier(k).fit(X, y).predict(mesh) for k in ks], 1)
    return f"{len(ks)}", f"{fast * 1000:.0f} ms", f"{slow * 1000:.0f} ms", f"{slow / fast:.0f}×"


def sized(rows: int, features: int, p: int, kind: str) -> Sequence[str]:
    rng, rules, repeats = (
        np.random.default_rng(rows + features),
        Rules(p=p),
        5 if rows > 10**4 else 31,
    )
    X, queries = rng.normal(size=(rows, features)), rng.normal(size=(QUERIES, features))
    if kind:
        X, queries = COARSE[kind](X), COARSE[kind](queries)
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
        f"{rows:,} × {features}" + (", Manhattan" if p == 1 else "") + (kind and f", {kind}"),
        *cells,
        f"{peak / 1e6:.0f} MB",
    )


def sizes() -> Iterator[Sequence[str]]:
    """Each in a process of its own, because big arrays leave the memory allocator quicker."""
    cases = [(rows, features, 2, "") for rows in (100, 3000, 100_000) for features in (2, 10, 100)]
    cases += [(100, 100, 1, ""), (3000, 10, 1, ""), (3000, 100, 1, "")]
    cases += [(*size, 2, kind) for kind in COARSE for size in ((3000, 30), (100_000, 4))]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case in cases:
            yield pool.submit(sized, *case).result()


def random_shapes(count: int = 150, seed: int = 8) -> Sequence[str]:
    """`classify` on sizes, settings and kinds of data that nothing was tuned to."""
    rng, ratios = np.random.default_rng(seed), dict[str, float]()
    while len(ratios) < count:
        rows, features, asked = (round(10**e) for e in rng.uniform((2, 0.3, 0), (5, 2, 3.5)))
        k, p, weighted = map(int, (rng.choice([1, 5, 15, 31]), *rng.integers((1, 0), (3, 2))))
        kind = str(rng.choice(["", "", *COARSE]))
        if rows * asked * features < 3e8:
            data = COARSE.get(kind, np.asarray)(rng.normal(size=(rows + asked, features)))
            X, queries, y = data[:rows], data[rows:], rng.integers(3, size=rows)
            name = f"{rows:,} × {features} {kind}, {asked:,} queries, k = {k}, p = {p}"
            ratios[name + ", weighted" * weighted] = _speed_up(X, y, queries, Rules(k, p, weighted))
    worst = min(ratios, key=ratios.__getitem__)
    return (
        f"{count}",
        f"{np.median([*ratios.values()]):.1f}×",
        f"{sum(ratio < 1 / 1.5 for ratio in ratios.values())}",
        f"{ratios[worst]:.2f}× ({worst})",
    )


def _speed_up(X: Floats, y: Ints, queries: Floats, rules: Rules) -> float:
    weights = "distance" if rules.weight_power else "uniform"
    theirs = KNeighborsClassifier(rules.k, p=rules.p, weights=weights)
    times = []
    for work in lambda: theirs.fit(X, y).predict(queries), lambda: classify(X, y, queries, rules):
        time.sleep(0.15)  # until the other's threads have stopped spinning
        times.append(seconds(work, 7))
    return times[0] / times[1]


def main() -> None:
    print_table(("Values of k", "One ranking", "A fit and predict each", "Speed-up"), [every_k()])
    print_table(("Rows × features", "`classify`", "`regress`", "`explain`", "Peak memory"), sizes())
    print_table(("Shapes", "Median", "Over 1.5× slower", "Worst"), [random_shapes()])


if __name__ == "__main__":
    main()
