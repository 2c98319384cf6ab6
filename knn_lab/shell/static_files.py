"""Streamlit's scripts and fonts, compressed once and served from memory.

Its web server sends them uncompressed, four times as large, and reads each from disk for every
new visitor. That is most of what a phone waits for, and a class that arrives all at once.
"""

import asyncio
import gzip
from collections.abc import Awaitable, Callable
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.types import Scope

from knn_lab.shell.insides import plotly_script

IDLE_MS = 3000  # after a page is sent, before the browser fetches what a later one needs

# There are about 9 MB to keep, if every file is asked for. Only the event loop touches it.
_kept: dict[str, asyncio.Task[tuple[bytes, dict[str, str]]]] = {}
_CONDITIONS = ("range", "if-none-match", "if-modified-since")
_FETCH = """<script>setTimeout(() => navigator.connection?.saveData ||
  fetch("./{path}", {{ priority: "low" }}).then((file) => file.blob()).catch(() => {{}}), {delay})
</script>"""


async def serve(path: str, scope: Scope, from_disk: Callable[[], Awaitable[Response]]) -> Response:
    """Files under static/ have a hash in their names, so they never change."""
    asked = Headers(scope=scope)
    plain = scope["method"] == "GET" and not any(name in asked for name in _CONDITIONS)
    if not (plain and path.startswith("static") and "gzip" in asked.get("accept-encoding", "")):
        return await from_disk()
    if path not in _kept:
        found = await from_disk()
        if not (isinstance(found, FileResponse) and found.status_code == 200):
            return found
        if path not in _kept:
            _kept[path] = asyncio.create_task(asyncio.to_thread(_compressed, found))
    body, headers = await asyncio.shield(_kept[path])
    return Response(body, headers=headers)


def _compressed(file: FileResponse) -> tuple[bytes, dict[str, str]]:
    body = gzip.compress(Path(file.path).read_bytes())
    headers = {name: file.headers[name] for name in ("content-type", "last-modified")}
    return body, headers | {"content-encoding": "gzip", "vary": "Accept-Encoding"}


def fetch_plotly_when_idle() -> None:
    """Once per visit, so that the first step with a chart finds it in the browser's cache."""
    if not st.session_state.get("plotly fetched"):
        with st.container(key="unseen-plotly"):
            script = _FETCH.format(path=plotly_script(), delay=IDLE_MS)
            st.html(script, unsafe_allow_javascript=True)
        st.session_state["plotly fetched"] = True
