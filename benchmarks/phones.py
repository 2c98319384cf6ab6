"""Simulated phones in a live class, which send what classroom/live/js/phone.js would."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, cast

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from benchmarks.student import PATIENCE, Student, connected

PICTURE_AFTER = 0.5, 2  # seconds between which phones ask for one
CHECK_AFTER = 30, 60  # and for their card, if they have nothing else to say

type Answering = Callable[[random.Random, dict[str, Any]], object]  # from a phone's card


class Phone(Student):
    """Cards come unasked, so one task reads the socket and passes every message on."""

    def __init__(self, socket: ClientConnection, rng: random.Random) -> None:
        self._socket, self._inbox = socket, asyncio.Queue[bytes]()
        super().__init__(cast(ClientConnection, self), rng, delay=0)
        self.who = rng.randbytes(12).hex()
        self.card: dict[str, Any] = {}
        self.seen: dict[str, float] = {}  # when each ballot, phase and picture first came
        self._component = self._card_fragment = ""
        self._changed, self._talking = asyncio.Event(), asyncio.Lock()

    async def send(self, message: bytes) -> None:
        await self._socket.send(message)

    async def recv(self, decode: bool) -> bytes:
        return await self._inbox.get()

    async def listen(self) -> None:
        while data := await self._socket.recv(decode=False):
            self._inbox.put_nowait(data)
            if b"knn_phone" in data[:400]:
                delta = ForwardMsg.FromString(data).delta
                component = delta.new_element.bidi_component
                self._component, self._card_fragment = component.id, delta.fragment_id
                sent = component.bytes
                self.card = json.loads(sent[4 : 4 + int.from_bytes(sent[:4], "little")])
                self.seen.setdefault(f"{self.card.get('place')} {self.card['phase']}", time.time())
                self._changed.set()

    async def tell(self, **message: object) -> None:
        message |= {"who": self.who, "ballot": self.card.get("ballot")}
        trigger = _make_trigger_id(self._component, "events")
        async with self._talking:
            event = [{"event": "message", "value": message}]
            self.states[trigger] = "json_trigger_value", json.dumps(event)
            await self.rerun(self._card_fragment)
            del self.states[trigger]

    async def check_in(self) -> None:
        while True:
            await asyncio.sleep(self.rng.uniform(*CHECK_AFTER))
            await self.tell()

    async def follow(self) -> None:
        """Fetch each picture, and then what its board sends ahead."""
        drawn = ""
        while await self._changed.wait():
            self._changed.clear()
            if (name := self.card.get("picture")) and name != drawn:
                await asyncio.sleep(self.rng.uniform(*PICTURE_AFTER))
                drawn, self.board = name, None
                await self.tell(picture=True)
                self.seen.setdefault(f"picture {name}", time.time())
                while self.board and self.header["more"] and self.card["picture"] == name:
                    await asyncio.sleep(self.header["more"] / 1000)
                    async with self._talking:
                        await self.ask(None, rest=False)


@dataclass
class Crowd:
    port: int
    tasks: asyncio.TaskGroup
    phones: list[Phone] = field(default_factory=list)

    async def join(self, code: str, size: int, within: float = 0) -> list[float]:
        """How long each phone took, from its connection to its seat."""

        async def attend(rng: random.Random, seated: asyncio.Future[float]) -> None:
            await asyncio.sleep(rng.uniform(0, within))
            start = time.time()
            async with connected(self.port) as socket, asyncio.TaskGroup() as own:
                phone = Phone(socket, rng)
                own.create_task(phone.listen())
                await phone.open("live", f"code={code}")
                await phone.tell(cold=True)
                self.phones.append(phone)
                seated.set_result(time.time() - start)
                own.create_task(phone.check_in())
                await phone.follow()

        seats = [asyncio.Future[float]() for _ in range(size)]
        for number, seated in enumerate(seats, start=len(self.phones)):
            self.tasks.create_task(attend(random.Random(f"{self.port} {number}"), seated))
        return await asyncio.gather(*seats)

    async def vote(self, answering: Answering, within: float = 0) -> list[float]:
        """When each vote was cast, in order."""

        async def cast_one(phone: Phone) -> float:
            await asyncio.sleep(phone.rng.uniform(0, within))
            moment = time.time()
            await phone.tell(entry=answering(phone.rng, phone.card))
            phone.waits.append(("vote", time.time() - moment))
            return moment

        return sorted(await asyncio.gather(*map(cast_one, self.phones)))

    async def arrivals(self, what: str) -> list[float]:
        """When each phone first saw this, such as "2 of 3 open"."""
        async with asyncio.timeout(PATIENCE):
            while not all(what in phone.seen for phone in self.phones):
                await asyncio.sleep(0.05)
        return [phone.seen[what] for phone in self.phones]


class _Dismissed(Exception):
    pass


@asynccontextmanager
async def crowd_at(port: int) -> AsyncIterator[Crowd]:
    try:
        async with asyncio.TaskGroup() as tasks:
            yield Crowd(port, tasks)
            raise _Dismissed
    except* _Dismissed:
        pass


@contextmanager
def crowd_beside(port: int) -> Iterator[tuple[Crowd, Callable[[Coroutine[Any, Any, Any]], Any]]]:
    """A crowd on a thread of its own, beside a browser, and a way to run its methods there."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    ready: asyncio.Queue[Crowd] = asyncio.Queue()

    async def stay() -> None:
        async with crowd_at(port) as crowd:
            ready.put_nowait(crowd)
            await asyncio.Future()

    def run(work: Coroutine[Any, Any, Any]) -> Any:
        doing = asyncio.run_coroutine_threadsafe(work, loop)
        wait([doing, staying], 3 * PATIENCE, FIRST_COMPLETED)
        return (staying if staying.done() else doing).result(0)  # it stays until a phone fails

    staying = asyncio.run_coroutine_threadsafe(stay(), loop)
    try:
        yield run(ready.get()), run
    finally:
        staying.cancel()
