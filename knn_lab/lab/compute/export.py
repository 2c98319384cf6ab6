"""The held-out predictions as a CSV file that is safe to open in a spreadsheet."""

import numpy as np
import pandas as pd

from knn_lab.lab.compute.study import Study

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


def predictions(study: Study) -> pd.DataFrame:
    """The held-out rows in the table's order, numbered from 1, with all of their columns."""
    order = np.argsort(study.split.held_out)
    rows, problem = study.split.held_out[order], study.problem
    own: dict[str, object] = {
        "row": rows + 1,
        "predicted": pd.Series(problem.as_target(study.predicted[order])).infer_objects(),
        "rested on a tie": study.tied[order],
    }
    return beside(own, problem.data.table.iloc[rows])


def predictions_csv(study: Study) -> bytes:
    # Excel reads UTF-8 only after a byte-order mark.
    return str(defused(predictions(study)).to_csv(index=False)).encode("utf-8-sig")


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
