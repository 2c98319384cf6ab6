"""The iris search as a coding exercise. The starter and its solution come from the same tasks."""

from dataclasses import dataclass
from textwrap import dedent

from datasets.builtin import REAL
from knn_lab.lessons.choosing_k.compute.tuning import IRIS_GRID_KS, SPLIT
from knn_lab.scoring.ipynb import notebook_file


@dataclass(frozen=True)
class Task:
    title: str
    brief: str
    makes: tuple[str, ...]  # the names that the student fills in
    solution: str
    check: str  # runs once they are filled in


INTRODUCTION = f"""\
# Tune KNN on iris

Find a good k, weighting and metric without looking at the test set, then score your
choice once. Replace each `None`, and run the cell after it to check your work.

You need scikit-learn and pandas. {REAL["iris"].credit}"""

SETUP = """\
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_iris(return_X_y=True)"""

TASKS = (
    Task(
        "Set a test set aside",
        "Use `train_test_split` to put 30% of the rows in a test set, with the same mix of species "
        f"on both sides. Pass `random_state={SPLIT}` to get the lesson's split.",
        ("X_train", "X_test", "y_train", "y_test"),
        f"""
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=0.3, stratify=y, random_state={SPLIT}
        )""",
        """
        assert len(y_test) == 45, "The test set takes 30% of the 150 flowers."
        assert set(pd.Series(y_test).value_counts()) == {15}, "Pass stratify=y."
        """,
    ),
    Task(
        "Cross-validate one model",
        "Use `cross_val_score` to get the five fold scores of k = 5 on the training rows.",
        ("fold_scores",),
        "fold_scores = cross_val_score(KNeighborsClassifier(5), X_train, y_train, cv=5)",
        """
        assert len(fold_scores) == 5, "Keep one score per fold."
        print(f"Mean {fold_scores.mean():.3f}, standard error {pd.Series(fold_scores).sem():.3f}")
        """,
    ),
    Task(
        "Search",
        f"Fit a `GridSearchCV` with five folds on the training rows. Try every odd `n_neighbors` "
        f'to {IRIS_GRID_KS[-1]}, `weights` of `"uniform"` and `"distance"`, and `p` of 1 and 2.',
        ("search",),
        f"""
        grid = {{
            "n_neighbors": range(1, {IRIS_GRID_KS[-1] + 1}, 2),
            "weights": ["uniform", "distance"],
            "p": [1, 2],
        }}
        search = GridSearchCV(KNeighborsClassifier(), grid, cv=5).fit(X_train, y_train)""",
        f"""
        assert len(search.cv_results_["params"]) == {4 * len(IRIS_GRID_KS)}, "Try every setting."
        assert search.best_estimator_.n_samples_fit_ == len(y_train), "Fit on training rows only."
        print(search.best_params_)
        """,
    ),
    Task(
        "Read the whole table",
        "Turn `search.cv_results_` into a table of `mean_test_score`, with a row per k and a "
        "column per metric and weighting. How many settings share the top score?",
        ("table",),
        """
        table = pd.DataFrame(search.cv_results_).pivot(
            index="param_n_neighbors",
            columns=["param_p", "param_weights"],
            values="mean_test_score",
        )""",
        f"""
        assert table.shape == ({len(IRIS_GRID_KS)}, 4), "Make a row per k, and four columns."
        print(table.round(3))
        """,
    ),
    Task(
        "Score once",
        "Get the chosen model's accuracy on the test set. Whatever it is, that is the "
        "score to report.",
        ("test_score",),
        "test_score = search.score(X_test, y_test)",
        """
        assert test_score == (search.predict(X_test) == y_test).mean(), "Score the test set."
        print(f"Test {test_score:.3f}, cross-validated {search.best_score_:.3f}")
        """,
    ),
)

CLOSING = """\
## Think it over

- Why would the best test score among all the settings be too hopeful?
- Change `random_state` and run everything again. Does the same setting win?

Iris is measured to the millimeter, so flowers are often equally far apart. KNN Lab takes the
earliest such row, while scikit-learn's pick depends on its search algorithm. A few scores here
therefore differ a little from the lesson's heat map, which marks them with a †."""


def exercise(solved: bool) -> bytes:
    parts = [("markdown", INTRODUCTION), ("code", SETUP)]
    for number, task in enumerate(TASKS, 1):
        blank = " = ".join([*task.makes, "None  # your code here"])
        check = (
            f'if {task.makes[0]} is None:\n    print("Task {number} is still to do.")\nelse:\n'
            + "".join(f"    {line}\n" for line in dedent(task.check).strip().splitlines())
            + f'    print("Task {number} is done.")'
        )
        parts += [
            ("markdown", f"## {number}. {task.title}\n\n{task.brief}"),
            ("code", dedent(task.solution).strip() if solved else blank),
            ("code", check),
        ]
    return notebook_file([*parts, ("markdown", CLOSING)])
