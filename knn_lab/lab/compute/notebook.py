"""A Jupyter notebook that gets the lab's scores with nothing but pandas and scikit-learn.

The rows travel inside it. The user's text appears only as Python string literals in code cells.
"""

import base64
import gzip
import json
from typing import Any

import numpy as np

from knn_core import Ints
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.cutoff import SLACK
from knn_lab.lab.compute.preparation import MAX_CATEGORIES
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.summary import split_sizes
from knn_lab.lab.compute.words import counted
from knn_lab.scoring.ipynb import notebook_file
from knn_lab.scoring.sklearn_code import Code, call, knn, pipeline, preamble, scaler


def notebook(study: Study) -> bytes:
    parts = [
        ("markdown", _introduction(study)),
        ("code", _data(study)),
        ("markdown", "## The model\n\nEvery step learns from the training rows only."),
        ("code", _model(study)),
        ("markdown", _about_folds(study)),
        ("code", _validation(study)),
        ("markdown", f"## The test score\n\n{_tie_warning(study)}"),
        ("code", _score(study)),
    ]
    return notebook_file(parts)


def _introduction(study: Study) -> str:
    how = {
        "random": f"The rows were drawn with seed {study.plan.seed}.",
        "groups": "Each subject's rows are on one side of every split.",
        "time": "The training rows are in order of time.",
    }
    return (
        "# k-nearest neighbors with scikit-learn\n\n"
        f"The next cell holds your data as KNN Lab read and split it. {split_sizes(study)} "
        f"{how[study.problem.split]} Whoever gets this notebook gets those rows too."
    )


def _data(study: Study) -> str:
    def part(rows: Ints) -> dict[str, Any]:
        y = study.problem.as_target(study.problem.y[rows]).tolist()
        return {"X": study.recipe.rows(rows).to_dict("list"), "y": y}

    split = study.split
    rows: dict[str, Any] = {"train": part(split.train), "test": part(split.test)}
    if split.dealer:
        rows[study.problem.split] = split.units.tolist()
    else:
        fold = np.full(len(split.train), -1)
        for number, (_, asked) in enumerate(split.folds):
            fold[asked] = number
        rows["fold"] = fold.tolist()
    packed = base64.b64encode(gzip.compress(json.dumps(rows).encode(), 1, mtime=0)).decode()
    return f"""import base64
import gzip
import json

import numpy as np
import pandas as pd

packed = "{packed}"
rows = json.loads(gzip.decompress(base64.b64decode(packed)))
X_train, y_train = pd.DataFrame(rows["train"]["X"]), pd.Series(rows["train"]["y"])
X_test, y_test = pd.DataFrame(rows["test"]["X"]), pd.Series(rows["test"]["y"])
print(X_train.head())"""


def _model(study: Study) -> str:
    recipe, problem = study.recipe, study.problem
    fill = call("impute.SimpleImputer", 'strategy="median"', "keep_empty_features=True")
    numbers = pipeline(fill, *scaler(recipe.scaler))
    categories = call(
        "preprocessing.OneHotEncoder",
        'handle_unknown="infrequent_if_exist"',
        f"max_categories={MAX_CATEGORIES}",
        "sparse_output=False",
    )
    steps = [
        call(
            "compose.make_column_transformer",
            "(for_numbers, numbers)",
            "(for_categories, categories)",
        )
    ]
    if study.plan.keep_best is not None:
        test = "f_regression" if problem.regression else "f_classif"
        named = Code(test, frozenset({f"feature_selection.{test}"}))
        steps.append(call("feature_selection.SelectKBest", named, f"k={study.plan.keep_best}"))
    tree = recipe.scaler == "none" and not problem.data.pixels
    model = pipeline(*steps, knn(study.rules, regression=problem.regression, tree=tree))
    decision = "return model.predict(X)"
    if study.has_cutoff:
        positive, negative = (problem.classes[at] for at in (study.positive, 1 - study.positive))
        decision = (
            f"share = model.predict_proba(X)[:, model.classes_ == {positive!r}].sum(axis=1)\n"
            f"    enough = share > {study.plan.cutoff / 100} + {SLACK}  # beyond rounding\n"
            f"    return np.where(enough, {positive!r}, {negative!r})"
        )
    return f"""{preamble([numbers, categories, model])}

numbers = {list(recipe.numbers)!r}
categories = {list(recipe.categories)!r}

for_numbers = {numbers.expression}
for_categories = {categories.expression}
model = {model.expression}


def predict(model, X):
    {decision}"""


def _tie_warning(study: Study) -> str:
    # Equal votes tie exactly and alike in both. Weighted ones tie only up to rounding.
    exact = not (study.rules.weight_power or study.has_cutoff)
    unsure = int((study.on_test.distance_tie if exact else study.tied).sum())
    if not unsure:
        return "No test prediction rests on a distance tie, so the score should be the lab's."
    return (
        f"Distance ties could change {counted(unsure, 'test prediction')}. Among equally far "
        "rows the lab takes the earliest, while scikit-learn's choice depends on its search "
        "algorithm, so this score can differ a little from the lab's."
    )


def _score(study: Study) -> str:
    fit = "predicted = predict(model.fit(X_train, y_train), X_test)"
    if study.problem.regression:
        return f"""from sklearn.metrics import mean_absolute_error, r2_score

{fit}
score = root_mean_squared_error(y_test, predicted)
print(f"RMSE: {{score:.6g}} here, {scoring.regression_scores(study).rmse:.6g} in the lab")
print(f"MAE: {{mean_absolute_error(y_test, predicted):.6g}}")
print(f"R²: {{r2_score(y_test, predicted):.4f}}")"""
    return f"""from sklearn.metrics import confusion_matrix

{fit}
score = accuracy_score(y_test, predicted)
print(f"Accuracy: {{score:.4f}} here, {scoring.class_scores(study).accuracy:.4f} in the lab")
print(confusion_matrix(y_test, predicted))"""


def _about_folds(study: Study) -> str:
    sampled = sum(map(len, study.search.scored)) < sum(len(asked) for _, asked in study.split.folds)
    return (
        "## Validation\n\nThe lab compared settings on these parts of the training rows. "
        "Pass `model` and `cv=folds` to `GridSearchCV` to try others. Distance ties can move this "
        f"score{', and the lab scored only a sample of the rows' if sampled else ''}."
    )


def _validation(study: Study) -> str:
    dealer = study.split.dealer
    kind = type(dealer).__name__ if dealer else "PredefinedSplit"
    if dealer is None:
        folds = 'folds = PredefinedSplit(rows["fold"])'
    elif study.problem.split == "groups":
        folds = f"""dealer = {kind}({dealer.n_splits}, shuffle=True, random_state={study.plan.seed})
folds = [fold for fold in dealer.split(X_train, y_train, rows["groups"]) if len(fold[1])]"""
    else:
        folds = f"""time = np.array(rows["time"])  # rows with the same date stay together
folds = [
    (np.flatnonzero(np.isin(time, past)), np.flatnonzero(np.isin(time, future)))
    for past, future in {kind}({dealer.n_splits}).split(np.unique(time))
]"""
    measure = "root_mean_squared_error" if study.problem.regression else "accuracy_score"
    return f"""from sklearn.metrics import {measure}
from sklearn.model_selection import {kind}, cross_val_score

{folds}
validated = cross_val_score(
    model, X_train, y_train, cv=folds, scoring=lambda fitted, X, y: {measure}(y, predict(fitted, X))
).mean()
print(f"{{validated:.6g}} here, {study.validated_score:.6g} in the lab")"""
