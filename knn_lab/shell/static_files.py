"""Streamlit's scripts and fonts, compressed once and served from memory.

Its web server sends them uncompressed, four times as large, and reads each from disk for every
new visitor. That is most of what a phone waits for, and a class that arrives all at once.
"""

import asyncio
import gzip
from pathlib import Path

import streamlit as st

from knn_lab.shell.insides import plotly_script

IDLE_MS = 3000  # after a page is sent, before the browser fetches what a later one needs

# There are about 9 MB to keep, if every file is asked for. Only the event loop touches it.
_kept: dict[str, asyncio.Task[bytes]] = {}
_FETCH = """<script>setTimeout(() => navigator.connection?.saveData ||
  fetch("./{path}", {{ priority: "low" }}).then((file) => file.blob()).catch(() => {{}}), {delay})
</script>"""


async def gzipped(file: str) -> bytes:
    if file not in _kept:
        work = asyncio.to_thread(lambda: gzip.compress(Path(file).read_bytes()))
        _kept[file] = asyncio.create_task(work)
    return await asyncio.shield(_kept[file])  # one visitor who gives up does not stop it


def fetch_plotly_when_idle() -> None:
    """Once per visit, so that the first step with a chart finds it in the browser's cache."""
    if not st.session_state.get("plotly fetched"):
        with st.container(key="unseen-plotly"):
            script = _FETCH.format(path=plotly_script(), delay=IDLE_MS)
            st.html(script, unsafe_allow_javascript=True)
        st.session_state["plotly fetched"] = True
