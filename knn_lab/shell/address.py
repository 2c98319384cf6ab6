"""The browser's address: when to believe it, and when to write it.

Every rerun carries the address as the browser last knew it, which on a slow network is an older
one of ours. So it is read only on arrival, on Back or Forward, or when we never wrote it.
"""

from collections import deque
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

Params = dict[str, str]


@dataclass
class Visit:
    route: str | None = None
    incoming: Params | None = None  # an address that no page has taken up yet
    returning: bool = False  # it came by Back or Forward
    present: bool = False
    runs: int = 0  # of the whole page, this one included
    recent: deque[Params] = field(default_factory=lambda: deque(maxlen=8))


def visit() -> Visit:
    found: Visit = st.session_state.setdefault("visit", Visit())
    return found


def arrive(route: str) -> None:
    """Called by the shell once the route is known."""
    here, params, context = visit(), st.query_params.to_dict(), get_script_run_ctx()
    here.runs += 1
    returning = bool(context and context.is_history_navigation)
    if route != here.route or returning or (params and params not in here.recent):
        here.route, here.incoming, here.returning = route, params, returning
        here.present = params.get("present") == "1"
        here.recent.append(params)


def write(params: Params) -> None:
    """Each write adds an entry to the browser's history, so call this only at rest."""
    if st.query_params.to_dict() != params:
        visit().recent.append(params)
        st.query_params.from_dict(params)


def presenting() -> bool:
    return visit().present
