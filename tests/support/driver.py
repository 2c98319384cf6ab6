"""A visitor's hands and eyes on the board."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Frame, Locator, Page, expect

Pair = tuple[float, float]


class Visitor:
    def __init__(self, page: Page, base: str, frame: Frame | None = None) -> None:
        self.page, self.base = page, base
        self.frame = frame or page.main_frame
        self.board = self.frame.get_by_role("group", name="KNN board")
        self.handle = self.board.get_by_label("Test point", exact=True).first
        self.status = self.board.get_by_role("status").first

    def open(self, path: str = "/") -> None:
        self.page.goto(self.base + path)
        self.frame.locator(".stMainBlockContainer .stElementContainer").first.wait_for(
            state="attached"
        )
        self.settle()

    def go_to(self, *menu: str) -> None:
        """By the menu, which keeps the visit."""
        before = urlsplit(self.page.url).path
        self.page.locator(".stAppHeader").get_by_text(menu[0], exact=True).last.click()
        for item in menu[1:]:
            self.page.get_by_role("menuitem", name=item).click()
        self.page.wait_for_url(lambda url: urlsplit(url).path != before)
        self.settle()

    def settle(self) -> None:
        """Wait until Streamlit and every board have had nothing to do for a few frames."""
        self.frame.wait_for_function(_QUIET, arg={"since": None}, polling=30)

    def wait_for_answers_ahead(self) -> None:
        """Wait until the board has all that Python sends ahead for its sliders."""
        self.frame.locator(".board[data-ahead=true]").first.wait_for(timeout=90_000)
        self.settle()

    @property
    def params(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.frame.url).query))

    @property
    def position(self) -> Pair:
        x, y = self.handle.evaluate("h => [+h.dataset.x, +h.dataset.y]")
        return x, y

    def expect_verdict(self, label: object, panel: int = 0) -> None:
        name = "no answer" if label is None else label
        expect(self.board.get_by_role("status").nth(panel)).to_have_text(f"Predicted: {name}")

    def pixel(self, x: float, y: float, panel: int = 0) -> Pair:
        """Where a spot in the data is on the screen."""
        plot = self.board.locator(".plot").nth(panel)
        plot.scroll_into_view_if_needed()
        across, down = plot.evaluate("(p, at) => p.plot.toPixel(...at)", [x, y])
        box = plot.bounding_box()
        assert box
        return box["x"] + across, box["y"] + down

    def drag(self, to: Pair, start: Pair | None = None, release: bool = True) -> None:
        """With the mouse, from the test point unless `start` names another spot."""
        self.page.mouse.move(*self.pixel(*(start or self.position)))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*to), steps=6)
        if release:
            self.page.mouse.up()
            self.settle()

    def swipe(self, start: Pair, end: Pair, finish: str = "touchEnd") -> None:
        """With a finger, between two screen positions."""
        touch = self.page.context.new_cdp_session(self.page)
        for i in range(9):
            x, y = (a + (b - a) * i / 8 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if i else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": finish, "touchPoints": []})
        self.settle()

    def slider(self, name: str) -> Locator:
        return self.board.get_by_role("slider", name=name, exact=True)

    def slide(self, name: str, text: str) -> None:
        """Step a board's slider by keyboard until it reads `text`."""
        slider = self.slider(name)
        slider.press("Home")
        for _ in range(int(slider.get_attribute("max") or 0)):
            self.frame.evaluate("() => new Promise(requestAnimationFrame)")
            if slider.get_attribute("aria-valuetext") == text:
                return self.settle()
            slider.press("ArrowRight")
        raise LookupError(f"The slider {name} has no stop {text}.")

    def press(self, name: str) -> None:
        """Click the button, pill, segment or expander with exactly this text."""
        label = self.frame.get_by_text(name, exact=True)
        self.frame.locator(":is(button, summary):visible").filter(has=label).first.click()
        self.settle()


# Streamlit shows no sign of work until the server has answered, so the socket is watched too. Each
# rerun (a message that starts with field 11) ends with `script_finished` (field 6, the last two
# bytes), unless the server merges it with another: then a longer silence has to do.
_QUIET = """(watch) => {
  if (!window.unanswered) {
    const waiting = (window.unanswered = new Set());
    const runs = (window.runs = { open: 0, heard: 0 });
    const finish = ({ data }) => {
      runs.heard = performance.now();
      if (data.byteLength < 120 && new Uint8Array(data).at(-2) === 6 << 3) {
        runs.open = Math.max(0, runs.open - 1);
      }
    };
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
      waiting.add(this);
      if (data[0] === ((11 << 3) | 2)) runs.open++;
      runs.heard = performance.now();
      this.addEventListener("message", () => waiting.delete(this), { once: true });
      this.addEventListener("message", finish);
      send.call(this, data);
    };
  }
  if (performance.now() - runs.heard > 1500) runs.open = 0;
  // A board's request that crosses a change of step is never answered.
  if (performance.now() - runs.heard > 8000) unanswered.clear();
  const app = document.querySelector(".stApp");
  const boards = [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
  const quiet =
    !runs.open &&
    [...unanswered].every((socket) => socket.readyState !== WebSocket.OPEN) &&
    app?.dataset.testScriptState === "notRunning" &&
    !document.querySelector("[data-testid=stSkeleton], .st-key-greeting") &&
    boards.every((host) => host.shadowRoot?.querySelector("[data-settled=true][aria-busy=false]"));
  if (!quiet) watch.since = null;
  else watch.since ??= performance.now();
  return quiet && performance.now() - watch.since > 200;
}"""
