"""The board as a Streamlit component, alone in a fragment."""

from collections.abc import Callable

import streamlit as st

from knn_lab.board.blobs.wire import MAX_BLOBS
from knn_lab.board.bundle import SOURCES
from knn_lab.board.reply import rehearse, reply
from knn_lab.board.request import Exchange, carry_out
from knn_lab.board.spec import Board
from knn_lab.shell import record
from knn_lab.shell.components import component
from knn_lab.shell.insides import is_for_nobody, is_fragment_run, rerun_if_the_page_was_used
from knn_lab.shell.runs import begin_run
from knn_lab.shell.state import PageState

_BOOT = (SOURCES / "boot.js").read_text("utf-8")
_PLACEHOLDER = (SOURCES.parent / "placeholder.html").read_text("utf-8")


def board(
    page: PageState, spec: Board | Callable[[PageState], Board], *, follow: bool = False
) -> None:
    """Show a board for the page's scene.

    spec: pass a function if it depends on anything that the board itself can change.
    follow: rerun the whole page when the hand comes to rest, because it shows what changed too.
    """
    if is_for_nobody():  # a rehearsal, in which Streamlit would skip the fragment
        rehearse(spec, page)
        return
    key = f"board:{page.key}".replace("__", "_")
    exchange: Exchange = st.session_state.setdefault(f"{key}:exchange", Exchange())

    before = page.values  # what the rest of the page was drawn from
    said = page.watched()

    def on_request() -> None:
        request = st.session_state[key].get("request")
        if not isinstance(request, dict):
            return
        if isinstance(have := request.get("have"), list):
            st.session_state["board:have"] = {str(name)[:40] for name in have[:MAX_BLOBS]}
        carry_out(request, page, exchange)
        if request.get("rest") is True:
            exchange.resting = True
            outdated = page.values != before and (follow or page.watched() != said)
            if exchange.reruns_page or outdated:
                exchange.reruns_page = False
                page.save()
                st.rerun()

    exchange.draft, exchange.held, exchange.preview = False, None, None  # a full run is at rest

    @st.fragment
    def show() -> None:
        rerun_if_the_page_was_used()
        if is_fragment_run():
            begin_run()
        shown = page
        if exchange.preview is not None:
            shown = page.previewing(edits=exchange.preview)
        if exchange.resting:
            page.store()
        have = st.session_state.get("board:have", ())
        data = reply(spec, shown, exchange, have, record.changes() if page.linked else ())
        component("knn_board", _BOOT)(key=key, data=data, on_request_change=on_request)
        if exchange.resting:  # after the answer: a new address keeps the browser busy for a frame
            exchange.resting = False
            page.write_address()

    st.html(_PLACEHOLDER)
    show()
