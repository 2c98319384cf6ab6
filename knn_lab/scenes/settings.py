"""Settings: each is declared once, and that reads links, writes links and checks the browser."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

MAX_LINK = 8000  # characters after the "?": what common proxies let through

Values = dict[str, Any]


def _plain(value: object) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    wanted: str  # completes "It must be ..."
    read: Callable[[str], Any]  # raises ValueError
    write: Callable[[Any], str] = _plain


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        value = kind(text)
        if not low <= value <= high:
            raise ValueError(text)
        return value

    return read


def whole(name: str, default: int | None, low: int, high: int) -> Setting:
    return Setting(name, default, f"a whole number from {low} to {high}", _within(int, low, high))


def number(name: str, default: float | None, low: float, high: float) -> Setting:
    wanted = f"a number from {low:g} " + ("up" if high == math.inf else f"to {high:g}")
    if low < -1e9:
        wanted = "a number of ordinary size"
    return Setting(name, default, wanted, _within(float, low, high), lambda v: _plain(float(v)))


def choice(name: str, default: str | None, options: Collection[str]) -> Setting:
    def read(text: str) -> str:
        if text.lower() not in options:
            raise ValueError(text)
        return text.lower()

    return Setting(name, default, "one of " + ", ".join(options), read)


def flag(name: str, default: bool = False) -> Setting:
    return Setting(name, default, "0 or 1", lambda t: bool(_within(int, 0, 1)(t)), "{:d}".format)


def words(name: str) -> Setting:
    """A tuple of short words, written with dots between them. Commas are read too."""

    def read(text: str) -> tuple[str, ...]:
        if not re.fullmatch(r"[a-z0-9_.,-]{0,400}", text):
            raise ValueError(text)
        return tuple(dict.fromkeys(re.findall(r"[^.,]+", text)))

    return Setting(name, (), "a list of words such as k.table", read, ".".join)


def read_link(params: Mapping[str, str], table: Iterable[Setting]) -> tuple[Values, list[str]]:
    """Every setting's value, and notices about those that fell back to their defaults.

    A notice never repeats the link's own text. Names that are not in the table are ignored.
    """
    notices = []
    if sum(len(name) + len(text) + 2 for name, text in params.items()) > MAX_LINK:
        params, notices = (
            {},
            [f"This link is over {MAX_LINK:,} characters long, so it was ignored."],
        )
    values, bad = {}, []
    for setting in table:
        values[setting.name] = setting.default
        if setting.name in params:
            try:
                values[setting.name] = setting.read(params[setting.name])
            except ValueError:
                bad.append(setting)
    if len(bad) > 2:
        names = ", ".join(f"“{setting.name}”" for setting in bad)
        return values, [f"The link's {names} could not be used, so they have their defaults."]
    return values, notices + [
        f"The link's “{setting.name}” must be {setting.wanted}, so the default is used."
        for setting in bad
    ]


def write_link(values: Mapping[str, Any], table: Iterable[Setting]) -> dict[str, str]:
    """The settings that differ from their defaults."""
    return {s.name: s.write(values[s.name]) for s in table if values[s.name] != s.default}
