"""The instructor's side of a live class: opening the room, keeping control of it, and ending it."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from knn_lab.classroom.deck import Deck, SurveyRef, write_deck
from knn_lab.classroom.live.components import live_component
from knn_lab.classroom.live.lecture import LOBBY, Lecture
from knn_lab.classroom.live.projector import LiveStop, Lobby
from knn_lab.classroom.live.room import Refused, Room
from knn_lab.classroom.live.store import StoreDown, the_store
from knn_lab.shell import address
from knn_lab.shell.menu import HOME, page_link
from knn_lab.shell.state import open_page
from knn_lab.shell.stepping import Stop, play
from knn_lab.shell.text import plain


@dataclass
class _Host:
    """What one visit knows of the classes that its browser has opened."""

    lectures: dict[str, Lecture | None] = field(default_factory=dict)  # None: not this browser's
    published: dict[str, Any] | None = None  # the screen that this visit last sent
    latest: str = ""  # the code of a class that has not been ended


def _host() -> _Host:
    found: _Host = st.session_state.setdefault("host", _Host())
    return found


def go_live(deck: Deck) -> None:
    """For a button's callback."""
    lecture = Lecture(deck)
    try:
        Room(the_store(), lecture.code).publish(lecture.secret, lecture.screen())
    except (Refused, StoreDown) as problem:
        st.toast(plain(problem), icon=":material/error:", duration="long")
        return
    _host().lectures[lecture.code], _host().latest = lecture, lecture.code
    address.go({"room": lecture.code, "step": LOBBY, "present": "1"})


def class_to_return_to() -> str:
    """The code of a recent class that this browser has opened and not ended, if there is one."""
    _keeper({})
    return _host().latest


def _keeper(data: dict[str, Any]) -> None:
    """Talks to the browser's storage, where a lecture and its secret are kept."""

    def on_found() -> None:
        found = st.session_state["unseen-keeper"].get("found")
        if isinstance(found, dict) and (code := str(found.get("code"))) == data.get("ask"):
            try:
                lecture = Lecture.read(str(found.get("lecture")))
            except ValueError:
                lecture = None
            _host().lectures[code] = lecture if lecture and lecture.code == code else None
        elif isinstance(found, dict):
            _host().latest = str(found.get("latest", ""))[:10]

    data |= {"latest": _host().latest, "run": address.visit().runs}
    live_component("keeper")(key="unseen-keeper", data=data, on_found_change=on_found)


def host(code: str) -> None:
    """The page for an address that names a room."""
    if code not in _host().lectures:
        st.skeleton(420)
        return _keeper({"ask": code})
    lecture = _host().lectures[code]
    if not lecture:
        open_page("teach/room", fixed={"room": code})
        st.info("Only the browser that opened this class controls it. To take part, join it.")
        page_link("live", "Join the class", {"code": code}, icon=":material/smartphone:")
        st.button("Teach a class of your own", on_click=address.go, args=({},), type="tertiary")
        return None
    if lecture.ended and address.presenting():
        address.go({"room": code})
        st.rerun()
    if address.presenting():
        _present(lecture)
    else:
        _interval(lecture)
    return _keeper({"code": code, "lecture": lecture.write(), "ended": lecture.ended})


def _present(lecture: Lecture) -> None:
    room, fixed = Room(the_store(), lecture.code), {"room": lecture.code}
    stops: dict[str, Stop] = {LOBBY: Lobby(lecture, room, lambda: _publish(lecture))}
    for number in range(1, len(lecture.deck.stops) + 1):
        stops[str(number)] = LiveStop(lecture, room, str(number), lambda: _publish(lecture))

    def finish() -> None:
        address.go(fixed)
        st.rerun()

    play(f"live/{lecture.code}", stops, lambda _: None, fixed=fixed, ending=("Finish", finish))


def _publish(lecture: Lecture) -> None:
    """Only a change is sent, so that a second tab that is merely open does not move the class."""
    notice, screen = st.container(key="live-notice"), lecture.screen()
    try:
        room = Room(the_store(), lecture.code)
        if _host().published != (now := vars(screen) | {"code": room.code}) or not room.screen():
            room.publish(lecture.secret, screen)
            _host().published = now
    except (Refused, StoreDown) as problem:
        _host().published = None
        notice.warning(f"{plain(problem)} The phones cannot follow for now.")


def _interval(lecture: Lecture) -> None:
    """Outside presenter mode. It may still be on the projector, so it shows no answers."""
    code = lecture.code
    open_page("teach/room", fixed={"room": code})
    st.title(f"Live class {code}", anchor=False)
    _publish(lecture)
    asked = len({row["Stop"] for row in lecture.summary()})
    st.markdown(
        ("This class has ended. " if lecture.ended else "The room is still open. ")
        + f"The summary holds the answers to {asked} question{'s' * (asked != 1)}."
    )

    def end() -> None:
        lecture.ended, _host().latest = True, ""

    with st.container(horizontal=True, vertical_alignment="center"):
        resume = {"room": code, "step": lecture.at, "present": "1"}
        st.button(
            "Back to the class",
            on_click=address.go,
            args=(resume,),
            type="primary",
            icon=":material/co_present:",
            disabled=lecture.ended,
        )
        st.download_button(
            "Download the summary",
            lecture.summary_csv(),
            f"knn-class-{code}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
            disabled=not asked,
        )
        st.button("End the class", on_click=end, icon=":material/stop:", disabled=lecture.ended)
        deck = {"deck": write_deck(lecture.deck)}
        st.button("Open its deck", on_click=address.go, args=(deck,), type="tertiary")
    for step, poll in lecture.polls.items():
        if isinstance(lecture.deck.stops[int(step) - 1], SurveyRef) and poll.rounds:
            label = "The class as a data set, in the playground"
            page_link(HOME, label, dict(parse_qsl(poll.asked)), icon=":material/scatter_plot:")
