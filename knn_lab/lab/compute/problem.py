"""What is to be predicted, from which rows and which columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from datasets.reading.spelling import quoted
from knn_core import Ints
from knn_lab.lab.compute import related
from knn_lab.lab.compute.columns import is_numeric, is_whole
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.leaks import coded, separates
from knn_lab.lab.compute.matching import matched
from knn_lab.lab.compute.plan import FEATURE_ROLES, SPLITTING_ROLES, Plan, Role
from knn_lab.lab.compute.roles import CHOSEN, Use, possible_roles, suggested_roles
from knn_lab.lab.compute.targets import MAX_TARGET_CLASSES, has_classes, suggested_target
from knn_lab.lab.compute.words import counted, listed


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    table: pd.DataFrame  # the data's rows, then those of a test file
    target: str
    uses: dict[str, Use]
    rows: Ints  # the rows of the table that can be used
    y: NDArray[Any]  # per table row: a number (or NaN), or a position in `classes` (or -1)
    classes: tuple[Any, ...]  # sorted; empty for regression
    split: str  # "random", "groups" or "time"
    units: NDArray[Any]  # per table row: its set of copies, its subject, or its time
    notes: tuple[str, ...]

    @property
    def regression(self) -> bool:
        return not self.classes

    @property
    def features(self) -> tuple[str, ...]:
        return self.named(*FEATURE_ROLES)

    @property
    def left_out(self) -> dict[str, str]:
        """Each column that is neither the target nor a feature, with its reason."""
        return {name: self.uses[name].reason for name in self.named(Role.OUT, *SPLITTING_ROLES)}

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(map(str, self.classes))

    @property
    def has_test_file(self) -> bool:
        return len(self.table) > len(self.data.table)

    def named(self, *roles: Role) -> tuple[str, ...]:
        return tuple(name for name, use in self.uses.items() if use.role in roles)

    def as_target(self, y: NDArray[Any]) -> NDArray[Any]:
        """Values of `y` as the table spells them."""
        return y if self.regression else np.array(self.classes, dtype=object)[y]

    def row_name(self, row: int) -> str:
        own = len(self.data.table)
        return str(row + 1) if row < own else f"{row - own + 1} of the test file"


def task_of(data: Dataset, plan: Plan) -> tuple[str, bool]:
    """The target, and whether it is an amount."""
    target = plan.target or suggested_target(data)[0]
    if plan.regression is None:
        return target, is_numeric(data.table[target]) and not has_classes(data, target)
    return target, plan.regression


def uses_of(data: Dataset, plan: Plan) -> dict[str, Use]:
    """Every column's role. Only one column decides the split, and the user's choice wins."""
    target, regression = task_of(data, plan)
    uses = dict(suggested_roles(data, target, regression))
    for name, role in plan.roles:
        before = uses[name]
        if Role.TARGET in (role, before.role) or role == before.role:
            continue
        if role not in possible_roles(data, name):
            continue
        if role in SPLITTING_ROLES:
            replaced = Use(Role.OUT, "no longer decides the split")
            uses |= {other: replaced for other in uses if uses[other].role in SPLITTING_ROLES}
        risky = role in FEATURE_ROLES and before.role not in FEATURE_ROLES
        chosen = "was left out by you" if role == Role.OUT else CHOSEN
        uses[name] = Use(
            role, f"was put back by you, though it {before.reason}" if risky else chosen
        )
    return uses


def problem_for(data: Dataset, plan: Plan, test_file: pd.DataFrame | None = None) -> Problem:
    target, regression = task_of(data, plan)
    _check(data.table[target], quoted(target), regression)
    uses, table = uses_of(data, plan), data.table
    features = [name for name, use in uses.items() if use.role in FEATURE_ROLES]
    if test_file is not None:
        extra = matched(test_file, table, [*features, target], target, "The test file")
        table = pd.concat([table, extra], ignore_index=True)
    table = with_gaps(table, data, plan)

    column = table[target]
    classes: tuple[Any, ...] = ()
    if regression:
        y = column.to_numpy(dtype=np.float64)
    else:
        y, labels = pd.factorize(column, sort=True)
        classes = tuple(map(int, labels) if is_whole(column) else labels.tolist())

    # Rows are compared by their measurements: a fresh ID does not make a copy a new case.
    suggested = suggested_roles(data, target, regression)
    measured = [name for name, use in suggested.items() if use.role in FEATURE_ROLES]
    deciding = next((name for name, use in uses.items() if use.role in SPLITTING_ROLES), None)
    lacking = {target: column.isna().to_numpy()}
    units: NDArray[Any]
    if deciding is None:
        split, units = "random", related.copies(table[measured or features or [target]], column)
    elif uses[deciding].role == Role.GROUP:
        split, units = "groups", related.subjects(table[deciding])
    else:
        split, units = "time", related.times(table[deciding])
        lacking[deciding] = np.isnan(units) & (np.arange(len(table)) < len(data.table))

    notes = [
        f"Skipped {counted(int(rows.sum()), 'row')} without a value for {quoted(name)}. "
        f"The first is row {rows.argmax() + 1:,} of the table."
        for name, rows in lacking.items()
        if rows.any()
    ]
    notes += _cautions(data, uses, features, target, regression)
    rows = np.flatnonzero(~np.any(list(lacking.values()), axis=0))
    return Problem(data, table, target, uses, rows, y, classes, split, units, tuple(notes))


def with_gaps(table: pd.DataFrame, data: Dataset, plan: Plan) -> pd.DataFrame:
    """With the stand-ins that the plan counts as missing taken out."""
    table = table.copy(deep=False)
    for name in plan.gaps:
        if name in data.stand_ins and name in table:
            table[name] = table[name].mask(table[name] == data.stand_ins[name])
    return table


def doubtful(data: Dataset, plan: Plan) -> dict[float, list[str]]:
    """Each value that may mean "missing", with the columns in use that hold it."""
    uses, found = uses_of(data, plan), dict[float, list[str]]()
    for name, value in data.stand_ins.items():
        if uses[name].role == Role.NUMBER or (uses[name].role == Role.TARGET and value):
            found.setdefault(value, []).append(name)
    return found


def doubt(value: float, names: list[str]) -> str:
    return f"In {listed(names)}, {value:g} lies apart from the other values and may mean missing."


def _cautions(
    data: Dataset, uses: dict[str, Use], features: list[str], target: str, regression: bool
) -> list[str]:
    notes, classes = [], coded(data.table[target])
    for name in [] if data.pixels else features:
        column, reason = data.table[name], uses[name].reason
        if "though it" in reason:
            notes.append(f"{quoted(name)} {reason}.")
        elif not regression and is_numeric(column) and separates(coded(column), classes):
            notes.append(
                f"{quoted(name)} separates the classes all by itself. "
                "If the target was worked out from it, leave it out."
            )
    return notes


def _check(column: pd.Series, name: str, regression: bool) -> None:
    distinct = column.nunique()
    if distinct < 2:
        raise ValueError(
            f"{name} has the same value in every row, so there is nothing to predict. "
            "Choose another target."
        )
    if regression and not is_numeric(column):
        raise ValueError(f"{name} holds text, which has no average. Choose classification.")
    if not regression and (distinct > MAX_TARGET_CLASSES or distinct == column.count()):
        raise ValueError(
            f"{name} has {distinct:,} different values in {column.count():,} rows. Classes must "
            f"repeat, and there can be {MAX_TARGET_CLASSES} at most. Choose "
            f"{'regression' if is_numeric(column) else 'another target'}."
        )
