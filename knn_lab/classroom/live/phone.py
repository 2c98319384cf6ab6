"""A student's phone: the card that follows the projector, and the votes that it sends.

The card says what the room has counted. A phone whose own answer differs sends it again, so no
message has to arrive, and none counts twice.
"""

import json
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

import streamlit as st

from knn_lab.board.blobs.packing import envelope
from knn_lab.classroom.deck import SurveyRef, read_ref
from knn_lab.classroom.live import relay
from knn_lab.classroom.live.components import draw_on_line
from knn_lab.classroom.live.forms import Form, form_of, read_entry
from knn_lab.classroom.live.phone_picture import picture_name, show_picture
from knn_lab.classroom.live.pictures import phone_board
from knn_lab.classroom.live.room import MAX_MEMBERS, Room, Screen
from knn_lab.classroom.live.store import StoreDown
from knn_lab.quiz.questions.tasks import NoAttempt
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.clicker import Action
from knn_lab.shell.warmup import note_a_run

MAX_MESSAGES, PER_SECONDS = 20, 5  # from one connection; a whole hall shares one IP address


@dataclass
class Phone:
    room: Room
    who: str = ""  # fixed by its first message, so that one connection has one vote
    joined: bool = False
    full: bool = False
    cold: bool = False  # it lacks the board's script
    refusal: tuple[str, object, str] | None = None  # a ballot, an entry and what is wrong with it
    seat: relay.Seat | None = None
    heard: deque[float] = field(default_factory=lambda: deque(maxlen=MAX_MESSAGES))

    def hear(self, message: dict[str, Any]) -> None:
        """Nothing in a message is trusted. One that comes too fast is dropped, and resent."""
        if len(self.heard) == MAX_MESSAGES and monotonic() - self.heard[0] < PER_SECONDS:
            return
        self.heard.append(monotonic())
        if not self.who and re.fullmatch("[0-9a-f]{24}", str(message.get("who"))):
            self.who = str(message["who"])
        screen = self.room.screen()
        if self.who and screen and screen.phase != "ended":
            self.joined = self.room.admit(self.who)
            self.full, self.cold = not self.joined, message.get("cold") is True
            if message.get("entry") is not None and message.get("ballot") == screen.ballot:
                self.cast(screen, message["entry"])

    def cast(self, screen: Screen, entry: object) -> None:
        if not (self.joined and screen.stop and screen.phase == "open"):
            return
        try:
            response = read_entry(read_ref(*screen.stop), entry)
            self.refusal = None
            self.room.cast(screen.ballot, self.who, json.dumps([entry, response]))
        except NoAttempt as problem:
            self.refusal = screen.ballot, entry, str(problem)

    def refresh(self) -> None:
        """Have the relay send the card again."""
        if self.seat:
            relay.take(replace(self.seat, screen=None))

    def card(self, screen: Screen | None, vote: str | None, with_code: bool = False) -> bytes:
        shared, form = _shared_card(screen)
        own: dict[str, Any] = {"code": self.room.code, "joined": self.joined, "warm": with_code}
        if self.full:
            own["full"] = f"This class is full: it holds {MAX_MEMBERS} phones."
        if vote:
            entry, response = json.loads(vote)
            own["counted"] = {"entry": entry, "response": json.dumps(response)}
        if self.refusal and screen and self.refusal[0] == screen.ballot:
            own["refused"] = {"entry": self.refusal[1], "why": self.refusal[2]}
        drawn = with_code or shared.get("board")
        return envelope(shared | own, [phone_board(form, with_code)] if drawn else [])


@shared_cache(256)
def _shared_card(screen: Screen | None) -> tuple[dict[str, Any], Form | None]:
    """What is the same on every phone."""
    if not (screen and screen.stop):
        return {"phase": "missing" if not screen else screen.phase, "kind": "lobby"}, None
    ref = read_ref(*screen.stop)
    form, picture = form_of(ref), picture_name(screen)
    names = "kind", "intro", "prompt", "how", "choices", "picks", "table"
    card = {name: getattr(form, name) for name in names} | vars(screen)
    card |= {
        "stop": None,
        "link": None,
        "picture": picture,
        "board": bool(form.picture and not picture),
    }
    if isinstance(ref, SurveyRef):
        card["numbers"] = (ref.across, ref.across_most), (ref.up, ref.up_most)
    return card, form


def follow(room: Room, leave: Action) -> None:
    """The card, and under it the stop's own picture where it has one."""
    phone: Phone = st.session_state.get("live phone") or Phone(room)
    if phone.room != room:
        phone = Phone(room, phone.who)
    st.session_state["live phone"] = phone

    def on_message() -> None:
        message = st.session_state["phone"].get("message")
        if not isinstance(message, dict) or len(str(message)) > 2000:
            return
        if message.get("leave"):
            leave()
            st.rerun()
        with suppress(StoreDown):
            phone.hear(message)
        if message.get("picture"):
            # The card too: the start of this run has dropped any push of it that was not yet sent.
            st.rerun(["live-card", "live-picture"])

    @st.fragment(key="live-card")
    def card() -> None:
        note_a_run()
        screen = vote = None
        with suppress(StoreDown):
            screen = room.screen()
            vote = room.vote_of(screen.ballot, phone.who) if screen else None
        data, phone.cold = phone.card(screen, vote, phone.cold), False
        phone.seat = relay.Seat(
            room,
            draw_on_line("phone", data, on_message_change=on_message),
            lambda screen, votes: phone.card(screen, votes.get(phone.who)),
            screen,
            phone.who if phone.joined else "",
        )
        relay.take(phone.seat)

    def reach(entry: list[float]) -> None:
        with suppress(StoreDown):
            if (screen := room.screen()) and picture_name(screen) == drawn[0]:
                before = room.vote_of(screen.ballot, phone.who)
                if entry[-1] or not (before and json.loads(before)[1][-1]):  # once met, it stays so
                    phone.cast(screen, entry)
                phone.refresh()

    drawn = [""]

    @st.fragment(key="live-picture")
    def picture() -> None:
        note_a_run()
        with suppress(StoreDown):
            screen = room.screen()
            if screen and (name := picture_name(screen)):
                drawn[0] = name
                with st.container(key=f"followed-{name}"):
                    show_picture(screen, room.vote_of(screen.ballot, phone.who), reach)

    with st.container(key="following", gap="xsmall"):
        card()
        picture()
