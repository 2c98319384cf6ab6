"""A table ready for the lab, and a first guess at what to predict."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from knn_lab.lab.compute.columns import is_numeric, is_whole, why_not_a_feature, words_of
from knn_lab.lab.compute.leaks import restates

MAX_CLASSES = 100

# The likeliest first.
_TARGET_WORDS = (
    *("target", "class", "label", "species", "diagnosis", "outcome", "variety", "survived"),
    *("churn", "purchased", "exited", "quality", "result", "price", "mpg", "y"),
)
_CLASS_WORDS = {"class", "label", "category", "type", "digit"}


@dataclass(frozen=True, eq=False)
class Dataset:
    table: pd.DataFrame  # columns of numbers or of text, rows numbered from 0
    notes: tuple[str, ...] = ()
    target: str | None = None  # where the data's authors name one
    credit: str = ""

    @cached_property
    def unusable(self) -> dict[str, str]:
        """The columns that are no features whatever the target, each with its reason."""
        reasons = {name: why_not_a_feature(self.table, name) for name in self.table}
        return {name: reason for name, reason in reasons.items() if reason}

    @cached_property
    def suggested_target(self) -> str:
        if self.target:
            return self.target
        names: list[str] = list(self.table)
        usable = [name for name in names if name not in self.unusable] or names
        guess = _named_as_target(names, usable) or self._placed_as_target(usable)
        if is_numeric(self.table[guess]) and self._has_classes(guess):
            # Of a class code and the class's name, the name makes the better result.
            codes = self.table[guess]
            for name in usable:
                other = self.table[name]
                if not is_numeric(other) and all(
                    restates(*pair, regression=False) for pair in ((other, codes), (codes, other))
                ):
                    return name
        return guess

    def suggests_regression(self, target: str) -> bool:
        return is_numeric(self.table[target]) and not self._has_classes(target)

    def _has_classes(self, name: str) -> bool:
        column = self.table[name]
        distinct = column.nunique()
        if not is_numeric(column):
            return bool(distinct <= MAX_CLASSES)
        most = MAX_CLASSES if _CLASS_WORDS & set(words_of(name)) else 12
        return bool(distinct <= 2 or (is_whole(column) and distinct <= min(most, len(column) / 2)))

    def _placed_as_target(self, usable: list[str]) -> str:
        """The last column, unless the first is the only one that holds classes."""
        first, last = usable[0], usable[-1]
        with_classes = [name for name in usable if self._has_classes(name)]
        # With no header to go by, a lone text column outweighs a last one of many codes.
        texts = [name for name in usable if not is_numeric(self.table[name])]
        lone_text = texts == [first] == ["column 1"] and self.table[last].nunique() > 2
        return first if (with_classes == [first] or lone_text) and len(usable) > 2 else last


def _named_as_target(names: list[str], usable: list[str]) -> str | None:
    """A column called just "class" counts even with one value: that needs explaining."""
    for word in _TARGET_WORDS:
        for name in reversed(names):
            lone_axis = word == "y" and name != names[-1]  # as in x, y, color
            if words_of(name) == [word] and not lone_axis:
                return name
    last = set(words_of(usable[-1]))
    for word in _TARGET_WORDS[:6]:
        for name in reversed(usable):
            if word in words_of(name) and (name == usable[-1] or not last & set(_TARGET_WORDS)):
                return name
    return None


def compact(table: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers in the smallest type that holds them: an upload stays in memory a while."""
    small = {
        name: pd.to_numeric(column, downcast="integer") if column.dtype.kind == "i" else column
        for name, column in table.items()
    }
    return pd.DataFrame(small, copy=False)
