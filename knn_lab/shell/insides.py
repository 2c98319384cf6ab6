"""Every reach into Streamlit's and Starlette's insides, so that an upgrade has one place to check.

tests/shell/test_insides.py fails clearly when one of these stops working.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

import streamlit
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import exists, get_instance
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import (
    RerunData,
    ScriptRunner,
    ScriptRunnerEvent,
    get_script_run_ctx,
)

from knn_lab.scenes.memory import collect_all


def came_by_history() -> bool:
    """Whether this run was started by the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def tab_has_a_page() -> bool:
    """Whether the browser already shows a page, as it does when it finds a restarted server."""
    context = get_script_run_ctx()
    return bool(context and context.pages_manager.intended_page_script_hash)


def is_for_nobody() -> bool:
    """Whether this thread draws for no visitor, which Streamlit calls bare mode."""
    return get_script_run_ctx(suppress_warning=True) is None


def allow_runs_for_nobody() -> None:
    """Streamlit would log a warning for every command that this thread calls."""
    name = threading.current_thread().name
    logger = logging.getLogger(get_script_run_ctx.__module__)
    logger.addFilter(lambda warning: warning.threadName != name)


@cache
def compress_static_files(gzipped: Callable[[str], Awaitable[bytes]]) -> None:
    """From now on, answer a plain request for a script or font with `gzipped(file)`."""
    from_disk, known = StaticFiles.get_response, dict[str, tuple[str, str]]()

    async def get_response(self: StaticFiles, path: str, scope: Scope) -> Response:
        asked = Headers(scope=scope)
        special = any(name in asked for name in ("range", "if-none-match", "if-modified-since"))
        plain = scope["method"] == "GET" and path.startswith("static") and not special
        if not (plain and "gzip" in asked.get("accept-encoding", "")):
            return await from_disk(self, path, scope)
        if path not in known:  # these files have a hash in their names, so they never change
            found = await from_disk(self, path, scope)
            if not (isinstance(found, FileResponse) and found.status_code == 200):
                return found
            known[path] = str(found.path), found.headers["content-type"]
        file, kind = known[path]
        headers = {"content-type": kind, "content-encoding": "gzip", "vary": "Accept-Encoding"}
        return Response(await gzipped(file), headers=headers)

    StaticFiles.get_response = get_response  # type: ignore[method-assign]


@cache
def plotly_script() -> str:
    """The address of Streamlit's copy of Plotly, relative to a page."""
    folder = Path(streamlit.__file__).parent / "static"
    [script] = folder.glob("static/js/PlotlyChart.*.js")
    return script.relative_to(folder).as_posix()


def is_fragment_run() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def event_loop() -> asyncio.AbstractEventLoop | None:
    """The loop that talks to the browsers, or None where no server is running."""
    stopped = get_instance().stopped if exists() else None
    return stopped.get_loop() if isinstance(stopped, asyncio.Future) else None


def stop_if_unwanted() -> None:
    """End this run if its visitor has left or moved on, as any use of the session's state does."""
    streamlit.session_state.get("visit")


def rerun_if_the_page_was_used() -> None:
    """Widen a fragment's run to the whole page if a widget outside any fragment has changed.

    The browser sends changes that come at the same moment as one, for the fragment alone.
    """
    context = get_script_run_ctx()
    if context and is_fragment_run():
        state = context.session_state._state
        widgets = state._new_widget_state
        for name, about in list(widgets.widget_metadata.items()):
            if not about.fragment_id and name in widgets.states and state._widget_changed(name):
                streamlit.rerun()


