"""What every page has around it: the title, the logo and the style."""

from pathlib import Path

import streamlit as st

from knn_lab.shell import address, memory
from knn_lab.shell.components import component

_FILES = {
    name: Path(__file__).with_name(name).read_text("utf-8")
    for name in ("logo.svg", "icon.svg", "layout.css", "presenter.css", "memory.js")
}


def lay_out(title: str) -> None:
    st.set_page_config(title, _FILES["icon.svg"], layout="wide", initial_sidebar_state="collapsed")
    st.logo(_FILES["logo.svg"])
    if address.presenting():
        st.html(f"<style>{_FILES['presenter.css']}</style>")
    _unseen()


# Only a page with a timer reruns on reconnecting. Otherwise it waits for the next click, which a
# restarted server, knowing no callbacks yet, would lose.
@st.fragment(run_every=3600)  # in seconds: "1h" would import pandas
def _unseen() -> None:
    # The style is a component because `st.html` would put two more downloads before the board.
    component("knn_style", css=_FILES["layout.css"], isolate_styles=False)(key="layout")
    component("knn_memory", _FILES["memory.js"], isolate_styles=False)(
        key="kept-links",
        data=memory.links(),
        on_links_change=lambda: memory.take_back(st.session_state["kept-links"].get("links")),
    )
