"""A visitor's own file: read in memory, held by their tab alone, and freed when they leave."""

import asyncio
import gc
import threading
from dataclasses import dataclass
from typing import cast
from weakref import WeakKeyDictionary

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from datasets.reading import read_file
from datasets.reading.limits import MAX_MEGABYTES
from knn_lab.lab.compute.dataset import Dataset, compact
from knn_lab.lab.jobs import Job
from knn_lab.lab.work import Work

HELD_MEGABYTES = 150  # all visitors' tables together, and the files waiting to be read
LARGE_BYTES = 3 * 2**20

# Streamlit's web server would spool anything over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_MEGABYTES * 2**20


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    work: Work
    sheets: tuple[str, ...]
    sheet: str | None
    workbook: bytes  # kept only if there is another sheet to choose


class _Ticket:
    """Stands for a file that is waiting to be read."""


_held: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_held_lock = threading.Lock()


def start_reading(
    data: bytes, name: str, sheet: str | None, replaces: Upload | None
) -> Job[Upload]:
    def read(_: object) -> Upload:
        with _held_lock:
            del _held[ticket]
        reading = read_file(data, name, sheet)
        table = compact(reading.table)
        work = Work(Dataset(table, reading.notes))
        kept = data if len(reading.sheets) > 1 else b""
        upload = Upload(name, work, reading.sheets, reading.sheet, kept)
        _admit(upload, int(table.memory_usage(deep=True).sum()) + len(kept), replaces)
        return upload

    _close_when_gone()
    ticket = _Ticket()
    _admit(ticket, len(data), replaces)
    packed = data.startswith(b"PK")  # a workbook holds about three times as much per byte
    return Job(read, large=len(data) * (3 if packed else 1) > LARGE_BYTES)


def forget_raw_files() -> None:
    """Streamlit keeps every uploaded file until its session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _admit(owner: object, size: int, replaces: Upload | None) -> None:
    """Count `size` bytes as held for as long as `owner` exists."""

    def fits() -> bool:
        others = sum(held for each, held in _held.items() if each is not replaces)
        return others + size <= HELD_MEGABYTES * 2**20

    with _held_lock:
        if not fits():
            gc.collect()  # a replaced upload may linger in a reference cycle
        if not fits():
            raise ValueError(
                "The server is holding too many large files just now. "
                "Try fewer rows, or again in a few minutes."
            )
        _held[owner] = size


def _close_when_gone() -> None:
    """End this session shortly before the time allowed for reconnecting is up.

    Left alone, Streamlit drops an expired session only when some other visitor disconnects.
    """
    context = get_script_run_ctx()
    if context is None or st.session_state.get("lab:watched") or not runtime.exists():
        return
    st.session_state["lab:watched"] = True
    server, session = runtime.get_instance(), context.session_id
    loop = cast(asyncio.Future[None], server.stopped).get_loop()
    allowed = st.get_option("server.disconnectedSessionTTL")

    def look(last_seen: float) -> None:
        if server.is_active_session(session):
            last_seen = loop.time()
        if loop.time() - last_seen < 0.75 * allowed:
            loop.call_later(allowed / 24, look, last_seen)
        else:
            server.close_session(session)
            loop.call_later(1, gc.collect)

    loop.call_soon_threadsafe(look, loop.time())
