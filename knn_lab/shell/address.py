"""The browser's address: when to believe it, and when to write it.

Every rerun carries the address as the browser last knew it, which on a slow network is an older
one of ours. So it is read only on arrival, on Back or Forward, or when we never wrote it.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from knn_lab.shell.insides import came_by_history

type Params = dict[str, str]


@dataclass
class Visit:
    route: str | None = None
    root: str = ""  # the app's public address, without a closing slash
    incoming: Params | None = None  # an address that no page has taken up yet
    returning: bool = False  # it came by Back or Forward
    presentation: dict[str, Any] | None = None  # all that presenter mode keeps, while it lasts
    runs: int = 0  # of the whole page, this one included
    recent: deque[Params] = field(default_factory=lambda: deque(maxlen=8))


def visit() -> Visit:
    found: Visit = st.session_state.setdefault("visit", Visit())
    return found


def arrive(route: str) -> None:
    """Called by the shell once the route is known."""
    here, params, returning = visit(), st.query_params.to_dict(), came_by_history()
    here.runs += 1
    if route != here.route or returning or (params and params not in here.recent):
        here.route = route
        here.recent.append(params)
        go(params)
        here.returning = returning


def go(params: Params) -> None:
    """Have the page in view take up this address, as if the visitor had followed a link."""
    here = visit()
    here.incoming, here.returning = params, False
    if params.get("present") != "1":
        here.presentation = None
    elif here.presentation is None:
        here.presentation = {}


def write(params: Params) -> None:
    """It keeps the browser busy for a frame, so call this only when the hand is at rest."""
    if st.query_params.to_dict() != params:
        visit().recent.append(params)
        st.query_params.from_dict(params)


def presenting() -> bool:
    return visit().presentation is not None


def kept[T](name: str, fresh: T) -> T:
    """What this visit keeps under a name. Presenter mode starts with none of it."""
    presentation = visit().presentation
    found: T = (st.session_state if presentation is None else presentation).setdefault(name, fresh)
    return found
