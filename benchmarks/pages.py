"""Every page's first load, and the first use of every control: `python -m benchmarks.pages`."""

import sys
from collections.abc import Sequence
from statistics import median

from playwright.sync_api import Browser

from benchmarks.controls import time_controls
from benchmarks.timing import load_ms, print_table, probed
from knn_lab.shell.menu import TITLES
from tests.support.harness import Server, chromium, screens

WHOLE = "probe.drawn()"
HOMEWORK = "/homework?v=1&questions=predict.euclidean&seed=1&set=4236f6726d6c"


def new_visit(browser: Browser, url: str, path: str = "/", done: str = WHOLE) -> float:
    """With nothing in the browser's cache."""
    me = probed(browser, url)
    elapsed = load_ms(me, path, done, quiet=400 if done == WHOLE else 0)
    me.page.context.close()
    return elapsed


def page_row(browser: Browser, route: str) -> Sequence[str]:
    first, *others = [HOMEWORK] if route == "homework" else screens(route)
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


def main(routes: Sequence[str]) -> None:
    with chromium() as browser:
        print_table(
            ("Page", "Cold load", "Warm load", "Median control", "Controls", "Slowest control"),
            (page_row(browser, route) for route in routes),
        )


if __name__ == "__main__":
    main(sys.argv[1:] or list(TITLES))
