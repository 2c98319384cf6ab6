"""Take docs/live.png, with simulated phones: `python -m scripts.record_live`."""

import base64
from pathlib import Path

from playwright.sync_api import Browser, expect

from benchmarks.phones import crowd_beside
from knn_lab.classroom.deck import Deck, write_deck
from knn_lab.classroom.plans import NEIGHBORS
from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

PICTURE = Path(__file__).parents[1] / "docs" / "live.png"
PICKS = [2, 4, 5, 6], [2, 3, 4, 5], [0, 2, 5, 6], [3, 4, 5, 6]
FRAME = """<body style="margin:0;padding:24px;display:flex;gap:28px;width:max-content;
  align-items:center;background:#e8edf2">
<img src="{}" style="height:640px;border:8px solid #1b232c;border-radius:12px">
<img src="{}" style="height:640px;border:8px solid #1b232c;border-radius:32px">"""


def tab(browser: Browser, url: str, width: int, height: int) -> Visitor:
    page = browser.new_page(viewport={"width": width, "height": height}, has_touch=width < 500)
    return Visitor(page, url)


def main() -> None:
    with Server() as server, chromium() as browser, crowd_beside(server.port) as (crowd, run):
        host, phone = tab(browser, server.url, 1280, 680), tab(browser, server.url, 390, 780)
        host.open(f"/teach?deck={write_deck(Deck((NEIGHBORS,)))}")
        host.press("Go live")
        phone.open(f"/live?code={host.params['room']}")
        run(crowd.join(host.params["room"], 59))
        host.press("Next")
        run(crowd.arrivals("1 of 1 open"))
        run(crowd.vote(lambda rng, _: rng.choices(PICKS, (11, 6, 2, 1))[0]))
        for row in PICKS[1]:
            phone.page.locator(".pick").nth(row).tap()
        expect(host.page.get_by_text("60 of 60 answered")).to_be_visible(timeout=60_000)
        for _ in "close", "show", "reveal":
            host.page.keyboard.press("PageDown")
            host.settle()
        phone.slider("k").wait_for()
        phone.settle()
        shots = (base64.b64encode(me.page.screenshot()).decode() for me in (host, phone))
        frame = browser.new_page()
        frame.set_content(FRAME.format(*(f"data:image/png;base64,{shot}" for shot in shots)))
        frame.locator("body").screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
