"""A button that downloads a file.

Streamlit's own hands over what the run before the click offered. That is the wrong file, or none,
if the click was also what ended the typing in a box. This one makes the file after the click.
"""

import base64
import secrets
from collections.abc import Callable

import streamlit as st

from knn_lab.scenes.turns import turn
from knn_lab.shell.components import component

_SAVE = """export default ({ data: { id, name, bytes } }) => {
  if ((globalThis.knnSaved ??= new Set()).has(id)) return;
  knnSaved.add(id);
  const file = new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]);
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
};"""


def download(label: str, name: str, make: Callable[[], bytes | str]) -> None:
    # A file is sent with every run, because any one run may be cut short. None: yet to be made.
    files: dict[str, dict[str, str] | None] = st.session_state.setdefault("saving", {})
    st.button(
        label,
        f"once-saving-{label}",
        on_click=lambda: files.update({label: None}),
        icon=":material/download:",
    )
    if label not in files:
        return
    if files[label] is None:
        with st.spinner(""), turn(10):
            made = make()
        packed = base64.b64encode(made.encode() if isinstance(made, str) else made).decode()
        files[label] = {"id": secrets.token_hex(8), "name": name, "bytes": packed}
    component("knn_save", _SAVE, isolate_styles=False)(key=f"unseen-{label}", data=files[label])
