"""What strains a server most, each on a fresh one: `python -m benchmarks.strain`."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import numpy as np
from streamlit.proto.Common_pb2 import FileUploaderState

from benchmarks.load import p95, wake
from benchmarks.machine import megabytes, peak_memory, wait_until_idle
from benchmarks.room import hold_room
from benchmarks.student import PATIENCE, Student, Tab, connected
from benchmarks.timing import options, print_table
from knn_lab.scenes.edits import Edits, write_edits
from tests.support.harness import ROOT, Server

type Situation = Callable[[Server, int], Coroutine[None, None, str]]


def crowded_link() -> str:
    """1,200 points of 10 classes on 20 spots, where ties of both kinds are everywhere."""
    rng = random.Random(0)
    added = tuple((1.0 + 2 * rng.randrange(5), 2.0 * rng.randrange(4), i % 10) for i in range(1200))
    edits = write_edits(Edits(added=added, classes=tuple("ABCDEFGHIJ")))
    rules = {"k": 50, "p": 3, "w": 2, "dties": "random", "vties": "weighted"}
    return urlencode({"data": "blank", "edits": edits} | rules)


def slider(student: Student, setting: str) -> dict[str, object]:
    return dict(next(each for each in student.header["sliders"] if each["setting"] == setting))


async def bystander(server: Server, _: int) -> str:
    async with connected(server.port) as one, connected(server.port) as other:
        heavy, light = Student(one, random.Random(1)), Student(other, random.Random(2))
        await light.open()

        async def crowd() -> None:
            await heavy.timed("page", heavy.open("", crowded_link()))
            for _ in range(3):
                await heavy.rest(1)
                await heavy.hold(slider(heavy, "w"))

        crowding = asyncio.create_task(crowd())
        while not crowding.done():
            await light.ask("scene", set={"seed": light.rng.randrange(10**6)})
        await crowding
    bystanders, own = (max(seconds for _, seconds in each.waits) for each in (light, heavy))
    return f"The longest wait: {bystanders:.2f} s for the bystander, {own:.1f} s on that scene"


async def newcomer(server: Server, fewer: int) -> str:
    async def leave(seed: int) -> None:
        async with connected(server.port) as socket:
            with suppress(TimeoutError):
                link = f"n=1000&k=30&p=3&seed={seed}"
                await asyncio.wait_for(Student(socket, random.Random()).open("", link), 8)

    await asyncio.gather(*map(leave, range(150 // fewer)))
    start = time.monotonic()
    async with connected(server.port) as socket:
        await Student(socket, random.Random()).open("", "seed=999999")
    return f"First picture after {time.monotonic() - start:.1f} s"


async def accuracy(server: Server, fewer: int) -> str:
    async def look(seed: int) -> float:
        async with connected(server.port) as socket:
            tab = Tab(socket, random.Random())
            await tab.open("", f"n=1000&scale=robust&seed={seed}")
            await together.wait()
            start = time.monotonic()
            await tab.unfold("Accuracy")
            return time.monotonic() - start

    together = asyncio.Barrier(60 // fewer)
    waits = await asyncio.gather(*map(look, range(together.parties)))
    return f"The last has it after {max(waits):.0f} s"


def table(size: float, seed: int) -> bytes:
    """A CSV file of about this many megabytes, with at most 50,000 rows."""
    features = max(12, int(size * 2.6))
    X = np.random.default_rng(seed).normal(size=(int(size * 1e6 / (8.5 * features)), features))
    labels = np.where(X[:, 0] + X[:, 1] > 0, "yes", "no")
    line = ",".join(["%.5f"] * features)
    rows = (f"{line % tuple(row)},{label}" for row, label in zip(X, labels, strict=True))
    return "\n".join([",".join([*(f"x{i}" for i in range(features)), "label"]), *rows]).encode()


async def upload(tab: Tab, port: int, content: bytes) -> float:
    """Seconds from when the file has been sent until the lab has answered."""
    name = f"{tab.rng.random()}"
    part = '--edge\r\nContent-Disposition: form-data; name="file"; filename="table.csv"\r\n\r\n'

    def put() -> None:
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request(
                "PUT",
                f"/_stcore/upload_file/{tab.session}/{name}",
                part.encode() + content + b"\r\n--edge--\r\n",
                {"Content-Type": "multipart/form-data; boundary=edge"},
            )
            if (status := connection.getresponse().status) != 204:
                raise RuntimeError(f"The upload gave {status}.")

    await asyncio.to_thread(put)
    state, start = FileUploaderState(), time.monotonic()
    state.uploaded_file_info.add(name="table.csv", size=len(content), file_id=name)
    tab.states = {tab.shown("file_uploader")[0].id: ("file_uploader_state_value", state)}
    await tab.rerun()
    return time.monotonic() - start


def refusals(tab: Tab) -> list[str]:
    return [alert.body for alert in tab.shown("alert") if alert.format == alert.ERROR]


async def refused(server: Server, fewer: int) -> str:
    content, after = b"a,b,c\n" + b"1.5,2.5,yes\n" * (2_000_000 // min(fewer, 5)), []
    async with connected(server.port) as socket:
        await (tab := Tab(socket, random.Random())).open("lab")
        for _ in range(6):
            await upload(tab, server.port, content)
            if not refusals(tab):
                raise RuntimeError("The lab took a file with too many rows.")
            after.append(f"{megabytes(server.process.pid):.0f}")
    return f"After each: {', '.join(after)} MB"


async def uploads(server: Server, fewer: int) -> str:
    minute, rng = 60 / fewer, random.Random(0)
    sizes = [*np.geomspace(0.1, 5, 40 // fewer), *[20 / fewer] * max(1, 6 // fewer)]
    starts = [minute if i >= 40 // fewer else rng.uniform(0, minute) for i in range(len(sizes))]
    files = [table(size, seed) for seed, size in enumerate(sizes)]
    everyone, small, turned_away = asyncio.Barrier(len(files)), [], []

    async def send(content: bytes, start: float) -> None:
        await asyncio.sleep(start)
        async with connected(server.port) as socket:
            await (tab := Tab(socket, random.Random())).open("lab")
            sent = len(content) <= tab.shown("file_uploader")[0].max_upload_size_mb * 2**20
            seconds = await upload(tab, server.port, content) if sent else 0
            if refusals(tab) or not sent:
                turned_away.append(len(content) / 1e6)
            elif len(content) <= 2.1e6:
                small.append(seconds)
            await everyone.wait()  # the tab stays open, and keeps its table

    beside = hold_room(server.port, 150 // fewer, minute + 15)
    votes, *_ = await asyncio.gather(beside, *map(send, files, starts, strict=True))
    return (
        f"95% of the files up to 2 MB are answered within {p95(small):.1f} s; "
        f"{len(turned_away)} of {len(files)} are turned away, "
        f"the smallest of {min(turned_away, default=0):.1f} MB; "
        f"95% of votes are counted within {p95(votes or []):.2f} s"
    )


SITUATIONS: dict[str, Situation] = {
    "Someone moves Weighting on 1,200 points that are full of ties": bystander,
    "A newcomer, after 150 students with heavy scenes have left": newcomer,
    "60 students open Accuracy on 1,000 points with a scaler": accuracy,
    "One tab sends a refused 24 MB file six times": refused,
    "40 uploads of 0.1 to 5 MB in a minute, then 6 of 20 MB, beside a live room of 150": uploads,
}


def rows(fewer: int) -> Iterator[Sequence[str]]:
    for title, situation in SITUATIONS.items():
        with Server(ROOT / "app.py", "--server.enableXsrfProtection=false") as server:
            asyncio.run(wake(server.port))
            if fewer == 1:
                wait_until_idle(server.process.pid)
            with peak_memory(server.process.pid) as memory:
                found = asyncio.run(situation(server, fewer))
        yield title, found, f"{max(memory):.0f} MB"


def main() -> None:
    print_table(("Situation", "Result", "Peak memory"), rows(10 if options(__doc__).small else 1))


if __name__ == "__main__":
    main()
