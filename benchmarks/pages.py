"""Every page's first load, and the first use of every control: `python -m benchmarks.pages`."""

import sys
from collections.abc import Sequence
from statistics import median

from playwright.sync_api import Browser

from benchmarks.controls import time_controls
from benchmarks.timing import APPS, load_ms, print_table, probed
from knn_lab.shell.menu import TITLES
from tests.support.harness import Server, chromium, screens

WHOLE = "probe.drawn()"


def new_visit(browser: Browser, url: str, path: str = "/", done: str = WHOLE) -> float:
    """With nothing in the browser's cache."""
    me = probed(browser, url)
    elapsed = load_ms(me, path, done, quiet=400 if done == WHOLE else 0)
    me.page.context.close()
    return elapsed


def page_row(browser: Browser, route: str) -> Sequence[str]:
    first, *others = screens(route)
    with Server() as server:
        me = probed(browser, server.url)
        cold = load_ms(me, first)
        new_visit(browser, server.url, "/teach")  # waits until the server has loaded its libraries
        timed = [
            (elapsed, f"{path.partition('step=')[2]} {name}".strip())
            for path in (first, *others)
            for elapsed, name in time_controls(
                me, path, set() if path == first else {"Share", "Present", "Save PNG"}
            )
        ]
        me.page.context.close()
        warm = median(new_visit(browser, server.url, first) for _ in range(3))
    worst, name = max(timed)
    typical = median(elapsed for elapsed, _ in timed)
    print(route, *(f"{name} {elapsed:.0f}" for elapsed, name in timed), sep=" · ", file=sys.stderr)
    times = (f"{elapsed:.0f} ms" for elapsed in (cold, warm, typical))
    return f"`{first.split('?')[0]}`", *times, f"{len(timed)}", f"{worst:.0f} ms ({name})"


def first_picture(browser: Browser) -> Sequence[str]:
    """The two apps take turns, so that a drift in the machine's speed reaches both."""
    with Server() as app, Server(APPS / "empty.py") as empty:
        for url, path in (app.url, "/teach"), (app.url, "/"), (empty.url, "/"):
            new_visit(browser, url, path)
        rounds = [
            (
                new_visit(browser, empty.url, done="document.querySelector('.stText')"),
                new_visit(browser, app.url, done="probe.board()?.ariaBusy === 'false'"),
                new_visit(browser, app.url),
            )
            for _ in range(15)
        ]
    bare, *ours = map(median, zip(*rounds, strict=True))
    return f"{bare:.0f} ms", *(f"{elapsed:.0f} ms, {elapsed / bare:.2f}×" for elapsed in ours)


def main(routes: Sequence[str]) -> None:
    with chromium() as browser:
        if "playground" in routes:
            heads = "Empty page", "Playground's first picture", "With its menu and panels"
            print_table(heads, [first_picture(browser)])
        print_table(
            ("Page", "Cold load", "Warm load", "Median control", "Controls", "Slowest control"),
            (page_row(browser, route) for route in routes),
        )


if __name__ == "__main__":
    main(sys.argv[1:] or list(TITLES))
