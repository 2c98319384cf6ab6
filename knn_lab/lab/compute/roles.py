"""The role that each column gets unless the user says otherwise, and the reason."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from datasets.reading.declared import Declared
from knn_lab.lab.compute import columns, leaks, related
from knn_lab.lab.compute.columns import as_words, is_numeric, is_whole
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import FEATURE_ROLES, FOLDS, Role
from knn_lab.lab.compute.targets import suggested_target

CHOSEN = "was chosen by you"
_TIME_WORDS = {"t", "time", "hour", "day", "week", "month", "quarter", "year", "period"}


@dataclass(frozen=True)
class Use:
    role: Role
    reason: str  # as it follows the column's name


def suggested_roles(data: Dataset, target: str, regression: bool) -> dict[str, Use]:
    regression = regression and is_numeric(data.table[target])
    if (target, regression) not in data.memo:
        data.memo[target, regression] = _suggest(data, target, regression)
    found: dict[str, Use] = data.memo[target, regression]
    return found


def possible_roles(data: Dataset, name: str) -> list[Role]:
    if ("possible", name) not in data.memo:
        data.memo["possible", name] = _possible(data, name)
    found: list[Role] = data.memo["possible", name]
    return found


def _possible(data: Dataset, name: str) -> list[Role]:
    column = data.table[name]
    impossible = set()
    if not is_numeric(column):
        impossible |= (
            {Role.NUMBER} if data.unusable.get(name) == columns.DATES else {Role.NUMBER, Role.TIME}
        )
    if not FOLDS <= len(np.unique(related.subjects(column))) < len(column):
        impossible.add(Role.GROUP)
    if is_numeric(column) and not is_whole(column):
        impossible.add(Role.GROUP)
    if column.nunique() < FOLDS:
        impossible.add(Role.TIME)
    return [role for role in Role if role not in impossible]


def _suggest(data: Dataset, target: str, regression: bool) -> dict[str, Use]:
    table, y, pixels = data.table, data.table[target], set(data.pixels)
    uses = {
        name: Use(Role.NUMBER, "is a pixel") if name in pixels else _by_itself(data, name)
        for name in table
    }
    guess, reason = suggested_target(data)
    uses[target] = Use(Role.TARGET, reason if target == guess else CHOSEN)
    others = [name for name in table if name != target and name not in pixels]

    def with_role(*roles: Role) -> list[str]:
        return [name for name in others if uses[name].role in roles]

    if not regression:
        by_class = list(y.groupby(y).indices.values())
        for name in with_role(Role.NUMBER):
            values = table[name].to_numpy(np.float64)
            countable = not (values % 1).any() and "age" not in as_words(name).split()
            if countable and columns.counts([values[rows] for rows in by_class]):
                uses[name] = Use(Role.OUT, "only numbers the rows of each class")

    numbers = table[with_role(Role.NUMBER)[:50]]
    fewest = FOLDS if regression else max(FOLDS, 2 * y.nunique())
    # Among thousands of measurements, a subject's number is found at either end.
    inner = set(with_role(Role.NUMBER)[50:-50])
    likely = (name for name in others if name not in inner)
    if who := next((n for n in likely if _tells_subjects(data, n, numbers, fewest)), None):
        uses[who] = Use(Role.GROUP, "tells which rows come from the same subject")
    elif when := next((n for n in others if _tells_time(data, n, y, regression)), None):
        uses[when] = Use(Role.TIME, "puts the rows in order of time")

    answers = leaks.coded(y)
    for name in with_role(*FEATURE_ROLES):
        if leak := leaks.how_it_leaks(table[name], answers, regression):
            uses[name] = Use(Role.OUT, leak)
    if regression:
        for name, how in leaks.parts_of(y, table[with_role(Role.NUMBER)]).items():
            uses[name] = Use(
                Role.OUT, f"gives away the target, since it is part of a {how} that equals it"
            )

    if not pixels and not with_role(*FEATURE_ROLES):
        varied = [name for name in others if data.unusable.get(name) != columns.ONE_VALUE]
        giveaways = [name for name in varied if name not in data.unusable]
        for name in giveaways or [name for name in varied if is_numeric(table[name])][-1:]:
            role = Role.NUMBER if is_numeric(table[name]) else Role.CATEGORY
            uses[name] = Use(
                role, f"stays because no other feature is left, though it {uses[name].reason}"
            )
    return uses


def _by_itself(data: Dataset, name: str) -> Use:
    if name in data.unusable:
        return Use(Role.OUT, data.unusable[name])
    if not is_numeric(data.table[name]):
        return Use(Role.CATEGORY, "holds labels")
    if columns.is_postal(name):
        return Use(Role.CATEGORY, "holds postal codes, which are not amounts")
    if data.says(name, Declared.CATEGORY):
        return Use(Role.CATEGORY, "is declared a category in the file")
    return Use(Role.NUMBER, "holds numbers")


def _tells_subjects(data: Dataset, name: str, numbers: pd.DataFrame, fewest: int) -> bool:
    column, reason = data.table[name], data.unusable.get(name)
    if reason in (columns.DATES, columns.COUNTER) or columns.is_postal(name):
        return False
    if is_numeric(column) and not is_whole(column):
        return False
    codes = related.subjects(column)
    sizes = np.unique(codes, return_counts=True)[1]
    if not fewest <= len(sizes) <= 0.9 * len(codes):
        return False
    numbered_names = 2 * len(sizes) <= column.nunique()
    if (
        reason == columns.ID
        or numbered_names
        or (columns.names_subjects(name) and (len(sizes) >= 10 or is_numeric(column)))
    ):
        return True
    # Under any other name, subjects show as many small sets of rows that are very much alike.
    in_runs = np.count_nonzero(np.diff(codes)) < len(sizes)
    even = np.median(sizes) >= 2 and sizes.max() <= 3 * np.median(sizes)
    if len(sizes) < 12 or not even or (is_numeric(column) and not in_runs):
        return False
    order = np.argsort(codes, kind="stable")
    varying = numbers.loc[:, numbers.groupby(codes).nunique().max() > 1]
    return varying.shape[1] > 1 and related.likeness(codes[order], varying.iloc[order]) > 0.6


def _tells_time(data: Dataset, name: str, target: pd.Series, regression: bool) -> bool:
    """Dates count if the file is in their order, or if the target drifts with them."""
    reason, words = data.unusable.get(name), as_words(name)
    # A year is a car's or a house's feature, but with a month beside it, it is part of a date.
    calendar = (
        words == "year"
        and is_numeric(data.table[name])
        and any(as_words(other) in ("month", "quarter", "week") for other in data.table)
    )
    if not (
        reason == columns.DATES or calendar or (reason == columns.COUNTER and words in _TIME_WORDS)
    ):
        return False
    when = related.times(data.table[name])
    known = ~np.isnan(when) & target.notna().to_numpy()
    when, target = when[known], target[known]
    if len(when) < 0.9 * len(known) or len(np.unique(when)) < 2 * FOLDS:
        return False
    steps, order = np.diff(when), np.argsort(when, kind="stable")
    in_order = min((steps < 0).mean(), (steps > 0).mean()) < 0.05
    if calendar and not in_order:
        return False
    if regression:
        ranks = target.rank().to_numpy()[order]
        return bool(in_order or np.mean(np.diff(ranks) ** 2) < 1.4 * ranks.var())
    labels = pd.factorize(target)[0][order]
    changes = np.count_nonzero(np.diff(labels))
    by_chance = len(labels) * (1 - ((np.bincount(labels) / len(labels)) ** 2).sum())
    # Classes that were collected one after another are no series: the last would never be learned.
    one_by_one = changes <= max(2 * labels.max(), by_chance / 1000)
    return bool(not one_by_one and (in_order or changes < 0.7 * by_chance))
