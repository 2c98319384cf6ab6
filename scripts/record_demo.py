"""Record the README's animation from the real course: `python -m scripts.record_demo`."""

import io
import math
from datetime import datetime

from PIL import Image
from playwright.sync_api import expect

from tests.support.driver import Visitor
from tests.support.harness import ROOT, Server, chromium

FRAME_MS = 70


class Film:
    def __init__(self, me: Visitor) -> None:
        self.me = me
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, milliseconds: int = FRAME_MS) -> None:
        self.frames.append(Image.open(io.BytesIO(self.me.page.screenshot())).convert("RGB"))
        self.durations.append(milliseconds)

    def trace(self, pixels: list[tuple[float, float]]) -> None:
        mouse = self.me.page.mouse
        mouse.move(*pixels[0])
        mouse.down()
        for pixel in pixels[1:]:
            mouse.move(*pixel, steps=4)
            self.shoot()
        mouse.up()
        self.me.settle()

    def play(self, button: str, milliseconds: int) -> None:
        """Press a button with the page's clock stopped, and take its animation frame by frame."""
        page = self.me.page
        page.clock.pause_at(datetime.fromtimestamp(page.evaluate("Date.now()") / 1000 + 2))
        self.me.board.get_by_text(button, exact=True).dispatch_event("click")
        for _ in range(milliseconds // FRAME_MS):
            page.clock.run_for(FRAME_MS)
            self.shoot()
        page.clock.resume()
        self.me.settle()

    def save(self) -> None:
        samples = self.frames[:: len(self.frames) // 8]
        width, height = samples[0].size
        strip = Image.new("RGB", (width, height * len(samples)))
        for number, frame in enumerate(samples):
            strip.paste(frame, (0, height * number))
        palette = strip.quantize(200, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(
            ROOT / "docs/demo.gif",
            save_all=True,
            append_images=rest,
            duration=self.durations,
            loop=0,
        )


def record(me: Visitor) -> Film:
    film = Film(me)
    me.open("/course?step=digit")
    film.shoot(900)
    box = me.page.get_by_role("img", name="Drawing pad").bounding_box()
    assert box
    turns = [i / 9 * 1.3 * math.pi for i in range(10)]
    three = [(0.47 + 0.17 * math.sin(t - 0.9), 0.33 - 0.15 * math.cos(t - 0.9)) for t in turns]
    three += [(0.47 + 0.21 * math.sin(t), 0.66 - 0.18 * math.cos(t)) for t in turns]
    film.trace([(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in three])
    expect(me.page.get_by_text("Goal reached.")).to_be_visible()
    film.shoot(2000)

    me.open("/course?step=ring")
    me.press("Chinstrap")
    film.play("Watch it again", 2000)
    film.shoot(1200)

    me.open("/course?step=paint")
    sweep = [me.pixel(202 + 28 * math.sin(i / 3), 64 - i * 0.75) for i in range(52)]
    film.trace([me.pixel(*me.position), *sweep])
    me.page.wait_for_timeout(2000)
    film.shoot(1500)

    me.open("/course?step=as_knn_sees")
    film.shoot(1500)
    film.play("Z-score", 1800)
    film.shoot(2200)
    return film


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 690})
        page.clock.install()
        record(Visitor(page, server.url)).save()


if __name__ == "__main__":
    main()
