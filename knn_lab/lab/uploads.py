"""A visitor's own files: read in memory, held by their tab alone, and freed when they leave."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.typing import UploadedFile

from datasets.reading import read_file
from datasets.reading.layout import Opening
from datasets.reading.limits import MAX_MEGABYTES
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.tasks import Task
from knn_lab.scenes.memory import collect_all
from knn_lab.shell import insides

HELD_MEGABYTES = 100  # all visitors' files and tables together
READING_FACTOR = 8  # working memory while a file is read, as a multiple of its size

insides.keep_uploads_off_the_disk(MAX_MEGABYTES)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes  # kept, so that another sheet or header can be chosen
    checksum: str


@dataclass(frozen=True, eq=False)
class Upload:
    file: File
    data: Dataset
    opening: Opening
    sheets: tuple[str, ...]
    sheet: int | None  # a position in `sheets`, if there are several
    header: int | None  # as the visitor chose it


_held: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_held_lock = threading.Lock()


def uploader(
    label: str, key: str, receive: Callable[[str, bytes], None], *, labeled: bool = True
) -> None:
    """It is empty again once `receive` has been given a file's name and content."""
    counter = f"lab:files:{key}"
    widget = f"lab-file-{key}-{st.session_state.setdefault(counter, 0)}"

    def arrived() -> None:
        # A click while the file is being read calls this again, with a stand-in for the file.
        if isinstance(file := st.session_state.get(widget), UploadedFile):
            st.session_state[counter] += 1
            insides.end_session_once_gone()
            receive(file.name, file.getvalue())
            insides.forget_uploaded_files()

    st.file_uploader(
        label,
        key=widget,
        on_change=arrived,
        label_visibility="visible" if labeled else "collapsed",
        width=380,
        max_upload_size=MAX_MEGABYTES,
    )


def hold(name: str, content: bytes, replaces: Upload | None = None) -> File:
    """A ValueError if the server has no room for it."""
    file = File(name, content, hashlib.sha256(content).hexdigest()[:8])
    _admit(file, len(content), replaces)
    return file


def start_reading(
    file: File,
    sheet: int | None = None,
    header: int | None = None,
    replaces: Upload | None = None,
    fewest_columns: int = 2,
) -> Task[Upload]:
    def read(_: object) -> Upload:
        found = read_file(file.content, file.name, sheet, header, fewest_columns=fewest_columns)
        data = Dataset.of(found)
        _admit(data, int(data.table.memory_usage(deep=True).sum()), replaces)
        at = found.sheets.index(found.sheet or "") if len(found.sheets) > 1 else None
        return Upload(file, data, found.opening, found.sheets, at, header)

    packed = file.content.startswith(b"PK")  # a workbook holds about three times as much per byte
    return Task(
        read, len(file.content) / 2**20 * READING_FACTOR * (3 if packed else 1), patient=True
    )


def _admit(owner: object, size: int, replaces: Upload | None) -> None:
    """Count `size` bytes as held for as long as `owner` exists."""
    leaving = (replaces.file, replaces.data) if replaces else ()

    def fits() -> bool:
        others = sum(held for each, held in _held.items() if each not in leaving)
        # The last fifth is for small files, so that a few large ones cannot lock a class out.
        return others + size <= HELD_MEGABYTES * 2**20 * (0.8 if size > 2**20 else 1)

    with _held_lock:
        if not fits():
            collect_all()  # a replaced upload may linger in a reference cycle
        if not fits():
            raise ValueError(
                "The server is holding too many large files just now. "
                "Try fewer rows, or again in a few minutes."
            )
        _held[owner] = size
