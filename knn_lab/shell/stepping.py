"""Going through stops in order, for lessons and decks alike: the address, ticks and the clicker."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

import streamlit as st

from knn_lab.shell import address, record
from knn_lab.shell.attention import attend_to
from knn_lab.shell.clicker import Action, clicker
from knn_lab.shell.header import header
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain


class Stop(Protocol):
    """One screen of a run: a lesson step, a playground scene or a quiz question."""

    @property
    def key(self) -> str:
        """Names its state and its tick, the same in every run that it is part of."""

    @property
    def title(self) -> str: ...

    def open(self, fixed: address.Params) -> PageState:
        """Its state, from `open_page` with these `fixed` parts of the address."""

    def question(self, page: PageState) -> str:
        """Plain text. Presenter mode shows it in the top row; otherwise `show` does."""

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        """Draw it, and call `next_button` where the way on belongs."""

    def forward(self, page: PageState) -> Action | None:
        """What Page Down does within this stop, or None if it leads to the next one."""

    def backward(self, page: PageState) -> Action | None:
        """Likewise for Page Up."""


def is_done(key: str) -> bool:
    return bool(record.get(f"done:{key}", False))


def mark_done(key: str) -> None:
    record.put(f"done:{key}", True)


@dataclass(frozen=True)
class Place:
    """Where a visitor is among some stops."""

    stops: Mapping[str, Stop]  # by their `step` in the address
    name: str
    fixed: address.Params  # what else the address always holds

    @property
    def at(self) -> int:
        return list(self.stops).index(self.name)

    def beside(self, offset: int) -> str | None:
        return dict(enumerate(self.stops)).get(self.at + offset)

    def go(self, name: str) -> None:
        """For a callback."""
        present = {"present": "1"} if address.presenting() else {}
        address.go(self.fixed | {"step": name} | present)


def play(
    run: str,
    stops: Mapping[str, Stop],
    lead: Callable[[Place], None],
    *,
    fixed: address.Params | None = None,
    ending: tuple[str, Action] | None = None,
    beside_next: Callable[[Place], None] = lambda _: None,
    presentable: bool = True,
) -> None:
    """Show the stop that the address names, or else the one where this `run` was left.

    lead: draws the left of the top row, outside presenter mode.
    ending: the label of the button after the last stop, and what it does. It may switch pages.
    """
    linked = (address.visit().incoming or {}).get("step")
    name = record.get(f"at:{run}", "") if linked is None else linked
    if name not in stops:
        name = next(iter(stops))
        if linked is not None:
            st.toast("The link's “step” is not one of these, so this starts at the beginning.")
    record.put(f"at:{run}", name)
    place, stop = Place(stops, name, fixed or {}), stops[name]
    page = stop.open(place.fixed | {"step": name})
    before, after = place.beside(-1), place.beside(1)

    def onward() -> None:
        mark_done(stop.key)
        st.session_state["came-by-next"] = after
        if after:
            place.go(after)
        else:
            st.session_state["ending"] = run

    def next_button() -> None:
        if not page["present"] and (after or ending):
            label = ending[0] if ending and not after else "Next"
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(label, f"once-next-{place.at}", on_click=onward, type="primary")
                beside_next(place)

    if ending and st.session_state.pop("ending", None) == run:
        ending[1]()
    with header(page, presentable=presentable):
        if page["present"]:
            st.header(plain(stop.question(page)), anchor=False)
            clicker(
                stop.backward(page) or ((lambda: place.go(before)) if before else None),
                stop.forward(page) or (onward if after or ending else None),
            )
        else:
            lead(place)
    stop.show(page, next_button)
    if not page["present"] and st.session_state.get("came-by-next") == name:
        attend_to("asked", place.at)


def step_pills(place: Place) -> None:
    """Every stop by name, with a tick on those that are done."""

    def title(name: str) -> str:
        stop = place.stops[name]
        return plain(stop.title) + (" ✓" if is_done(stop.key) else "")

    st.session_state["step-pills"] = place.name
    st.pills(
        "Step",
        place.stops,
        format_func=title,
        required=True,
        key="step-pills",
        on_change=lambda: place.go(st.session_state["step-pills"]),
        label_visibility="collapsed",
        wrap=False,
    )
