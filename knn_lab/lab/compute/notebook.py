"""A Jupyter notebook that gets the lab's scores with nothing but pandas and scikit-learn.

The rows travel inside it. The user's text appears only as Python string literals in code cells.
"""

import base64
import gzip
import json
from typing import Any

from knn_core import Ints
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.preparation import MAX_CATEGORIES
from knn_lab.lab.compute.problem import counted
from knn_lab.lab.compute.study import Study
from knn_lab.scenes.model import SCALERS
from knn_lab.scoring.ipynb import notebook_file


def notebook(study: Study) -> bytes:
    parts = [
        ("markdown", _introduction(study)),
        ("code", _data(study)),
        ("markdown", "## The model\n\nEvery step learns from the training rows only."),
        ("code", _model(study)),
        ("markdown", f"## The held-out score\n\n{_tie_warning(study)}"),
        ("code", _score(study)),
        ("markdown", _about_folds(study)),
        ("code", _cross_validation(study)),
    ]
    return notebook_file(parts)


def _introduction(study: Study) -> str:
    split, plan = study.split, study.plan
    twins = ", with duplicate rows kept on one side" if plan.twins_together else ""
    return (
        "# k-nearest neighbors with scikit-learn\n\n"
        f"The next cell holds your data as KNN Lab read and split it: {len(split.train):,} "
        f"training rows and {len(split.held_out):,} held-out rows, drawn with seed {plan.seed}"
        f"{twins}. Whoever gets this notebook gets those rows too."
    )


def _data(study: Study) -> str:
    def part(rows: Ints) -> dict[str, Any]:
        y = study.problem.as_target(study.problem.y[rows]).tolist()
        return {"X": study.recipe.rows(rows).to_dict("list"), "y": y}

    split = study.split
    rows = {"train": part(split.train), "test": part(split.held_out), "fold": split.fold.tolist()}
    packed = base64.b64encode(gzip.compress(json.dumps(rows).encode(), 1, mtime=0)).decode()
    return f"""import base64
import gzip
import json

import pandas as pd

packed = "{packed}"
rows = json.loads(gzip.decompress(base64.b64decode(packed)))
X_train, y_train = pd.DataFrame(rows["train"]["X"]), pd.Series(rows["train"]["y"])
X_test, y_test = pd.DataFrame(rows["test"]["X"]), pd.Series(rows["test"]["y"])
print(X_train.head())"""


def _model(study: Study) -> str:
    recipe, rules, regression = study.recipe, study.rules, study.problem.regression
    model = "KNeighborsRegressor" if regression else "KNeighborsClassifier"
    scaler = [kind] if (kind := SCALERS[study.plan.scaler][1]) else []
    number_steps = ['SimpleImputer(strategy="median", keep_empty_features=True)']
    number_steps += [f"{name}()" for name in scaler]
    select_import = select_step = ""
    if study.plan.keep_best is not None:
        test = "f_regression" if regression else "f_classif"
        select_import = f"from sklearn.feature_selection import SelectKBest, {test}\n"
        select_step = f'    ("select", SelectKBest({test}, k={study.plan.keep_best})),\n'
    weights = "distance" if rules.weight_power else "uniform"
    # The brute-force search loses digits on large unscaled numbers.
    algorithm = "" if scaler else ', algorithm="kd_tree"'
    settings = f'n_neighbors={rules.k}, weights="{weights}", p={rules.p:g}{algorithm}'
    return f"""from sklearn.compose import ColumnTransformer
{select_import}from sklearn.impute import SimpleImputer
from sklearn.neighbors import {model}
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import {", ".join(sorted(["OneHotEncoder", *scaler]))}

numbers = {list(recipe.numbers)!r}
categories = {list(recipe.categories)!r}

for_numbers = make_pipeline({", ".join(number_steps)})
for_categories = OneHotEncoder(
    handle_unknown="infrequent_if_exist", max_categories={MAX_CATEGORIES}, sparse_output=False
)
model = Pipeline([
    ("prepare", ColumnTransformer([
        ("numbers", for_numbers, numbers),
        ("categories", for_categories, categories),
    ])),
{select_step}    ("knn", {model}({settings})),
])
predicted = model.fit(X_train, y_train).predict(X_test)"""


def _tie_warning(study: Study) -> str:
    # Equal votes tie exactly and alike in both. Weighted ones tie only up to rounding.
    unsure = int((study.tied if study.rules.weight_power else study.distance_tie).sum())
    if not unsure:
        return "No held-out prediction rests on a distance tie, so the score should be the lab's."
    return (
        f"Distance ties could change {counted(unsure, 'held-out prediction')}. Among equally far "
        "rows the lab takes the earliest, while scikit-learn's choice depends on its search "
        "algorithm, so this score can differ a little from the lab's."
    )


def _score(study: Study) -> str:
    if study.problem.regression:
        return f"""\
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error

score = root_mean_squared_error(y_test, predicted)
print(f"RMSE: {{score:.6g}} here, {scoring.errors(study).rmse:.6g} in the lab")
print(f"MAE: {{mean_absolute_error(y_test, predicted):.6g}}")
print(f"R²: {{r2_score(y_test, predicted):.4f}}")"""
    return f"""from sklearn.metrics import accuracy_score, confusion_matrix

score = accuracy_score(y_test, predicted)
print(f"Accuracy: {{score:.4f}} here, {scoring.class_scores(study).accuracy:.4f} in the lab")
print(confusion_matrix(y_test, predicted))"""


def _about_folds(study: Study) -> str:
    sampled = study.search.scored < len(study.split.train)
    return (
        "## Cross-validation\n\nThe lab compared settings on these folds of the training rows. "
        "Pass `model` and `folds` to `GridSearchCV` to try others. Distance ties can move this "
        f"score too{', and the lab scored only a sample of each fold' if sampled else ''}."
    )


def _cross_validation(study: Study) -> str:
    measure = "neg_root_mean_squared_error" if study.problem.regression else "accuracy"
    return f"""from sklearn.model_selection import PredefinedSplit, cross_val_score

folds = PredefinedSplit(rows["fold"])
validated = abs(cross_val_score(model, X_train, y_train, cv=folds, scoring="{measure}").mean())
print(f"{{validated:.6g}} here, {study.search.score(study.rules):.6g} in the lab")"""
