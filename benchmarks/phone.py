"""A first visit from a phone on a slow network: `python -m benchmarks.phone`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.timing import load_ms, options, print_table, probed
from tests.support.harness import Server, chromium

MEGABITS, DELAY_MS = 4, 150
CHART = "probe.drawn() && document.querySelector('.stPlotlyChart svg')"
VISITS = {
    "The playground's first picture": ("/", "probe.board()?.ariaBusy === 'false'"),
    "A step with a Plotly chart": ("/scaling?step=real&reveal=1", CHART),
    "The lab": ("/lab", "probe.drawn() && document.querySelector('.stFileUploader')"),
    "The lab's search, with its chart": ("/lab?step=settings", CHART),
}


def first_visit(browser: Browser, url: str, path: str, done: str, slow: bool = True) -> str:
    """Megabytes and seconds until `done` holds, with nothing in the browser's cache."""
    me = probed(browser, url, phone=True)
    if slow:
        speed = MEGABITS * 1e6 / 8
        me.page.context.new_cdp_session(me.page).send(
            "Network.emulateNetworkConditions",
            {"offline": False, "latency": DELAY_MS}
            | {"downloadThroughput": speed, "uploadThroughput": speed},
        )
        me.page.add_init_script(f"probe.delay = {DELAY_MS}")  # the emulation does not delay sockets
    elapsed = load_ms(me, path, done, quiet=400)
    size = me.page.evaluate(
        """(end) => performance.getEntries().reduce(
             (sum, each) => sum + (each.responseEnd <= end ? each.transferSize : 0),
             probe.bytes)""",
        elapsed,
    )
    me.page.context.close()
    return f"{size / 1e6:.1f} MB, {elapsed / 1000:.1f} s"


def column(browser: Browser, checkout: Path, slow: bool) -> Iterator[str]:
    with Server(checkout / "app.py") as server:
        for visit in VISITS.values():
            first_visit(browser, server.url, *visit, slow=False)  # warms the server
        for visit in VISITS.values():
            yield first_visit(browser, server.url, *visit, slow=slow)


def main() -> None:
    asked = options(__doc__)
    with chromium() as browser:
        columns: list[Sequence[str]] = [
            list(column(browser, each, not asked.small)) for each in asked.checkouts
        ]
    others = (f"`{each.name}`" for each in asked.checkouts[1:])
    print_table(("First visit", "KNN Lab", *others), zip(VISITS, *columns, strict=True))


if __name__ == "__main__":
    main()
