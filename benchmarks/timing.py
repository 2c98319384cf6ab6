"""Stopwatches and tables for the benchmarks."""

import argparse
import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from playwright.sync_api import Browser

from tests.support.driver import Pair, Visitor
from tests.support.harness import ROOT

APPS = Path(__file__).parent / "apps"
BOARD_ANSWERED = "probe.board().ariaBusy === 'false'"


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def options(about: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--against", type=_absolute, help="another checkout to measure as well")
    parser.add_argument("--small", action="store_true", help="only check that the benchmark runs")
    asked = parser.parse_args()
    asked.checkouts = [ROOT, *filter(None, [asked.against])]
    return asked


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n| " + " | ".join(heads) + " |\n|" + "---|" * len(heads))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def probed(browser: Browser, base: str, *, phone: bool = False) -> Visitor:
    """A new visitor with an empty browser cache, watched by probe.js."""
    width, height = (390, 844) if phone else (1366, 768)
    context = browser.new_context(viewport={"width": width, "height": height}, is_mobile=phone)
    context.set_default_timeout(90_000)
    context.add_init_script(path=Path(__file__).with_name("probe.js"))
    return Visitor(context.new_page(), base)


def load_ms(me: Visitor, path: str, done: str = "probe.drawn()", quiet: int = 400) -> float:
    me.page.goto(me.base + path, wait_until="commit")
    return float(me.page.evaluate(f"probe.until(() => {done}, {quiet})"))


def reaction_ms(
    me: Visitor, act: Callable[[], object], done: str, from_message: bool = False, quiet: int = 0
) -> float:
    """From a key press or a click to the first frame on which the JavaScript `done` holds."""
    me.page.evaluate(f"probe.arm(() => {done}, {int(from_message)}, {quiet})")
    act()
    elapsed = float(me.page.evaluate("probe.result"))
    me.settle()
    return elapsed


def drag_rates(me: Visitor, start: Pair, duration: float = 3) -> dict[str, float]:
    """Frames per second, and messages sent, while the mouse circles."""
    mouse, (x, y) = me.page.mouse, start
    mouse.move(x, y)
    mouse.down()
    me.page.evaluate("probe.watch()")
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < duration:
        mouse.move(x + 90 * math.sin(3 * elapsed), y + 60 * (1 - math.cos(3 * elapsed)))
    rates: dict[str, float] = me.page.evaluate("probe.rates()")
    mouse.up()
    return rates


def handle_center(me: Visitor) -> Pair:
    box = me.handle.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
