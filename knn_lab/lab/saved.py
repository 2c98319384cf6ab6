"""What the browser's record keeps for each table: its choices, and the looks at its test set."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from knn_lab.lab.compute import looks
from knn_lab.lab.settings import OWN, SETTINGS, defaults
from knn_lab.scenes.settings import Values, read_link, write_link
from knn_lab.shell import record


def table_key(values: Mapping[str, Any]) -> str:
    return f"{values['file']}:{values['sheet'] or 0}" if values["data"] == OWN else values["data"]


def keep_choices(values: Mapping[str, Any]) -> None:
    link = write_link({**values, **defaults("data", "file", "sheet", "step")}, SETTINGS)
    record.put(f"lab-choices:{table_key(values)}", urlencode(link) or None)


def choices_for(data: str, file: str = "", sheet: int | None = None) -> Values:
    """Every setting's value, as the visitor left it for this table."""
    table = {"data": data, "file": file, "sheet": sheet}
    link = record.get(f"lab-choices:{table_key(table)}", "")
    return read_link(dict(parse_qsl(link)), SETTINGS)[0] | table


def looks_at(test_set: str) -> list[looks.Look]:
    """Empty while the test set is sealed."""
    return looks.from_stored(record.get(f"lab-looks:{test_set}"))


def keep_looks(test_set: str, taken: list[looks.Look]) -> None:
    record.put(f"lab-looks:{test_set}", looks.to_stored(taken))
