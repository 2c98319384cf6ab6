"""A simulated student, who speaks Streamlit's websocket protocol as a browser does."""

import asyncio
import json
import random
from collections.abc import Mapping
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from knn_lab.shell.menu import MENU

PATIENCE = 30  # seconds without a message before an answer counts as lost


class Tab:
    """One browser tab: its address, its widgets and what the server last showed it."""

    def __init__(self, socket: ClientConnection, rng: random.Random) -> None:
        self.socket, self.rng = socket, rng
        self.route, self.query = "", ""
        self.hashes: dict[str, str] = {}
        self.states: dict[str, tuple[str, Any]] = {}
        self.elements: list[Any] = []
        self.fragment = ""
        self.board: Any = None
        self.header: dict[str, Any] = {}
        self.have: dict[str, None] = {}

    async def open(self, route: str = "", query: str = "") -> None:
        self.route, self.query, self.states = route, query, {}
        await self.rerun()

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
        await self.socket.send(message.SerializeToString())
        if not fragment:
            self.elements, self.board = [], None
        while not self._take(await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE)):
            pass

    async def follow_up(self) -> None:
        """What a browser does by itself after an answer."""

    def shown(self, kind: str) -> list[Any]:
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    def _take(self, data: bytes) -> bool:
        message = ForwardMsg.FromString(data)
        kind = message.WhichOneof("type")
        if kind == "navigation":
            self.hashes = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
        elif kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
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
    """On KNN Lab."""

    async def act(self) -> str:
        """Do one thing, and say what."""
        luck = self.rng.random()
        if self.route == "quiz" and luck < 0.8:
            return await self._answer()
        sliders = [s for s in self.header.get("sliders", ()) if s["setting"] in ("k", "p")]
        if self.board and luck < 0.4:
            left, right, bottom, top = self.header["window"]
            x, y = self.rng.uniform(left, right), self.rng.uniform(bottom, top)
            await self._ask({"x": x, "y": y})
            return "drag"
        if self.board and sliders and luck < 0.8:
            slider, unseen = self.rng.choice(sliders), self.rng.random() < 0.25
            # A lesson has fixed points, but a new draw is computed afresh just as a new sample is.
            name, usual = ("draw", 0) if self.route else ("seed", 103)
            wish = {name: self.rng.randrange(10**6) if unseen else usual}
            wish[slider["setting"]] = self.rng.choice(slider["stops"][:15])
            await self._ask(wish, held=slider["setting"] == "p")  # k needs nothing until let go
            return "unseen scene" if unseen else "change"
        route = self.rng.choices(["", "quiz", self.rng.choice(list(MENU["Go deeper"]))], (2, 1, 2))[
            0
        ]
        await self.open(route, {"": "", "quiz": "v=1&seed=1&n=20"}.get(route, "reveal=1"))
        return "page"

    async def follow_up(self) -> None:
        """Let go of the slider, and fetch what was held back."""
        if self.board and (self.header["draft"] or self.header["more"]):
            await self._ask({})

    async def _ask(self, settings: Mapping[str, object], held: bool = False) -> None:
        number = f"{self.rng.random()}"
        have = list(self.have)[-48:]
        request = {"id": number, "set": settings, "draft": held, "rest": not held, "have": have}
        self.states[self.board] = "json_value", json.dumps({"request": request})
        await self.rerun(self.fragment)
        if self.header["ack"] != number or self.header["notice"]:
            raise RuntimeError(f"The board on /{self.route} refused {settings}.")

    async def _answer(self) -> str:
        """Questions that are answered on the board are skipped, which shows the same working."""
        self.states = {
            **{r.id: ("string_value", self.rng.choice(r.options)) for r in self.shown("radio")},
            **{box.id: ("string_value", "2.5") for box in self.shown("text_input")},
        }
        buttons = {button.label: button.id for button in self.shown("button")}
        label = next((name for name in ("Check", "Next", "Skip") if name in buttons), None)
        if label:
            await self.rerun(click=buttons[label])
        else:
            await self.open()
        return "quiz"


class BaselineStudent(Tab):
    """On the ordinary app, where all there is to do is to move a slider."""

    async def act(self) -> str:
        sliders = {slider.label: slider.id for slider in self.shown("slider")}
        choices = {"x": range(9), "k": range(1, 16), "Metric": (1, 2)}
        name = self.rng.choices(list(choices), (2, 1, 1))[0]
        self.states[sliders[name]] = (
            "double_array_value",
            {"data": [self.rng.choice(choices[name])]},
        )
        await self.rerun()
        return "change"
