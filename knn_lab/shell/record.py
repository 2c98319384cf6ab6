"""A visitor's own work, kept in the browser's localStorage. docs/links.md gives the format.

The browser hands the record over once, as a visit starts. From then on the server reads its own
copy, and sends back each entry that changes, so that two tabs overwrite none of each other's.
Presenter mode has a blank record of its own, which is never stored.
"""

import json
import secrets
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from knn_lab.shell import address
from knn_lab.shell.components import component

VERSION = 1
MAX_CHARACTERS = 1_000_000
RESENT = 32  # the latest changes go with every run, because any one run may be cut short

_WRITER = """export default ({ data }) =>
  globalThis.knnRecord?.write(data);"""


@dataclass
class _Record:
    entries: dict[str, Any] = field(default_factory=dict)
    changes: dict[str | None, str] = field(default_factory=dict)  # a key, and its change's id
    received: bool = False

    def note(self, key: str | None) -> None:
        self.changes.pop(key, None)
        self.changes[key] = secrets.token_hex(4)


def get(key: str, default: Any = None) -> Any:
    """The entry, or `default` if it is missing or of another type. Anyone can edit its parts."""
    found = _record().entries.get(key, default)
    return deepcopy(found) if default is None or type(found) is type(default) else default


def entries() -> Mapping[str, Any]:
    """All of them, to read many at once. Change none."""
    return _record().entries


def put(key: str, value: Any) -> None:
    """Keep a JSON value; None removes the entry. In a fragment, call `send` afterwards."""
    record, value = _record(), json.loads(json.dumps(value))
    if record.entries.get(key) != value:
        record.entries[key] = value
        if value is None:
            del record.entries[key]
        record.note(key)


def send(place: str) -> None:
    """Bring the browser's record up to date. `place` tells two calls in one run apart."""
    component("knn_record", _WRITER, isolate_styles=False)(key=f"unseen-{place}", data=changes())


def changes() -> list[tuple[str, str | None, Any]]:
    """What `send` sends, for a component that passes it to `knnRecord.write` itself."""
    record = _own()
    return [
        (change, key, None if key is None else record.entries.get(key))
        for key, change in list(record.changes.items())[-RESENT:]
    ]


def erase() -> None:
    """Forget all of the visitor's work, in the browser and in this visit."""
    for name in st.session_state.keys() - {"visit"}:
        del st.session_state[name]
    _own().received = True
    _own().note(None)


def is_received() -> bool:
    return _own().received


def receive(text: object) -> None:
    """Take what the browser has stored. A record that cannot be read counts as an empty one."""
    record = _own()
    record.entries, record.received = read(text) | record.entries, True


def read(text: object) -> dict[str, Any]:
    if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
        return {}
    try:
        stored = json.loads(text)
    except ValueError, RecursionError:
        return {}
    match stored:
        case {"version": version, "entries": dict(entries)} if version == VERSION:
            return entries
    return {}


def _record() -> _Record:
    return address.kept("record", _Record())


def _own() -> _Record:
    found: _Record = st.session_state.setdefault("record", _Record())
    return found
