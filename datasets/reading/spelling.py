"""How people write numbers and missing values. The patterns suit both `re` and Arrow."""

import re
import unicodedata

# Missing in any column. "None" and "-" are not here: they can be real labels.
MISSING = frozenset(
    {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Missing among numbers, in any letter case.
NO_NUMBER = frozenset(
    {word.lower() for word in MISSING}
    | {"-", "--", "–", "—", ".", "..", "none", "missing", "unknown", "n.a."}
)


def _number(point: str, thousands: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    return f"[+-]?(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:[eE][+-]?[0-9]+)?"


WITH_POINT = _number(".", ",")  # 1,234.5
WITH_COMMA = _number(",", ".")  # 1.234,5
CURRENCY = "[$€£¥₹]"
UNIT = f"(?:{CURRENCY}|%|[A-Za-zµμ°][A-Za-z/]{{0,7}})"

_SAME_MARK = str.maketrans("’‘“”–—", "''\"\"--")
_NUMBER = re.compile(f"{WITH_POINT}|{WITH_COMMA}")
_AMOUNT = re.compile(rf"[(−-]?{CURRENCY}?\s?(?:{_NUMBER.pattern})\s?{UNIT}?[)-]?")


def is_number(cell: str) -> bool:
    return len(cell) < 64 and _NUMBER.fullmatch(" ".join(cell.split())) is not None


def is_amount(cell: str) -> bool:
    """A number, perhaps with a unit or an accountant's minus."""
    return len(cell) < 64 and _AMOUNT.fullmatch(" ".join(cell.split())) is not None


def label_key(label: str) -> str:
    """The same for spellings that differ only in case, spacing or a final period."""
    plain = unicodedata.normalize("NFKC", " ".join(label.split()))
    return plain.translate(_SAME_MARK).casefold().rstrip(".")


def quoted(text: str) -> str:
    """A piece of the file, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
