"""A visitor's own files: read in memory, held by their tab alone, and freed when they leave."""

import hashlib
from collections.abc import Callable
from compression import zstd
from dataclasses import dataclass

import streamlit as st
from streamlit.typing import UploadedFile

from datasets.reading import read_file
from datasets.reading.layout import Opening
from datasets.reading.limits import MAX_MEGABYTES
from knn_lab.lab import allowance
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.study import kept_bytes
from knn_lab.lab.tasks import Task
from knn_lab.shell import insides

READING_FACTOR = 8  # working memory while a file is read, as a multiple of its size

insides.keep_uploads_off_the_disk(MAX_MEGABYTES)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    packed: bytes  # kept, so that another sheet or header can be chosen
    size: int
    is_workbook: bool
    checksum: str


@dataclass(frozen=True, eq=False)
class Upload:
    file: File
    data: Dataset
    opening: Opening
    sheets: tuple[str, ...]
    sheet: int | None  # a position in `sheets`, if there are several
    header: int | None  # as the visitor chose it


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
        max_upload_size=(largest := allowance.largest_file()),
    )
    if largest < MAX_MEGABYTES:
        st.caption(f"The server is holding many files, so for now it takes up to {largest} MB.")


def hold(name: str, content: bytes, replaces: Upload | None = None) -> File:
    """A ValueError if the server has no room for it, and for a table of the same size."""
    checksum = hashlib.sha256(content).hexdigest()[:8]
    file = File(name, zstd.compress(content, 1), len(content), content.startswith(b"PK"), checksum)
    allowance.admit({file: len(file.packed) + file.size}, _parts(replaces))
    return file


def start_reading(
    file: File,
    sheet: int | None = None,
    header: int | None = None,
    replaces: Upload | None = None,
    fewest_columns: int = 2,
) -> Task[Upload]:
    def read(_: object) -> Upload:
        content = zstd.decompress(file.packed)
        found = read_file(content, file.name, sheet, header, fewest_columns=fewest_columns)
        data = Dataset.of(found)
        size = data.table.memory_usage(deep=True).sum() + kept_bytes(data)
        allowance.admit({file: len(file.packed), data: int(size)}, _parts(replaces))
        at = found.sheets.index(found.sheet or "") if len(found.sheets) > 1 else None
        return Upload(file, data, found.opening, found.sheets, at, header)

    as_text = file.size * (3 if file.is_workbook else 1)  # a workbook holds more per byte
    return Task(read, as_text / 2**20 * READING_FACTOR, patient=True)


def _parts(upload: Upload | None) -> tuple[object, ...]:
    return (upload.file, upload.data) if upload else ()
