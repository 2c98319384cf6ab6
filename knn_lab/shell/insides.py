"""Every reach into Streamlit's and Starlette's insides, so that an upgrade has one place to check.

tests/shell/test_insides.py fails clearly when one of these stops working.
"""

from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path

import streamlit
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx


def came_by_history() -> bool:
    """Whether this run was started by the browser's Back or Forward button."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def tab_has_a_page() -> bool:
    """Whether the browser already shows a page, as it does when it finds a restarted server."""
    context = get_script_run_ctx()
    return bool(context and context.pages_manager.intended_page_script_hash)


@cache
def serve_static_files(
    serve: Callable[[str, Scope, Callable[[], Awaitable[Response]]], Awaitable[Response]],
) -> None:
    """From now on, `serve(path, scope, from_disk)` answers for the web server's own files."""
    from_disk = StaticFiles.get_response

    async def get_response(self: StaticFiles, path: str, scope: Scope) -> Response:
        return await serve(path, scope, lambda: from_disk(self, path, scope))

    StaticFiles.get_response = get_response  # type: ignore[method-assign]


@cache
def plotly_script() -> str:
    """The address of Streamlit's copy of Plotly, relative to a page."""
    folder = Path(streamlit.__file__).parent / "static"
    [script] = folder.glob("static/js/PlotlyChart.*.js")
    return script.relative_to(folder).as_posix()


def stop_if_unwanted() -> None:
    """End this run if its visitor has left or moved on, as any use of the session's state does."""
    streamlit.session_state.get("visit")


def component_registry() -> object:
    """The running server's list of components."""
    return get_instance().bidi_component_registry
