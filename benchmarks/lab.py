"""The lab's search beside GridSearchCV: `python -m benchmarks.lab`."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

from benchmarks.timing import options, print_table
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import MAX_K, POWERS, WEIGHT_POWERS, Plan
from knn_lab.lab.compute.preparation import recipe_for
from knn_lab.lab.compute.problem import problem_for
from knn_lab.lab.compute.search import search
from knn_lab.lab.compute.splitting import split

FEATURES = 20
# The part of the grid on which GridSearchCV is timed: (values of k, weightings).
TIMED = {
    500: ([5, 15, 25, 35, 45], ["uniform", "distance"]),
    5_000: ([5, 15, 25, 35, 45], ["uniform", "distance"]),
    50_000: ([25], ["uniform"]),
}


def table_of(rows: int) -> pd.DataFrame:
    X, y = make_classification(rows, FEATURES, n_informative=8, n_classes=3, random_state=0)
    return pd.DataFrame(X.round(5)).add_prefix("x").assign(label=np.array(["a", "b", "c"])[y])


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare_searches(rows: int) -> Sequence[str]:
    """Both score every row of the same folds, through the same preparation."""
    plan = Plan("label")
    problem = problem_for(Dataset(table_of(rows)), plan)
    recipe, parts = recipe_for(problem, plan), split(problem, plan, rows)
    ours = once(lambda: search(recipe, parts, scored_per_fold=None))

    ks, weights = TIMED[rows]
    model = Pipeline([*recipe.pipeline().steps, ("knn", KNeighborsClassifier())])
    grid = {"knn__n_neighbors": ks, "knn__weights": weights, "knn__p": list(POWERS)}
    usual = GridSearchCV(model, grid, cv=parts.folds, refit=False)
    timed, whole = len(ks) * len(weights) * len(POWERS), MAX_K * len(WEIGHT_POWERS) * len(POWERS)
    theirs = once(lambda: usual.fit(recipe.rows(parts.train), problem.y[parts.train]))
    theirs *= whole / timed
    times = f"{ours:.2f} s", f"{theirs:,.0f} s"
    return f"{rows:,}", *times, f"{timed} of {whole}", f"{theirs / ours:.0f}×"


def main() -> None:
    sizes = [500] if options(__doc__).small else TIMED
    heads = "Rows", "The lab's search", "GridSearchCV", "Settings timed", "Ratio"
    print_table(heads, map(compare_searches, sizes))


if __name__ == "__main__":
    main()
