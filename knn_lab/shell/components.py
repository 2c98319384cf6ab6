"""Our Streamlit components, each registered once per server."""

from threading import Condition
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from knn_lab.shell.insides import component_registry


@cached(
    LRUCache(32),
    key=lambda name, *_, **__: (name, component_registry()),
    condition=Condition(),
)
def component(
    name: str, js: str | None = None, css: str | None = None, *, isolate_styles: bool = True
) -> Any:
    return st.components.v2.component(name, js=js, css=css, isolate_styles=isolate_styles)
