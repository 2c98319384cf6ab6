"""A class on one server: `python -m benchmarks.load`.

Students arrive within 10 s at a server that one visitor has woken, and that has since come to rest.
Each then acts and rests in turn, 150 ms away from it. They and the server share this machine.
"""

import asyncio
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import numpy as np
from websockets.exceptions import WebSocketException

from benchmarks.machine import cpu_seconds, half_a_core, peak_memory, wait_until_idle
from benchmarks.student import PATIENCE, Student, Tab, connected
from benchmarks.timing import load_ms, options, print_table, probed
from tests.support.harness import ROOT, Server, chromium

ARRIVAL, PAUSE = 10, 5
FAILURES = WebSocketException, HTTPException, OSError, RuntimeError


@dataclass
class Outcome:
    firsts: list[float] = field(default_factory=list)
    waits: list[tuple[str, float]] = field(default_factory=list)
    holds: list[bool] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def p95(times: Sequence[float]) -> float:
    return float(np.percentile(times, 95)) if times else float("inf")


def files_of(server: Server) -> list[str]:
    """What a browser with an empty cache fetches for the first page. This wakes the server."""
    with chromium() as browser:
        me = probed(browser, server.url)
        load_ms(me, "/")
        fetched = me.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    asyncio.run(wake(server.port))
    files = ["/", *(url.removeprefix(server.url) for url in fetched if url.startswith(server.url))]
    fetch(server.port, files)
    return files


async def wake(port: int) -> None:
    """Wait until the server has loaded its libraries."""
    async with connected(port) as socket:
        await Tab(socket, random.Random()).open("teach")


def fetch(port: int, files: Sequence[str]) -> None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        for path in files:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            (response := connection.getresponse()).read()
            if response.status != 200:
                raise RuntimeError(f"{path} gave {response.status}.")


async def hold_class(port: int, files: Sequence[str], size: int, length: float) -> Outcome:
    outcome, end = Outcome(), time.monotonic() + length

    async def attend(rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, ARRIVAL))
        start, student = time.monotonic(), None
        try:
            await asyncio.to_thread(fetch, port, files)
            async with connected(port) as socket:
                student = Student(socket, rng)
                student.waits, student.holds = outcome.waits, outcome.holds
                await student.open()
                outcome.firsts.append(time.monotonic() - start)
                while time.monotonic() + (pause := PAUSE * rng.uniform(0.5, 1.5)) < end:
                    await student.rest(pause)
                    await student.act()
        except FAILURES as error:
            outcome.errors.append(f"{error!r} at {student and (student.route, student.query)}")

    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(size))
    await asyncio.gather(*(attend(random.Random(i)) for i in range(size)))
    kinds = defaultdict(list)
    for kind, seconds in outcome.waits:
        kinds[kind].append(seconds)
    for kind, times in kinds.items():
        about = f"{len(times)}, median {np.median(times):.2f} s, 95% {p95(times):.2f} s"
        print(f"  {kind}: {about}", file=sys.stderr)
    for error in outcome.errors[:3]:
        print(f"  {error}", file=sys.stderr)
    return outcome


def class_row(
    checkout: Path, size: int, length: float, throttled: bool = False, early: bool = True
) -> Sequence[str]:
    """early: the server was woken in good time, and not just as the class came."""
    with Server(checkout / "app.py") as server:
        files, pid = files_of(server), server.process.pid
        if early:
            wait_until_idle(pid)
        before = cpu_seconds(pid)
        with peak_memory(pid) as memory, half_a_core(pid) if throttled else nullcontext():
            outcome = asyncio.run(hold_class(server.port, files, size, length))
        used = cpu_seconds(pid) - before
    waits = [seconds for _, seconds in outcome.waits]
    title = f"{size}" + " on half a core" * throttled
    return (
        title + ", just woken" * (not early) + f", `{checkout.name}`" * (checkout != ROOT),
        f"{p95(outcome.firsts):.1f} s",
        f"{np.median(waits):.2f} s",
        f"{p95(waits):.2f} s",
        f"{np.mean(outcome.holds):.0%}",
        f"{used:.1f} s",
        f"{max(memory):.0f} MB",
        f"{len(outcome.errors)}",
    )


def main() -> None:
    asked = options(__doc__)
    fewer, length = (10, 20) if asked.small else (1, 40)

    def rows() -> Iterator[Sequence[str]]:
        if asked.against:
            yield class_row(asked.against, 150 // fewer, length)
        yield class_row(ROOT, 150 // fewer, length)
        yield class_row(ROOT, 300 // fewer, length)
        yield class_row(ROOT, 100 // fewer, length, throttled=True)
        yield class_row(ROOT, 100 // fewer, length, throttled=True, early=False)

    heads = "First picture, 95%", "Answers, median", "Answers, 95%", "Sliders looked up"
    print_table(("Students", *heads, "Processor time", "Peak memory", "Errors"), rows())


if __name__ == "__main__":
    main()
