"""The course's boards and motions in Chromium: `python -m benchmarks.course`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from benchmarks.timing import drag_rates, handle_center, options, print_table, probed
from knn_lab.classroom.course.page import course_stops
from tests.support.driver import Visitor
from tests.support.harness import Server, chromium

DELAY_MS = 150
MOVABLE = ".handle:is([data-moves=free], [data-moves=x])"
MOTIONS = {"ring": "The ring and its votes", "piles": "Three piles", "as_knn_sees": "The morph"}
VOTERS = """[...document.querySelector('[data-testid=stBidiComponentIsolated]').shadowRoot
  .querySelectorAll('[aria-label^="Stored digit"]')].map((each) => each.ariaLabel).join()"""
STROKES = (
    [(0.25, 0.2), (0.75, 0.2), (0.45, 0.85)],
    [(0.55, 0.15), (0.5, 0.85)],
    [(0.3, 0.3), (0.5, 0.15), (0.7, 0.35), (0.3, 0.8), (0.75, 0.8)],
    [(0.6, 0.15), (0.25, 0.6), (0.75, 0.6), (0.6, 0.6), (0.6, 0.3), (0.6, 0.9)],
    [(0.5, 0.15), (0.3, 0.3), (0.3, 0.7), (0.5, 0.85), (0.7, 0.7), (0.7, 0.3), (0.5, 0.15)],
)


def frames_after(me: Visitor, act: Callable[[], object], seconds: float) -> float:
    me.page.evaluate("probe.watch()")
    act()
    me.page.wait_for_timeout(seconds * 1000)
    return float(me.page.evaluate("probe.rates()")["frames"])


def frame_rows(me: Visitor, seconds: float) -> Iterator[Sequence[str]]:
    me.page.goto("data:text/html,blank")
    blank = drag_rates(me, (400, 300), seconds)["frames"]
    for step in course_stops():
        me.open(f"/course?step={step}&reveal=1")
        if me.board.locator(MOVABLE).count():
            me.wait_for_answers_ahead()
            me.page.evaluate(f"probe.delay = {DELAY_MS}")
            rates = drag_rates(me, handle_center(me), seconds)
            yield f"Drag in `{step}`", f"{rates['frames'] / blank:.0%}", f"{rates['sent']}"
    for step, motion in MOTIONS.items():
        me.open(f"/course?step={step}&present=1")
        reveal = partial(me.page.keyboard.press, "PageDown")
        yield motion, f"{frames_after(me, reveal, seconds) / blank:.0%}", ""


def reading_ms(me: Visitor) -> Iterator[float]:
    """From lifting the pen to the frame with the five voters, on loopback."""
    me.open("/course?step=digit")
    pad, mouse = me.page.get_by_role("img", name="Drawing pad"), me.page.mouse
    for stroke in STROKES:
        box = pad.bounding_box()
        assert box
        start, *rest = (
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke
        )
        me.page.evaluate(f"probe.arm(() => {VOTERS} !== {me.page.evaluate(VOTERS)!r}, 0, 0)")
        mouse.move(*start)
        mouse.down()
        for at in rest:
            mouse.move(*at, steps=8)
        mouse.up()
        yield me.page.evaluate("probe.result")
        me.settle()
        me.press("Clear")


def main() -> None:
    seconds = 0.3 if options(__doc__).small else 2
    with Server() as server, chromium() as browser:
        me = probed(browser, server.url)
        me.open("/teach")  # waits until the server has loaded its libraries
        heads = "Motion", "Frames, against a blank page", "Messages"
        print_table(heads, frame_rows(me, seconds))
        times = list(reading_ms(probed(browser, server.url)))
        print(f"\nA digit is read in {median(times):.0f} ms, and at most {max(times):.0f} ms.")


if __name__ == "__main__":
    main()
