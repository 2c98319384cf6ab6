"""Record the README's animation from the real app: `python -m scripts.record_demo`."""

import io
import math

from PIL import Image

from tests.support.driver import Visitor
from tests.support.harness import ROOT, Server, chromium


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with Server() as server, chromium() as browser:
        me = Visitor(browser.new_page(viewport={"width": 1200, "height": 700}), server.url)

        def shoot(milliseconds: int) -> None:
            frames.append(Image.open(io.BytesIO(me.page.screenshot())).convert("RGB"))
            durations.append(milliseconds)

        me.open("/")
        shoot(900)
        me.drag((4, 3), release=False)
        for i in range(1, 49):
            turn = 2 * math.pi * i / 48
            me.page.mouse.move(*me.pixel(4 + 1.7 * math.sin(turn), 3 + 1.2 * math.sin(2 * turn)))
            shoot(80)
        me.page.mouse.up()
        for slider, stops in (
            ("k", "1 2 3 5 9 15 25 9"),
            ("Metric", "Manhattan Chebyshev Euclidean"),
        ):
            for stop in stops.split():
                me.slide(slider, stop)
                me.slider(slider).blur()
                shoot(550)

    palette = frames[0].quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        ROOT / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
