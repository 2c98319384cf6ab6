"""What every page has around it: the title, the logo, the style and the tab's own script."""

from pathlib import Path

import streamlit as st

from knn_lab.shell import address, record
from knn_lab.shell.components import component

_FILES = {
    file.name: file.read_text("utf-8")
    for file in sorted(Path(__file__).parent.iterdir())
    if file.suffix in (".svg", ".css", ".js")
}
_STYLE = _FILES["layout.css"] + _FILES["steps.css"]
# Each script keeps its names to itself, and runs once however often the server restarts.
_SCRIPT = (
    "if (!globalThis.knnRecord) {"
    + "".join(f"{{{_FILES[name]}}}" for name in ("history.js", "hands.js", "record.js"))
    + "}\n"
    + _FILES["greeting.js"]
)


def lay_out(title: str) -> None:
    st.set_page_config(title, _FILES["icon.svg"], layout="wide", initial_sidebar_state="collapsed")
    st.logo(_FILES["logo.svg"])
    if address.presenting():
        st.html(f"<style>{_FILES['presenter.css']}</style>")
    with st.container(key="unseen-greeting"):
        _rerun_on_reconnecting()
        if not record.is_received():
            component("knn_greeting", _SCRIPT, isolate_styles=False)(
                key="greeting",
                data={"style": _STYLE, "run": address.visit().runs},
                on_hello_change=_greeted,
            )


def _greeted() -> None:
    hello = st.session_state["greeting"].get("hello")
    if isinstance(hello, dict):
        address.visit().root = str(hello.get("root", ""))[:500]
        record.receive(hello.get("record"))


@st.fragment(run_every=3600)  # in seconds: "1h" would import pandas
def _rerun_on_reconnecting() -> None:
    """Only a page with a timer reruns when it reconnects.

    Otherwise it waits for the next click, which a restarted server would lose, since it knows no
    callbacks yet.
    """
