"""Predictions as CSV files that are safe to open in a spreadsheet."""

import numpy as np
import pandas as pd

from knn_lab.lab.compute.matching import matched
from knn_lab.lab.compute.predicting import Predictions, Progress, unreported
from knn_lab.lab.compute.problem import with_gaps
from knn_lab.lab.compute.study import MAX_COORDINATES, Study

# A cell that starts so is run as a formula. Where the list separator is a semicolon, a
# spreadsheet also starts a new cell after each semicolon.
_FORMULA = r"(^|;)(\s*\"*[=+\-@])"


def beside(own: dict[str, object], table: pd.DataFrame) -> pd.DataFrame:
    """The lab's `own` columns and then the user's, whose names are never changed or replaced."""
    names = {}
    for name, values in own.items():
        while name in table.columns:
            name += "*"
        names[name] = values
    return pd.concat([pd.DataFrame(names), table.reset_index(drop=True)], axis=1)


def predictions_csv(study: Study) -> bytes:
    """The test rows in the table's order, numbered from 1, with all of their columns."""
    problem, rows = study.problem, study.split.test
    numbers = rows + 1 - len(problem.data.table) * problem.has_test_file
    table = beside({"row": numbers} | _outcomes(study, study.on_test), problem.table.iloc[rows])
    return as_csv(table.iloc[np.argsort(rows)])


def predictions_for(
    study: Study, cases: pd.DataFrame, progress: Progress = unreported
) -> pd.DataFrame:
    """A table of new cases, each with its prediction."""
    problem = study.problem
    if len(cases) > (most := 2 * MAX_COORDINATES // study.recipe.width):
        raise ValueError(f"With this many columns, the lab predicts up to {most:,} rows at a time.")
    inputs = matched(cases, problem.data.table, problem.features, problem.target, "It")
    found = study.predict(with_gaps(inputs, problem.data, study.plan), progress)
    return beside({"row": np.arange(len(cases)) + 1} | _outcomes(study, found), cases)


def _outcomes(study: Study, found: Predictions) -> dict[str, object]:
    guesses = pd.Series(study.problem.as_target(study.decided(found))).infer_objects()
    outcomes: dict[str, object] = {"predicted": guesses, "rested on a tie": study.ties(found)}
    if study.two_classes:
        shares = found.shares[0, 0] if study.positive else 1 - found.shares[0, 0]
        name = study.problem.class_names[study.positive]
        outcomes[f"share of the vote for {name}"] = shares.astype(np.float64).round(4)
    return outcomes


def as_csv(table: pd.DataFrame) -> bytes:
    # Excel reads UTF-8 only after a byte-order mark.
    return str(defused(table).to_csv(index=False)).encode("utf-8-sig")


def defused(table: pd.DataFrame) -> pd.DataFrame:
    """With an apostrophe before each name or label that a spreadsheet would run."""
    texts = table.select_dtypes("str")
    table = table.copy(deep=False)
    for name in texts:
        table[name] = _as_text(texts[name])
    names: list[str] = []
    for name in _as_text(pd.Series(table.columns)):
        while name in names:
            name += "*"
        names.append(name)
    return table.set_axis(names, axis=1)


def _as_text(cells: pd.Series) -> pd.Series:
    safe = cells.str.replace(_FORMULA, r"\1'\2", regex=True)
    return cells.where(cells.isin(["+", "-"]), safe)  # a lone sign is a common label, and harmless
