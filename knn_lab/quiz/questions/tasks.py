"""The ways to answer a question, and how each is graded."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, Self

from numpy.random import RandomState

Response = tuple[float, ...]  # empty: skipped

_NUMBER = r"[+-]?(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})"
_ENTRY = re.compile(rf"({_NUMBER})(?:\s*/\s*({_NUMBER}))?\s*(%?)", re.ASCII)


class NoAttempt(ValueError):
    """An entry that cannot be graded. The message says what to do, and it costs nothing."""


class TooClose(NoAttempt):
    """A spot that rests on a tie. Saying so is a hint, so graded work counts it as wrong."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(f"{fault} {advice}")
        self.fault = fault


def rounded(value: float, places: int) -> float:
    """As people round: a half goes up, where Python's `round` goes to the even digit."""
    return math.floor(value * 10.0**places + 0.5 + 1e-9) / 10.0**places


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    mistakes: tuple[str, ...]  # what each option shows; empty for the right one

    @classmethod
    def shuffled(cls, rng: RandomState, options: Sequence[tuple[str, str]]) -> Self:
        """From (option, mistake) pairs."""
        texts, mistakes = zip(*(options[i] for i in rng.permutation(len(options))), strict=True)
        return cls(texts, mistakes)

    @property
    def key(self) -> Response:
        return (self.mistakes.index(""),)

    def mistake(self, response: Response) -> str:
        if len(response) != 1 or response[0] not in range(len(self.options)):
            raise NoAttempt("Choose an answer first.")
        return self.mistakes[int(response[0])]

    def say(self, response: Response) -> str:
        return self.options[int(response[0])]


@dataclass(frozen=True)
class Number:
    """Right if off by less than one in the last place asked for. A whole number must be exact."""

    value: float
    slips: tuple[tuple[float, str], ...]  # the value that a known mistake leads to, and its name
    otherwise: str  # for any other wrong value
    form: Literal["decimal", "percent", "whole"] = "decimal"

    @property
    def key(self) -> Response:
        return (rounded(self.value, 2 if self.form == "decimal" else 0),)

    @property
    def tolerance(self) -> float:
        return {"decimal": 0.01, "percent": 1.0, "whole": 1e-6}[self.form] * (1 - 1e-6)

    @property
    def wanted(self) -> str:
        words = {"decimal": "to two decimals", "percent": "in whole percent"}
        return f"Your answer, {words.get(self.form, 'a whole number')}"

    @property
    def telling(self) -> bool:
        """Whether no entry could be taken for two of the right answer and the slips."""
        values = sorted([self.value, *(value for value, _ in self.slips)])
        return all(b - a > 2 * self.tolerance for a, b in pairwise(values))

    def read(self, text: str) -> Response:
        """No answer reaches 1,000, so a comma is a decimal comma. 3/5, 0.6 and 60% are alike."""
        found = _ENTRY.fullmatch(text.strip().replace("−", "-"))
        top, bottom = (
            float(part.replace(",", ".")) for part in (found.groups("1")[:2] if found else "00")
        )
        if not found or not bottom or (found[3] and self.form != "percent"):
            example = {"decimal": "1.75", "percent": "45", "whole": "12"}[self.form]
            raise NoAttempt(f"That does not read as a number. Type one such as {example}.")
        value = top / bottom
        if self.form == "percent" and not found[3] and (found[2] or 0 < value <= 1):
            value *= 100
        return (round(value, 6),)

    def mistake(self, response: Response) -> str:
        if len(response) != 1:
            raise NoAttempt("Type one number.")
        for value, name in ((self.value, ""), *self.slips):
            if abs(response[0] - value) < self.tolerance:
                return name
        if self.form == "decimal" and response[0] in (round(self.value, 1), rounded(self.value, 1)):
            return "That is rounded too far: keep two decimals."
        return self.otherwise

    def say(self, response: Response) -> str:
        return f"{response[0]:.10g}" + "%" * (self.form == "percent")


@dataclass(frozen=True)
class OnBoard:
    """An answer given by hand, of which several may be right.

    The response to "pick" is rows; to "move", x and y; to "add", x, y and a class; to "k", k;
    to "shade", the numbers of the grid's squares.
    """

    gesture: Literal["pick", "move", "add", "k", "shade"]
    key: Response  # one right answer
    mistake: Callable[[Response], str]
    say: Callable[[Response], str]
    stops: tuple[int, ...] = ()  # of k


Task = Choice | Number | OnBoard
