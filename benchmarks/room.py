"""A live class on one server: `python -m benchmarks.room`.

Chromium is the projector and one of the phones. The other phones are simulated. All of them and the
server share this machine. The class answers a lesson step, sees it revealed, and moves on to a
question that is answered on the board.
"""

import random
import time
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qs

from playwright.sync_api import Browser, expect

from benchmarks.load import p95, wake
from benchmarks.machine import cpu_seconds, half_a_core, peak_memory, wait_until_idle
from benchmarks.phones import crowd_at, crowd_beside
from benchmarks.student import Tab, connected
from benchmarks.timing import drag_rates, handle_center, options, print_table, probed
from knn_lab.classroom.deck import Deck, write_deck
from knn_lab.classroom.plans import NEIGHBORS, VOTE
from tests.support.harness import Server, chromium

DECK = f"deck={write_deck(Deck((VOTE, NEIGHBORS)))}"
VOTING, WAITING = 10, 4  # seconds

# Note the time of every change in the projector's count.
_WATCH = """() => {
  const count = document.querySelector(".knn-hall .count");
  globalThis.counts = [];
  new MutationObserver(() => counts.push([parseInt(count.textContent), Date.now() / 1000]))
    .observe(count, { childList: true });
}"""


def any_option(rng: random.Random, card: dict[str, Any]) -> list[float]:
    return [rng.choice(card["choices"])[0]]


def measure(browser: Browser, size: int, throttled: bool) -> dict[str, str]:
    with Server() as server, crowd_beside(server.port) as (crowd, run):
        run(wake(server.port))
        pid, found = server.process.pid, {}
        wait_until_idle(pid)
        host, real = probed(browser, server.url), probed(browser, server.url)
        real.page.set_viewport_size({"width": 390, "height": 844})
        count = host.page.locator(".knn-hall .count")

        def click(what: str) -> float:
            """The time of the click, once it has reached every phone."""
            start = time.time()
            host.page.keyboard.press("PageDown")
            run(crowd.arrivals(what))
            return start

        def since(start: float, what: str) -> str:
            return f"{p95([at - start for at in run(crowd.arrivals(what))]):.2f} s"

        def picture() -> str:
            return f"picture {crowd.phones[0].card['picture']}"

        host.open(f"/teach?{DECK}")
        host.press("Go live")
        real.open(f"/live?code={host.params['room']}")
        with peak_memory(pid) as memory, half_a_core(pid) if throttled else nullcontext():
            before = cpu_seconds(pid)
            joins = run(crowd.join(host.params["room"], size, within=size / 15))
            found["Processor time per seat"] = f"{(cpu_seconds(pid) - before) / size * 1e3:.0f} ms"
            found["Joining, at 15 phones a second"] = f"{p95(joins):.2f} s"
            expect(count).to_have_text(f"{size + 1} joined", timeout=60_000)
            start = click("1 of 2 open")
            found["A lesson step's question arrives"] = since(start, "1 of 2 open")
            found["Its picture follows"] = since(start, picture())
            host.settle()
            host.page.evaluate(_WATCH)
            before, cast = cpu_seconds(pid), run(crowd.vote(any_option, VOTING))
            found["Processor time per vote"] = f"{(cpu_seconds(pid) - before) / size * 1e3:.1f} ms"
            time.sleep(1.5)
            shown = [*host.page.evaluate("counts"), (size, float("inf"))]
            lags = (next(at for n, at in shown if n > i) - sent for i, sent in enumerate(cast))
            found["The count lags by at most"] = f"{max(lags):.2f} s"
            real.page.locator(".choices button").first.click()
            expect(real.page.get_by_text("Your answer is counted")).to_be_visible(timeout=60_000)
            click("1 of 2 closed")
            host.settle()
            found["Votes lost"] = str(size + 1 - int(count.inner_text().split()[1]))

            click("1 of 2 closed")
            host.settle()
            before, start = cpu_seconds(pid), click("1 of 2 revealed")
            found["Right or wrong arrives"] = since(start, "1 of 2 revealed")
            found["The live board follows"] = since(start, picture())
            used = cpu_seconds(pid) - before
            found["Processor time per live board"] = f"{used / size * 1e3:.0f} ms"
            host.settle()
            rates = drag_rates(host, handle_center(host))
            found["The projector drags at"] = f"{rates['frames']:.0f} frames/s"
            host.settle()

            start = click("2 of 2 open")
            found["A question arrives with its board"] = since(start, "2 of 2 open")
            real.page.locator(".knn-phone .pick").first.wait_for()
            found["Chromium has drawn it, at the latest"] = f"{time.time() - start:.2f} s"
            before = cpu_seconds(pid)  # by now the phones check in at their usual pace
            time.sleep(WAITING)
            found["A waiting room uses"] = f"{(cpu_seconds(pid) - before) / WAITING:.3f} core"
        for me in host, real:
            me.page.context.close()
        return found | {"Peak memory": f"{max(memory):.0f} MB"}


async def hold_room(port: int, size: int, seconds: float) -> list[float]:
    """Vote again and again, with no browser. Gives the time that each vote took to be counted."""
    end = time.monotonic() + seconds
    async with connected(port) as socket, crowd_at(port) as crowd:
        host = Tab(socket, random.Random())

        async def press(label: str) -> None:
            await host.rerun(click=next(b.id for b in host.shown("button") if b.label == label))

        await host.open("teach", DECK)
        await press("Go live")
        await crowd.join(parse_qs(host.query)["room"][0], size, within=size / 20)
        await press("Next")
        await crowd.arrivals("1 of 2 open")
        while time.monotonic() < end:
            await crowd.vote(any_option, VOTING)
    return [wait for phone in crowd.phones for _, wait in phone.waits]


def main() -> None:
    fewer = 10 if options(__doc__).small else 1
    classes = {"300 phones": (300, False), "300 on half a core": (300, True)}
    with chromium() as browser:
        columns = {
            name.replace(str(size), str(size // fewer)): measure(browser, size // fewer, throttled)
            for name, (size, throttled) in classes.items()
        }
    first = next(iter(columns.values()))
    rows = ((what, *(column[what] for column in columns.values())) for what in first)
    print_table(("Times are for 95% of phones", *columns), rows)


if __name__ == "__main__":
    main()
