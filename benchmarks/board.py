"""The board in Chromium, beside an ordinary Streamlit app: `python -m benchmarks.board`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Browser

from benchmarks.machine import wait_until_idle
from benchmarks.timing import (
    APPS,
    BOARD_ANSWERED,
    drag_rates,
    handle_center,
    options,
    print_table,
    probed,
)
from knn_lab.scenes.scene import Scene
from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

DELAY_MS, REST_MS = 150, 1000
RIGHT, LEFT = "ArrowRight", "ArrowLeft"
# The sliders take turns, so each key press reaches a scene that has not been seen yet.
WALKS = {"k": [RIGHT] * 3, "Metric": [RIGHT, "Home", RIGHT], "Weighting": [RIGHT] * 3}
TITLE = "document.querySelector('.gtitle')?.textContent"
DRAGS = {
    "1,000 points, k = 30": "/?n=1000&k=30&w=1",
    "a worked example": "/ties?step=distance&reveal=1",
    "two boards": "/scaling?step=noise&reveal=1",
}


def walk(browser: Browser, url: str, points: int, *, baseline: bool = False) -> dict[str, float]:
    """Median milliseconds for each slider, from a key press to the frame with its answer."""
    me, times = probed(browser, url), defaultdict(list)
    me.open(f"/?n={points}&seed={points}")
    me.page.evaluate(f"probe.delay = {DELAY_MS}")
    for keys in zip(*WALKS.values(), strict=True):
        for name, key in zip(WALKS, keys, strict=True):
            if baseline:  # timed from its message, so that its slider's delay does not count
                me.page.wait_for_function(TITLE)
                slider = me.page.get_by_role("group", name=name, exact=True).get_by_role("slider")
                done = f"{TITLE} !== {me.page.evaluate(TITLE)!r}"
            else:
                me.page.wait_for_function("probe.board().dataset.settled === 'true'")
                me.page.wait_for_timeout(REST_MS)
                slider, done = me.slider(name), BOARD_ANSWERED
            me.page.evaluate(f"probe.arm(() => {done}, {int(baseline)}, 0)")
            slider.press(key)
            times[name].append(me.page.evaluate("probe.result"))
    me.page.context.close()
    return {name: median(each) for name, each in times.items()}


def sliders(
    browser: Browser, apps: Sequence[str], baseline: str, sizes: Sequence[int]
) -> Iterator[Sequence[str]]:
    for points in sizes:
        slow = walk(browser, baseline, points, baseline=True)
        ours, *others = (walk(browser, url, points) for url in apps)
        for name in WALKS:
            times = (f"{each[name]:.0f} ms" for each in (ours, *others, slow))
            yield f"{name}, {points:,} points", *times, f"{slow[name] / ours[name]:.1f}×"


def drags(browser: Browser, app: str, seconds: float) -> Iterator[Sequence[str]]:
    me = probed(browser, app)
    me.page.goto("data:text/html,blank")
    blank = drag_rates(me, (400, 300), seconds)["frames"]

    def row(label: str, me: Visitor, start: tuple[float, float]) -> Sequence[str]:
        me.page.evaluate(f"probe.delay = {DELAY_MS}")
        rates = drag_rates(me, start, seconds)
        me.settle()
        return label, f"{rates['frames'] / blank:.0%} of {blank:.0f}/s", f"{rates['sent']}"

    for label, path in DRAGS.items():
        me.open(path)
        me.wait_for_answers_ahead()
        yield row(f"Test point, {label}", me, handle_center(me))
    me.open("/?k=5")
    yield row("Training point, 60 points", me, me.pixel(*min(Scene().points.X.tolist())))


def main() -> None:
    asked = options(__doc__)
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        baseline = stack.enter_context(Server(APPS / "baseline.py")).url
        servers = [stack.enter_context(Server(each / "app.py")) for each in asked.checkouts]
        apps = [server.url for server in servers]
        for server in servers:
            probed(browser, server.url).open("/teach")  # wakes it
            wait_until_idle(server.process.pid)
        others = (f"`{each.name}`" for each in asked.checkouts[1:])
        print_table(
            ("Slider", "KNN Lab", *others, "Baseline", "Speed-up"),
            sliders(browser, apps, baseline, (60,) if asked.small else (60, 200, 1000)),
        )
        heads = "Drag", "Frames, against a blank page", "Messages"
        print_table(heads, drags(browser, apps[0], 0.5 if asked.small else 2))


if __name__ == "__main__":
    main()
