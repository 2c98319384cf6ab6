"""A class on one server: `python -m benchmarks.load [class] [capacity] [memory]`.

Students arrive within 10 s of a cold start, then each acts every 5 s or so. They, the server and
one real Chromium all share this machine, on loopback.
"""

import asyncio
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser
from websockets import Subprotocol
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.student import PATIENCE, BaselineStudent, Student
from benchmarks.timing import (
    APPS,
    BOARD_ANSWERED,
    drag_rates,
    handle_center,
    load_ms,
    megabytes,
    print_table,
    probed,
    reaction_ms,
)
from tests.support.harness import ROOT, Server, chromium

APP = ROOT / "app.py"
ARRIVAL, PAUSE = 10, 5


@dataclass
class Outcome:
    firsts: list[float] = field(default_factory=list)
    answers: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    megabytes: float = 0  # at the peak

    @property
    def later(self) -> list[float]:
        return [elapsed for times in self.answers.values() for elapsed in times]


def p95(times: Sequence[float]) -> float:
    return float(np.percentile(times, 95)) if times else float("inf")


def files_of(script: Path) -> list[str]:
    """What a browser with an empty cache fetches for the app's first page."""
    with Server(script) as server, chromium() as browser:
        me = probed(browser, server.url)
        load_ms(me, "/")
        fetched = me.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    return ["/", *(url.removeprefix(server.url) for url in fetched if url.startswith(server.url))]


def fetch(port: int, files: Sequence[str]) -> None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        for path in files:
            connection.request("GET", path)
            (response := connection.getresponse()).read()
            if response.status != 200:
                raise RuntimeError(f"{path} gave {response.status}.")


def hold_class(
    port: int,
    pid: int,
    files: Sequence[str],
    size: int,
    length: float,
    baseline: bool = False,
    seed: int = 0,
) -> Outcome:
    outcome, end = Outcome(), time.monotonic() + length

    async def attend(rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, ARRIVAL))
        start, url = time.monotonic(), f"ws://127.0.0.1:{port}/_stcore/stream"
        student: Student | BaselineStudent | None = None
        try:
            await asyncio.to_thread(fetch, port, files)
            async with connect(
                url,
                subprotocols=[Subprotocol("streamlit")],
                max_size=None,
                open_timeout=30,
                ping_interval=None,
                proxy=None,
                compression=None,
            ) as socket:
                student = (BaselineStudent if baseline else Student)(socket, rng)
                await student.open()
                outcome.firsts.append(time.monotonic() - start)
                await student.follow_up()
                while time.monotonic() + (pause := PAUSE * rng.uniform(0.5, 1.5)) < end:
                    await asyncio.sleep(pause)
                    start = time.monotonic()
                    kind = await student.act()
                    outcome.answers[kind].append(time.monotonic() - start)
                    await student.follow_up()
        except (WebSocketException, HTTPException, OSError, RuntimeError) as error:
            outcome.errors.append(f"{error!r} at {student and (student.route, student.query)}")

    async def everyone() -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(size))
        lesson = asyncio.gather(*(attend(random.Random(f"{seed} {i}")) for i in range(size)))
        while not lesson.done():
            outcome.megabytes = max(outcome.megabytes, megabytes(pid))
            await asyncio.sleep(0.25)
        await lesson

    asyncio.run(everyone())
    for kind, times in outcome.answers.items():
        print(
            f"  {kind}: {len(times)}, median {np.median(times):.3f}, 95% {p95(times):.3f}",
            file=sys.stderr,
        )
    print(*outcome.errors[:3], sep="\n", file=sys.stderr)
    return outcome


def cells(outcome: Outcome) -> Sequence[str]:
    return (
        f"{p95(outcome.firsts):.1f} s",
        f"{np.median(outcome.later) * 1000:.0f} ms",
        f"{p95(outcome.later) * 1000:.0f} ms",
        f"{len(outcome.errors)}",
        f"{outcome.megabytes:.0f} MB",
    )


HEADS = "First picture, 95%", "Answers, median", "Answers, 95%", "Errors", "Peak memory"


def one_class(browser: Browser, files: Sequence[str]) -> None:
    me = probed(browser, "")
    me.page.goto("data:text/html,blank")
    blank = drag_rates(me, (400, 300))["frames"]
    with Server() as server, ProcessPoolExecutor(1) as pool:
        running = pool.submit(hold_class, server.port, server.process.pid, files, 150, 70)
        time.sleep(ARRIVAL / 2)
        first = load_ms(me, server.url)
        time.sleep(15)
        frames = drag_rates(me, handle_center(me))["frames"]
        me.settle()
        press = partial(me.slider("Weighting").press, "ArrowRight")
        change = np.median([reaction_ms(me, press, BOARD_ANSWERED) for _ in range(5)])
        me.page.context.close()
        print_table(("Students", *HEADS), [("150", *cells(running.result()))])
    felt = f"{first / 1000:.1f} s", f"{frames / blank:.0%} of a blank page's", f"{change:.0f} ms"
    print_table(("In Chromium: first picture", "Frame rate in a drag", "A new weighting"), [felt])


def capacity() -> Iterator[Sequence[str]]:
    """Ever larger classes, until 95% of answers no longer come within a second."""
    for name, script, sizes in (
        ("KNN Lab", APP, (300, 375, 450, 600, 750)),
        ("Baseline", APPS / "baseline.py", (22, 30, 45, 60, 90)),
    ):
        baseline, files = script != APP, files_of(script)
        for size in sizes:
            with Server(script) as server:
                outcome = hold_class(server.port, server.process.pid, files, size, 70, baseline)
            yield name, f"{size}", *cells(outcome)
            if outcome.errors or p95(outcome.later) > 1:
                break


def ten_classes() -> Iterator[Sequence[str]]:
    files = files_of(APP)
    with Server() as server:
        for i in range(10):
            outcome = hold_class(server.port, server.process.pid, files, 150, 40, seed=i)
            yield f"{i + 1}", *cells(outcome)


def main(parts: Sequence[str]) -> None:
    if "class" in parts:
        files = files_of(APP)
        with chromium() as browser:
            one_class(browser, files)
    if "capacity" in parts:
        print_table(("App", "Students", *HEADS), capacity())
    if "memory" in parts:
        print_table(("Class in a row", *HEADS), ten_classes())


if __name__ == "__main__":
    main(sys.argv[1:] or ("class", "capacity", "memory"))
