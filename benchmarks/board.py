"""The board in Chromium, beside an ordinary Streamlit app: `python -m benchmarks.board`."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

from playwright.sync_api import Browser

from benchmarks.timing import (
    APPS,
    BOARD_ANSWERED,
    drag_rates,
    handle_center,
    print_table,
    probed,
    reaction_ms,
)
from knn_lab.scenes.scene import Scene
from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

RIGHT, LEFT = "ArrowRight", "ArrowLeft"
# Each key reaches a value that has not been seen yet.
WALKS = {
    "k": [RIGHT] * 12,
    "Metric": ["Home", RIGHT, RIGHT, "End", LEFT, LEFT],
    "Weighting": [RIGHT] * 6,
}
TITLE = "document.querySelector('.gtitle')?.textContent"


def ours(browser: Browser, url: str, path: str, slider: str) -> tuple[float, float]:
    """Median milliseconds, and the most kilobytes, per change."""
    me, times, sizes = probed(browser, url), [], []
    me.open(path)
    for key in WALKS[slider]:
        times.append(reaction_ms(me, partial(me.slider(slider).press, key), BOARD_ANSWERED))
        sizes.append(me.page.evaluate("probe.bytes") / 1000)
    me.page.context.close()
    return median(times), max(sizes)


def theirs(browser: Browser, url: str, path: str, slider: str) -> float:
    """Timed from its message, so that no delay in Streamlit's slider counts against it."""
    me, times = probed(browser, url), []
    me.open(path)
    control = me.page.get_by_role("group", name=slider, exact=True).get_by_role("slider")
    for key in WALKS[slider]:
        me.page.wait_for_function(TITLE)
        changed = f"{TITLE} !== {me.page.evaluate(TITLE)!r}"
        times.append(reaction_ms(me, partial(control.press, key), changed, from_message=True))
    me.page.context.close()
    return median(times)


def changes(browser: Browser, app: str, baseline: str) -> Iterator[Sequence[str]]:
    for n in 60, 1000:
        for slider in WALKS:
            slow = theirs(browser, baseline, f"/?n={n}", slider)
            for visit in ("new",) if slider == "k" else ("new", "cached"):
                fast, size = ours(browser, app, f"/?n={n}", slider)
                label = f"{slider}, {n:,} points" + (", cached" if visit == "cached" else "")
                yield (
                    label,
                    f"{fast:.0f} ms",
                    f"{slow:.0f} ms",
                    f"{slow / fast:.1f}×",
                    f"{size:.0f} KB",
                )


def drags(browser: Browser, app: str) -> Iterator[Sequence[str]]:
    me = probed(browser, app)
    me.page.goto("data:text/html,blank")
    blank = drag_rates(me, (400, 300))["frames"]

    def row(
        label: str, me: Visitor, start: tuple[float, float], regions: bool = False
    ) -> Sequence[str]:
        rates = drag_rates(me, start)
        me.settle()
        updates = f"{rates['regions']:.0f}/s" if regions else "–"
        return label, f"{rates['frames'] / blank:.0%} of {blank:.0f}/s", f"{rates['sent']}", updates

    for label, path, delay in (
        ("Test point, 100 points", "/?n=100", 0),
        ("Test point, 1,000 points", "/?n=1000", 0),
        ("Test point, 1,000 points, k = 30, 200 ms delay", "/?n=1000&k=30&w=1", 200),
        ("Test point, ties lesson", "/ties?step=distance&reveal=1", 0),
        ("Test point, two boards", "/scaling?step=noise&reveal=1", 0),
    ):
        me.open(path)
        me.page.evaluate(f"probe.delay = {delay}")
        yield row(label, me, handle_center(me))
    me.open("/")
    x, y = min(Scene().points.X.tolist())
    yield row("Training point, 60 points", me, me.pixel(x, y), regions=True)


def main() -> None:
    with Server() as app, Server(APPS / "baseline.py") as baseline, chromium() as browser:
        probed(browser, app.url).open("/teach")  # waits until the server has loaded its libraries
        print_table(
            ("Change", "KNN Lab", "Baseline", "Speed-up", "Most sent"),
            changes(browser, app.url, baseline.url),
        )
        print_table(
            ("Drag", "Frames, against a blank page", "Messages", "Region updates"),
            drags(browser, app.url),
        )


if __name__ == "__main__":
    main()
