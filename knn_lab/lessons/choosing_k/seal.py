"""A test set that was opened stays open, with the choice that was locked in.

A step that has one has the settings `split` and `scored`. The record holds, under
"opened:<route>/<step>", each opened split with its choice as a link: {"42": "k=9"}.
"""

import zlib
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import read_link, write_link
from knn_lab.shell import record
from knn_lab.shell.state import PageState

LOCK, NEW_SPLIT = "Lock in and score", "Try a new split"


def keep_open(page: PageState, *locked: str) -> None:
    """Note an opening, or undo a sealing by Back, Reset or an older link. Call it before drawing.

    locked: the settings that make up the choice. A presenter may seal the test set again.
    """
    if page["present"] or not (page.linked and page.revealed):
        return
    opened, split = _opened(page), str(page["split"])
    table = [page.table[name] for name in locked]
    if page["scored"]:
        choice = urlencode(write_link(page.values, table))
        record.put(f"opened:{page.key}", {split: choice} | opened)
    elif split in opened:
        values, _ = read_link(dict(parse_qsl(str(opened[split]))), table)
        page.set(scored=True, **values)
        page.save()
        st.rerun()  # the step's words were written for a sealed test set


def new_split(page: PageState) -> int:
    """One that this visitor has not opened. Steps that start on the same split part ways."""
    taken, split = {*_opened(page), str(page["split"])}, page["split"]
    split = zlib.crc32(f"{page.key}:{split}".encode()) % (MAX_SEED + 1)
    while str(split) in taken:
        split = (split + 1) % (MAX_SEED + 1)
    return split


def _opened(page: PageState) -> dict[str, object]:
    return dict(record.get(f"opened:{page.key}", {}))
