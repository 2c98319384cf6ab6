"""A live class on the projector: the join screen, and each stop with the class's answers."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from time import time
from typing import Any, Literal
from urllib.parse import parse_qsl

import segno
import streamlit as st

from knn_lab.board import Addon, Board, board
from knn_lab.classroom.deck import QuestionRef, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.live import relay
from knn_lab.classroom.live.components import draw_on_line
from knn_lab.classroom.live.conducting import Conductor, playground_link
from knn_lab.classroom.live.lecture import LOBBY, Lecture
from knn_lab.classroom.live.pictures import ALIVE, ASKING, with_answers, worked_picture
from knn_lab.classroom.live.results import histogram
from knn_lab.classroom.live.room import Room, Screen
from knn_lab.classroom.live.store import IDLE_SECONDS, StoreDown
from knn_lab.classroom.questions import step_of, step_page
from knn_lab.classroom.stops import stop_of
from knn_lab.classroom.survey import SCALING, scaling_board, survey_scene
from knn_lab.lessons.attempt import Attempt
from knn_lab.quiz.pictures import picture_board
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.scene import Scene
from knn_lab.shell import address
from knn_lab.shell.clicker import Action
from knn_lab.shell.menu import HOME
from knn_lab.shell.share import public_link
from knn_lab.shell.state import PageState, open_page, scratch_page

# The panel of answers goes above the picture, beside it, or has the screen to itself.
type Layout = Literal["strip", "column", "full", "lobby"]


@shared_cache(100)
def _qr(link: str) -> str:
    return str(segno.make_qr(link, error="l").svg_data_uri(light="white", border=3, omitsize=True))


def _panel(
    room: Room, fixed: dict[str, Any], conductor: Conductor | None = None, **callbacks: Action
) -> None:
    """The count follows the votes as they come, and nothing else does but a survey's points."""
    expiry = time() + IDLE_SECONDS / 2  # a room that vanishes sooner was lost, not left idle
    fixed = fixed | {
        "code": room.code,
        "address": public_link("live").partition("://")[2],
        "qr": _qr(public_link("live", {"code": room.code})),
    }

    def data(screen: Screen | None, votes: dict[str, str]) -> bytes:
        counts: dict[str, Any] = {"answered": len(votes), "lost": not screen and time() < expiry}
        with suppress(StoreDown):
            counts["present"] = len(room.members() | votes.keys())
        if conductor and conductor.form.kind == "survey":
            counts["arrivals"] = conductor.kept(votes)
        return json.dumps({"present": 0} | counts | fixed).encode()

    votes = {}
    with suppress(StoreDown):
        votes = room.votes(conductor.lecture.ballot(conductor.step)) if conductor else {}
    first = data(Screen(), votes)
    actions = {f"on_{name}_change": action for name, action in callbacks.items()}
    line = draw_on_line("hall", first, on_lost_change=lambda: None, **actions)
    relay.take(relay.Seat(room, line, data, None, sent=first))


@dataclass(frozen=True)
class Lobby:
    lecture: Lecture
    room: Room
    publish: Action  # sends the room its screen, as things stand
    key, title = "live/join", "Join"

    def open(self, fixed: address.Params) -> PageState:
        self.lecture.at = LOBBY
        return open_page(self.key, fixed=fixed)

    def question(self, page: PageState) -> str:
        return "Scan the code to join. You stay anonymous."

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        self.publish()
        _panel(self.room, {"layout": "lobby"})

    def forward(self, page: PageState) -> None:
        return None

    def backward(self, page: PageState) -> None:
        return None


