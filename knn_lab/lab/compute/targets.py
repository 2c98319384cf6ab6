"""A first guess at what to predict."""

import pandas as pd

from datasets.reading.declared import Declared
from knn_lab.lab.compute.columns import as_words, is_numeric, is_whole
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.leaks import coded, is_cut, names_the_class
from knn_lab.lab.compute.related import likeness

MAX_TARGET_CLASSES = 100

# The likeliest first. The first few also count as part of a longer name.
_TARGET_NAMES = (
    *("target", "survived", "class", "label", "species", "diagnosis", "outcome", "variety"),
    *("churn", "churned", "attrition", "purchased", "exited", "quality", "result", "price", "mpg"),
    "personal loan",
)
# These are features as often as targets, so a last column of classes outranks them.
_WEAK_NAMES = ("default", "defaulted", "fraud", "spam", "approved", "admit", "status", "direction")
# A last column with such a word is what the table is about, whatever comes first.
_AMOUNT_WORDS = {
    "sales",
    "close",
    "salary",
    "total",
    "profit",
    "revenue",
    "cost",
    "charges",
    "score",
}
_CLASS_WORDS = {"class", "label", "category", "type", "digit"}


def suggested_target(data: Dataset) -> tuple[str, str]:
    """The column, and the reason as it follows the column's name."""
    if "target" not in data.memo:
        data.memo["target"] = _suggest(data)
    found: tuple[str, str] = data.memo["target"]
    return found


def has_classes(data: Dataset, name: str) -> bool:
    column = data.table[name]
    distinct = column.nunique()
    if not is_numeric(column) or data.says(name, Declared.CATEGORY):
        return bool(distinct <= MAX_TARGET_CLASSES)
    most = MAX_TARGET_CLASSES if _CLASS_WORDS & set(as_words(name).split()) or data.pixels else 12
    return bool(distinct <= 2 or (is_whole(column) and distinct <= min(most, len(column) / 2)))


def _suggest(data: Dataset) -> tuple[str, str]:
    if data.target:
        return data.target, "is the usual target for this data set"
    table, passed_over = data.table, {*data.unusable, *data.pixels}
    usable = [name for name in table if name not in passed_over] or list(table)
    if guess := _by_name(data, usable):
        reason = "is named like a target"
    elif _first_is_target(data, usable):
        guess, reason = usable[0], "comes first and holds classes"
    else:
        guess, reason = usable[-1], "is the last usable column"
    if not is_numeric(table[guess]):
        return guess, reason
    codes, last = coded(table[guess]), table[usable[-1]]
    amount = not _CLASS_WORDS & set(as_words(guess).split())
    if amount and last.nunique() == 2 < table[guess].nunique() and is_cut(codes, coded(last)):
        # Such a column is added in order to be predicted, as "good" is to a wine's quality.
        return usable[-1], "comes last and cuts another column into two classes"
    if has_classes(data, guess):
        # Of a class code and the class's name, the name makes the better result.
        for name in usable:
            if is_numeric(table[name]) or len(table) < 8:
                continue
            other = coded(table[name])
            if names_the_class(other, codes) and names_the_class(codes, other):
                return name, "names the classes"
    return guess, reason


def _by_name(data: Dataset, usable: list[str]) -> str | None:
    """A column called just "class" counts even with one value: that needs explaining."""
    names = {as_words(name): str(name) for name in data.table}
    last = as_words(usable[-1])
    if "target" not in names and (last in _TARGET_NAMES or (last == "y" and "x" not in names)):
        return usable[-1]
    if exact := [names[word] for word in _TARGET_NAMES if word in names]:
        return exact[0]
    if set(last.split()) & set(_TARGET_NAMES):
        return usable[-1]
    for word in _TARGET_NAMES[:8]:
        if partly := [name for name in usable if word in as_words(name).split()]:
            return partly[-1]
    weak = [names[word] for word in _WEAK_NAMES if names.get(word) in usable]
    weak = [name for name in weak if data.table[name].nunique() == 2]
    if last == "volume" and names.get("close") in usable:  # a table of share prices
        return names["close"]
    return weak[0] if weak and not has_classes(data, usable[-1]) else None


def _first_is_target(data: Dataset, usable: list[str]) -> bool:
    """Some files put the class first, and end in just one more measurement."""
    table, first, last = data.table, usable[0], usable[-1]
    if len(usable) < 3 or as_words(first) in ("sex", "gender") or not has_classes(data, first):
        return False
    if has_classes(data, last) or _AMOUNT_WORDS & set(as_words(last).split()):
        return False
    needed = 0.6  # how well the rest must predict it
    if first != "column 1":
        if any(has_classes(data, name) for name in usable[1:]):
            return False
        if not is_whole(table[last]):
            needed = 0.2
    rows = (
        table.sample(frac=1, random_state=0)
        if len(table) < 2000
        else table.sample(2000, random_state=0)
    )
    numbers = rows[usable[1:]].select_dtypes("number")
    return likeness(pd.factorize(rows[first])[0], numbers) > needed