@cache
def deliver_whole_runs() -> None:
    """From now on, a fragment's run lets the run just before it send everything that it drew.

    On a busy server Streamlit loses that in two ways. It drops the fragment from a page that is
    yet to be sent, so the browser removes the board from under the hand. And it ignores a run that
    ended before the event loop had heard from it, so the page stays as it was.
    """
    clear, create = AppSession._clear_queue, AppSession._create_scriptrunner
    hear, ended = AppSession._handle_scriptrunner_event_on_event_loop, WeakSet[ScriptRunner]()

    def clear_queue(self: AppSession, fragments: list[str] | None = None) -> None:
        clear(self, None if fragments is None else [])

    def create_runner(self: AppSession, request: RerunData) -> None:
        if self._scriptrunner:  # one that was stopped on purpose is gone by now
            ended.add(self._scriptrunner)
        create(self, request)

    def hear_runner(self: AppSession, sender: Any, event: Any, *more: Any, **named: Any) -> None:
        counts = sender in ended and event != ScriptRunnerEvent.SHUTDOWN
        hear(self, self._scriptrunner if counts else sender, event, *more, **named)

    AppSession._clear_queue = clear_queue  # type: ignore[assignment]
    AppSession._create_scriptrunner = create_runner  # type: ignore[assignment]
    AppSession._handle_scriptrunner_event_on_event_loop = hear_runner  # type: ignore[method-assign]


def component_registry() -> object:
    """The running server's list of components."""
    return get_instance().bidi_component_registry


class Line:
    """A way to give a component on a visitor's page new data, without running their script.

    It keeps the message that drew the component, and `push` sends that again with other data.
    """

    def __init__(self, draw: Callable[[], object], outdated: Callable[[], bool]) -> None:
        """draw: calls the component, with bytes as its data.

        outdated: whether the whole page has run since, so that the component may be elsewhere.
        """
        context, sent = get_script_run_ctx(), list[ForwardMsg]()
        assert context
        enqueue = context.enqueue

        def keep(msg: ForwardMsg) -> None:
            sent.append(msg)
            enqueue(msg)

        vars(context)["enqueue"] = keep
        try:
            draw()
        finally:
            del vars(context)["enqueue"]
        self.visit, self._outdated, self._message = context.session_id, outdated, sent[-1]

    def is_dead(self) -> bool:
        return self._outdated() or not get_instance().is_active_session(self.visit)

    def _send(self, data: bytes) -> bool:
        found = get_instance()._session_mgr.get_active_session_info(self.visit)
        if not found or found.session._state.name != "APP_NOT_RUNNING" or self._outdated():
            return False
        message = copy(self._message)
        message.delta.new_element.bidi_component.bytes = data
        message.hash, message.metadata.cacheable = "", False
        found.session._enqueue_forward_msg(message)
        return True


def push(news: Sequence[tuple[Line, bytes]]) -> list[bool]:
    """From any thread. False for a page whose script is running, so try that one again later."""

    async def send() -> list[bool]:
        return [line._send(data) for line, data in news]

    loop = event_loop()
    return asyncio.run_coroutine_threadsafe(send(), loop).result() if news and loop else []


def keep_uploads_off_the_disk(megabytes: int) -> None:
    """The web server would spool any upload over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 2 * megabytes * 2**20


def forget_uploaded_files() -> None:
    """Streamlit keeps every uploaded file until its session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def end_session_once_gone() -> None:
    """End this session shortly before the time allowed for reconnecting is up.

    Left alone, Streamlit drops an expired session only when some other visitor disconnects. A
    session-scoped `streamlit.cache_resource` would not do: it lets go the moment the Wi-Fi drops.
    """
    context, loop = get_script_run_ctx(), event_loop()
    if context is None or loop is None or streamlit.session_state.get("watched"):
        return
    streamlit.session_state["watched"] = True
    server, session = get_instance(), context.session_id
    allowed = streamlit.get_option("server.disconnectedSessionTTL")

    def look(last_seen: float) -> None:
        if server.is_active_session(session):
            last_seen = loop.time()
        if loop.time() - last_seen < 0.75 * allowed:
            loop.call_later(allowed / 24, look, last_seen)
        else:
            server.close_session(session)
            loop.call_later(1, collect_all)

    loop.call_soon_threadsafe(look, loop.time())
