"""A simulated student, who speaks Streamlit's websocket protocol as a browser does."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets import Subprotocol
from websockets.asyncio.client import ClientConnection, connect

from knn_lab.board.blobs.wire import MAX_BLOBS
from knn_lab.shell.menu import LESSONS
from tests.support.harness import screens

PATIENCE = 60  # seconds without a message before an answer counts as lost
DELAY = 0.15  # a round trip over a lecture hall's Wi-Fi
STOP_SECONDS = 0.2  # how long a hand stays on each stop of a slider
# Listed beforehand: importing a lesson would stop every student's turn, and count as their wait.
SCREENS = {route: screens(route) for route in LESSONS}


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[ClientConnection]:
    async with connect(
        f"ws://127.0.0.1:{port}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        open_timeout=PATIENCE,
        ping_interval=None,
        proxy=None,
        compression=None,
    ) as socket:
        yield socket


class Tab:
    """One browser tab: its address, its widgets and what the server last showed it."""

    def __init__(self, socket: ClientConnection, rng: random.Random, delay: float = 0) -> None:
        self.socket, self.rng, self.delay = socket, rng, delay
        self.route, self.query, self.session = "", "", ""
        self.hashes: dict[str, str] = {}
        self.states: dict[str, tuple[str, Any]] = {}
        self.elements: list[Any] = []
        self.blocks: list[Any] = []
        self.fragment = ""
        self.board: Any = None
        self.header: dict[str, Any] = {}
        self.have: dict[str, None] = {}

    async def open(self, route: str = "", query: str = "") -> None:
        self.route, self.query, self.states = route, query, {}
        await self.rerun()
        for each in self.shown("bidi_component"):
            if each.component_name == "knn_greeting":  # a new visit hands over its stored record
                hello = [{"event": "hello", "value": {"root": "", "record": None}}]
                trigger = _make_trigger_id(each.id, "events")
                self.states[trigger] = "json_trigger_value", json.dumps(hello)
                await self.rerun()
                del self.states[trigger]

    async def rerun(self, fragment: str = "", click: str = "") -> None:
        """Send the widgets' states, and read until the script has finished."""
        message = BackMsg()
        ask = message.rerun_script
        ask.query_string, ask.page_name, ask.fragment_id = self.query, self.route, fragment
        ask.page_script_hash = self.hashes.get(self.route, "")
        for widget, (kind, value) in self.states.items():
            ask.widget_states.widgets.add(id=widget, **{kind: value})
        if click:
            ask.widget_states.widgets.add(id=click, trigger_value=True)
        await asyncio.sleep(self.delay)
        await self.socket.send(message.SerializeToString())
        if not fragment:
            self.elements, self.blocks, self.board = [], [], None
        while not self._take(await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE)):
            pass

    async def unfold(self, label: str) -> None:
        """Open the expander with this label."""
        [folded] = (each.expandable for each in self.blocks if each.expandable.label == label)
        self.states[folded.id] = "bool_value", True
        await self.rerun()

    def shown(self, kind: str) -> list[Any]:
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    def _take(self, data: bytes) -> bool:
        message = ForwardMsg.FromString(data)
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.session = message.new_session.initialize.session_id
        elif kind == "navigation":
            self.hashes = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif kind == "delta" and message.delta.HasField("add_block"):
            self.blocks.append(message.delta.add_block)
        elif kind == "delta" and message.delta.HasField("new_element"):
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"The page /{self.route}?{self.query} failed.")
            if element.bidi_component.component_name == "knn_board":
                self.board, self.fragment = element.bidi_component.id, message.delta.fragment_id
                reply = element.bidi_component.bytes
                self.header = json.loads(reply[4 : 4 + int.from_bytes(reply[:4], "little")])
                for key in self.header["needs"]:
                    self.have.pop(key, None)
                    self.have[key] = None
            elif not element.HasField("plotly_chart"):
                self.elements.append(element)
        finished = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return bool(kind == "script_finished" and finished)


