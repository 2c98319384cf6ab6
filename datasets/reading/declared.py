"""Files that declare their own columns: Weka's ARFF and Orange's three-line header."""

import io
import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto

import arff

from datasets.reading.spelling import is_amount

type Row = tuple[int, list[str]]  # its number in the file, and its cells


class Declared(Flag):
    """What a file says about one of its columns."""

    NOTHING = 0
    TARGET = auto()
    CATEGORY = auto()
    IGNORED = auto()


_ARFF = re.compile(r"\s*(?:%[^\r\n]*+\s*+)*+@relation\b", re.I)
_ARFF_DATE = re.compile(r"""^(@attribute\s+(?:'[^']*'|"[^"]*"|\S+))\s+date\b.*""", re.I)
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time", "basket", ""}
_ORANGE_FLAGS = {
    **dict.fromkeys(("class", "c"), Declared.TARGET),
    **dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), Declared.IGNORED),
}


def is_arff(text: str) -> bool:
    return _ARFF.match(text) is not None


def read_arff(text: str) -> tuple[list[str], list[Declared], Iterator[Row]]:
    """The names, the declarations and the rows. As in Weka, the last column is the target."""
    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        for line in io.StringIO(text, newline=None):
            number += 1
            # The library knows neither tabs after a keyword nor the date type.
            yield _ARFF_DATE.sub(r"\1 string", line.replace("\t", " ").strip())

    def refusal() -> ValueError:
        return ValueError(f"Line {number:,} of this ARFF file does not fit its @attribute lines.")

    def rows() -> Iterator[Row]:
        try:
            for values in found["data"]:
                yield number, ["" if value is None else str(value) for value in values]
        except arff.ArffException, ValueError, IndexError:
            raise refusal() from None

    try:
        found = arff.load(lines(), return_type=arff.DENSE_GEN)
    except arff.ArffException, ValueError:
        raise refusal() from None
    if not found["attributes"]:
        raise refusal()
    names, kinds = zip(*found["attributes"], strict=True)
    declared = [Declared.CATEGORY if isinstance(kind, list) else Declared.NOTHING for kind in kinds]
    named = [at for at, name in enumerate(names) if name.lower() == "class"]
    declared[named[0] if named else -1] |= Declared.TARGET
    return list(names), declared, rows()


def orange_header(rows: Sequence[Sequence[str]]) -> tuple[list[Declared], int] | None:
    """The declarations and the number of header rows, if names are followed by types and flags."""
    if len(rows) < 4:
        return None
    _, types, third, *_ = rows
    # A category may be declared by listing its values.
    listed = [" " in kind for kind in types]
    if not all(kind in _ORANGE_TYPES or many for kind, many in zip(types, listed, strict=True)):
        return None
    flags = [[word for word in cell.split() if "=" not in word] for cell in third]
    flagged = all(word in _ORANGE_FLAGS for cell in flags for word in cell)
    # In a table of letters, a row of c and d is only data.
    sure = {"continuous", "discrete"} & {*types} or (flagged and ["class"] in flags)
    below = zip(types, rows[3], strict=False)
    if not sure and not any(kind == "c" and is_amount(cell) for kind, cell in below):
        return None
    declared = [
        Declared.CATEGORY if kind in ("d", "discrete") or many else Declared.NOTHING
        for kind, many in zip(types, listed, strict=True)
    ]
    for at, cell in enumerate(flags[: len(types)] if flagged else ()):
        for word in cell:
            declared[at] |= _ORANGE_FLAGS[word]
    return declared, 3 if flagged else 2
