"""The menu and the layout around every page.

A deep link as a server's first visit runs the page's file, not app.py, so each file in pages/ ends
by calling `run` too.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import streamlit as st

from knn_lab.scenes.memory import keep_one_small_heap
from knn_lab.shell import address, insides, record, static_files
from knn_lab.shell.layout import lay_out
from knn_lab.shell.runs import begin_run
from knn_lab.shell.warmup import warm_up

# Section -> route (the file name and the URL path) -> title.
MENU = {
    "": {"playground": "Playground", "course": "Course"},
    "Go deeper": {
        "how_it_works": "How it works",
        "choosing_k": "Choosing k",
        "scaling": "Scaling",
        "distance": "Distance and weights",
        "ties": "Ties",
        "regression": "Regression",
        "limits": "Where KNN struggles",
    },
    "Practice": {
        "quiz": "Quiz",
        "lab": "Lab: your own data",
        "glossary": "Glossary",
        "start_over": "Start over",
    },
    "In class": {
        "live": "Join a class",
        "teach": "Teach with it",
        "homework": "Homework",
    },
}
LESSONS = MENU["Go deeper"]
TITLES = {route: title for section in MENU.values() for route, title in section.items()}
HOME = "playground"
UNLISTED = ("homework",)  # only a link gives them something to show


def run() -> None:
    keep_one_small_heap()
    insides.compress_static_files(static_files.gzipped)
    insides.deliver_whole_runs()
    begin_run(arriving=address.visit().runs < 2)
    kept = record.entries()
    menu = {section: [_page(route, kept) for route in routes] for section, routes in MENU.items()}
    route = st.navigation(menu, position="top")
    address.arrive(route.url_path or HOME)
    lay_out(f"{route.title} · KNN Lab" if route.url_path else "KNN Lab")
    notice = st.container()  # always there, so that what follows keeps its place
    opening = address.visit().runs <= 2 and not (route.url_path or st.query_params)  # NumPy alone
    loading = None if opening else warm_up(tuple(TITLES))
    # A tab that finds a restarted server keeps its page, and its record follows in a moment.
    new = st.session_state.setdefault("new tab", not insides.tab_has_a_page())
    if new and not record.is_received():
        st.skeleton(420)  # the page's first element takes its place
        return
    if loading and not loading.done():
        with notice, st.spinner("Waking up…"):
            loading.exception()  # a page that failed to load fails again, for its own visitors
    route.run()
    record.send("page")
    if route.url_path in LESSONS:  # the course has no such chart
        static_files.fetch_plotly_when_idle()
    warm_up(tuple(TITLES))


def page_link(route: str, label: str, params: dict[str, str] | None = None, **options: Any) -> None:
    """A link to another page, and to a scene or step on it."""
    page = _page(route, record.entries())
    st.page_link(page, label=label, query_params=_carried(params), **options)


def switch_page(route: str, params: dict[str, str] | None = None) -> None:
    st.switch_page(_page(route, {}), query_params=_carried(params))


def _carried(params: dict[str, str] | None) -> dict[str, str]:
    return (params or {}) | ({"present": "1"} if address.presenting() else {})


def _page(route: str, kept: Mapping[str, Any]) -> Any:
    def show() -> None:
        import_module(f"pages.{route}").show()

    tick = ":material/check_circle:" if kept.get(f"done:{route}") else None
    return st.Page(
        show,
        title=TITLES[route],
        icon=tick,
        url_path=route,
        default=route == HOME,
        visibility="hidden" if route in UNLISTED else "visible",
    )