class Student(Tab):
    """A hand on KNN Lab, which sends what board/js/channel.js would."""

    def __init__(self, socket: ClientConnection, rng: random.Random, delay: float = DELAY) -> None:
        super().__init__(socket, rng, delay)
        self.waits: list[tuple[str, float]] = []  # what was waited for, and for how many seconds
        self.holds: list[bool] = []  # for each time a slider was held, whether it needed no server
        self.paused = 0.0  # seconds that a request was held back, which count as its wait

    async def act(self) -> None:
        luck, header = self.rng.random(), self.header if self.board else {}
        if self.route == "quiz" and luck < 0.8:
            await self._answer()
        elif luck < 0.3 and header.get("handle") in ("free", "x"):
            await asyncio.sleep(self.rng.uniform(0.5, 2))  # the drag itself is looked up
            x, y = self._somewhere()
            await self.ask("drag", set={"x": x, "y": y})
        elif luck < 0.7 and header.get("sliders"):
            await self.hold(self.rng.choice(header["sliders"]))
        elif luck < 0.8 and "move" in header.get("tools", ()):
            await self._move_a_point()
        else:
            await self.timed("page", self.open(*self.next_page()))

    def next_page(self) -> tuple[str, str]:
        """One playground in four shows a sample that nobody else has."""
        route = self.rng.choices(["", "quiz", self.rng.choice(list(LESSONS))], (2, 1, 3))[0]
        if route in LESSONS:
            return route, self.rng.choice(SCREENS[route]).partition("?")[2] + "&reveal=1"
        own = f"seed={self.rng.randrange(10**6)}" if self.rng.random() < 0.25 else "k=5"
        return route, "v=1&seed=1&n=20" if route else own

    async def rest(self, seconds: float) -> None:
        """Do nothing, while the board polls for what is sent ahead."""
        end, polls = time.monotonic() + seconds, 0
        while self.board and self.header["more"]:
            if time.monotonic() + (pause := self.header["more"] / 1000 * 1.2**polls) > end:
                break
            await asyncio.sleep(pause)
            await self.ask(None, rest=False)
            polls += 1
        await asyncio.sleep(end - time.monotonic())

    async def hold(self, slider: Mapping[str, Any]) -> None:
        """Slide through several stops, with one request in flight at most, and let go."""
        name, stops = slider["setting"], slider["stops"]
        at, by = stops.index(self.header["values"][name]), self.rng.randint(2, 6)
        step = -1 if at >= len(stops) - 1 or (at >= by and self.rng.random() < 0.5) else 1
        path = [stops[max(0, min(at + step * i, len(stops) - 1))] for i in range(1, by + 1)]
        start = time.monotonic()
        self.holds.append(self._looks_up(name))
        while (i := int((time.monotonic() - start) / STOP_SECONDS)) < by:
            if self._looks_up(name) or path[i] == self.header["values"][name]:
                await asyncio.sleep(STOP_SECONDS / 2)
            elif await self._may_draft(start + by * STOP_SECONDS):
                i = min(int((time.monotonic() - start) / STOP_SECONDS), by - 1)
                await self.ask("slider", set={name: path[i]}, draft=True, rest=False)
        await self.ask("slider", set={name: path[-1]})

    async def ask(self, kind: str | None, **request: object) -> None:
        """`kind` names the wait, unless nobody is waiting."""
        number, have = f"{self.rng.random()}", list(self.have)[-MAX_BLOBS:]
        request = {"id": number, "rest": True, "have": have} | request
        self.states[self.board] = "json_value", json.dumps({"request": request})
        await self.timed(kind, self.rerun(self.fragment))
        if self.header["ack"] != number or self.header["notice"]:
            raise RuntimeError(f"The board on /{self.route} said: {self.header['notice']}")

    async def timed(self, kind: str | None, work: Any) -> None:
        start, self.paused = time.monotonic() - self.paused, 0
        await work
        if kind:
            self.waits.append((kind, time.monotonic() - start))

    def _looks_up(self, name: str) -> bool:
        sent = all(name in panel.get("ahead", ["k"]) for panel in self.header["panels"])
        return sent and (name == "k" or not self.header["addons"])

    async def _may_draft(self, letting_go: float) -> bool:
        """Pause if the server is behind. False if the hand lets go first."""
        pause, held = self.header.get("pause", 0) / 1000, max(letting_go - time.monotonic(), 0)
        self.paused += min(pause, held)
        await asyncio.sleep(min(pause, held))
        return bool(pause < held)

    def _somewhere(self) -> tuple[float, float]:
        left, right, bottom, top = self.header["window"]
        return round(self.rng.uniform(left, right), 2), round(self.rng.uniform(bottom, top), 2)

    async def _move_a_point(self) -> None:
        end = time.monotonic() + self.rng.uniform(0.5, 1.5)
        while True:
            move = {"op": "edit", "row": 0, "point": [*self._somewhere(), 0]}
            if not await self._may_draft(end):
                return await self.ask("training point", ops=[move])
            await self.ask("training point", held=move, draft=True, rest=False)

    async def _answer(self) -> None:
        """Questions that are answered on the board are skipped, which shows the same working."""
        self.states = {
            **{r.id: ("string_value", self.rng.choice(r.options)) for r in self.shown("radio")},
            **{box.id: ("string_value", "2.5") for box in self.shown("text_input")},
        }
        buttons = {button.label: button.id for button in self.shown("button")}
        label = next((name for name in ("Check", "Next", "Skip") if name in buttons), None)
        await self.timed("quiz", self.rerun(click=buttons[label]) if label else self.open())