@dataclass(frozen=True)
class LiveStop(Conductor):
    publish: Action

    @property
    def key(self) -> str:
        return f"live/{self.step}"

    @property
    def title(self) -> str:
        return stop_of(self.ref).title

    def open(self, fixed: address.Params) -> PageState:
        self.lecture.at = self.step
        if not isinstance(self.ref, StepRef):
            return open_page(self.key, fixed=fixed)
        step, poll = step_of(self.ref), self.poll
        page = step_page(step, open_page(self.key, step.scene, step.settings, fixed=fixed))
        if poll.phase == "revealed" and not page["reveal"]:  # presenter mode was left meanwhile
            page.adopt(dict(parse_qsl(poll.asked)) | {"present": "1"})
            Attempt(step, page).reveal()
        with suppress(StoreDown):
            while page["reveal"] and poll.phase != self.phases[-1]:  # by the board's own key
                self.advance(page)
        page.save()
        return page

    def question(self, page: PageState) -> str:
        if self.form.kind == "survey":
            return (
                SCALING if self.poll.phase != "open" else "Answer on your phone to add your point."
            )
        return self.form.prompt

    def forward(self, page: PageState) -> Action | None:
        def advance() -> None:
            with suppress(StoreDown):  # `publish` says so
                self.advance(page)

        return None if self.poll.phase == self.phases[-1] else advance

    def backward(self, page: PageState) -> Action | None:
        return (
            None
            if self.poll.phase == "open" and not self.poll.rounds
            else lambda: self.retreat(page)
        )

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        self.publish()  # before a slow picture, so that the phones do not wait for it
        layout = self._layout
        if layout == "column":
            picture, panel = st.columns((11, 9), gap="small")
        else:
            panel, picture = st.container(), st.container()
        with panel:
            _panel(self.room, self._words(layout), self, again=self.vote_again)
        if layout != "full":
            with picture:
                self._picture(page, layout)

    @property
    def _on_board(self) -> bool:
        """Whether the answers show on the board, and not as a histogram."""
        return self.form.kind in ("move", "add", "pick") or "x" in self.form.reached

    @property
    def _layout(self) -> Layout:
        form, phase = self.form, self.poll.phase
        if isinstance(self.ref, QuestionRef):
            picture = worked_picture(self.ref) if phase == "revealed" else form.picture
            two = self._on_board and phase == "shown" and len(self.poll.rounds) > 1
            if picture and not (picture.maps or two):
                return "column"
            if not picture:
                return "full"
        return "full" if phase == "shown" and not self._on_board else "strip"

    def _words(self, layout: Layout) -> dict[str, Any]:
        form, poll = self.form, self.poll
        words: dict[str, Any] = {
            "layout": layout,
            "kind": form.kind,
            "phase": poll.phase,
            "round": poll.round,
        }
        words |= {"table": form.table, "place": f"{self.step} of {len(self.lecture.deck.stops)}"}
        words["did"] = "got there" if form.kind == "goal" and not form.reached else "answered"
        last = poll.rounds[-1] if poll.rounds and poll.phase != "open" else None
        if last:
            words |= {"answered": last.answered, "present": last.present}
        if form.kind == "survey":
            words["scene"] = last and public_link(HOME, dict(parse_qsl(poll.asked)))
        elif last and poll.phase != "closed" and not self._on_board:
            bars = histogram(poll.rounds[-2:], form.choices, poll.answer)
            words["bars"] = [
                {"label": label, "counts": counts, "right": right and poll.phase == "revealed"}
                for label, counts, right in bars
            ]
        elif form.kind == "option":
            words["bars"] = [{"label": label, "counts": []} for _, label in form.choices]
        if poll.phase == "revealed":
            words |= {"answer": poll.answer, "takeaway": poll.takeaway}
            if last and last.is_graded:
                words |= {"right": last.right, "wrong": last.commonest_wrong}
        return words

    def _picture(self, page: PageState, layout: Layout) -> None:
        ref, form, poll = self.ref, self.form, self.poll
        revealed = poll.phase == "revealed"
        if isinstance(ref, SurveyRef):
            return self._survey(ref)
        if isinstance(ref, StepRef):
            if poll.phase != "shown":
                with st.container(key=f"picture-{ref.key.replace('/', '-')}"):
                    return step_of(ref).body(page)
            scene, spec = page.scene, replace(ASKING, handle="none")
        elif isinstance(ref, SceneRef):
            scene, spec = ref.scene, ALIVE if revealed or not form.picture else ASKING
        else:
            picture = worked_picture(ref) if revealed else form.picture
            assert picture
            shape = "maps" if picture.maps else layout
            scene, spec = picture.scene, picture_board(picture, shape)
        if self._on_board and poll.phase in ("shown", "revealed"):
            rounds = poll.rounds[-1 if revealed else -2 :]
            return board(self._own_page(scene), with_answers(spec, form, rounds))
        return board(self._own_page(scene), spec)

    def _survey(self, ref: SurveyRef) -> None:
        poll = self.poll
        if poll.phase == "open":
            arriving = replace(ASKING, handle="none", addons=[Addon("crowd", {"arriving": True})])
            return board(self._own_page(survey_scene(ref)), arriving)
        counted = survey_scene(ref, poll.rounds[-1].responses)
        page = self._own_page(counted)
        page.set(edits=SceneRef(poll.asked).scene.edits)
        if poll.phase == "revealed":
            return board(page, scaling_board)

        def keep_removals() -> str:
            poll.asked = playground_link(replace(counted, edits=page.scene.edits))
            return poll.asked

        page.watched = keep_removals  # the board calls it whenever the hand comes to rest
        return board(page, Board(sliders=("k",), handle="none", table="none", tools=("delete",)))

    def _own_page(self, scene: Scene) -> PageState:
        page = scratch_page(f"{self.key}/board", scene)
        page.set(present=True)
        return page
