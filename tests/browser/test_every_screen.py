"""What must hold on every page and every lesson step."""

import pytest
from playwright.sync_api import expect

from knn_lab.shell.menu import MENU, TITLES
from tests.support.harness import ROOT, screens

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")

# Streamlit's own chrome is not ours to mend.
VIOLATIONS = """async () => {
  const { violations } = await axe.run(".stMainBlockContainer", { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${html.slice(0, 200)} ${any[0]?.message}`));
}"""

OVERFLOW = """() => {
  const main = document.querySelector(".stMain");
  return [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight];
}"""

SMALL_TEXT = """() => {
  const small = new Set();
  const walk = (node) => {
    const parent = node.parentElement;
    const text = node.nodeType === Node.TEXT_NODE && node.data.trim();
    if (text && parent?.checkVisibility({ opacityProperty: true })) {
      const unseen = parent.getBoundingClientRect().width <= 1;
      const raised = parent.closest("sub, sup, .katex .sizing, .handle");
      const size = parseFloat(getComputedStyle(parent).fontSize);
      if (!unseen && !raised && size < 24) small.add(node.data);
    }
    for (const child of (node.shadowRoot ?? node).childNodes) walk(child);
  };
  walk(document.querySelector(".stMainBlockContainer"));
  return [...small];
}"""


def use(me, control, by):
    """With a tap, or with Tab and Enter."""
    if by == "taps":
        control.tap()
    else:
        for _ in range(120):
            me.page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                break
        me.page.keyboard.press("Enter")
    me.settle()


@pytest.mark.parametrize("route", TITLES)
def test_axe_finds_nothing_serious_in_either_theme_and_a_phone_never_scrolls_sideways(visit, route):
    laptop, phone, found = visit(), visit(phone=True, dark=True), []
    for path in screens(route):
        for me in laptop, phone:
            me.open(f"{path}&reveal=1")
            me.page.evaluate(AXE)
            found += [f"{path} {violation}" for violation in me.page.evaluate(VIOLATIONS)]
        if phone.page.evaluate(OVERFLOW)[0] > 0:
            found.append(f"{path} scrolls sideways")
    assert found == []


@pytest.mark.parametrize("route", ["playground", *MENU["Go deeper"]])
def test_presenter_mode_fits_the_screen_in_large_text(visit, route):
    me, found = visit(), []
    for path in screens(route):
        me.open(f"{path}&present=1&reveal=1")
        for width, height in (1920, 1080), (1280, 720):
            me.page.set_viewport_size({"width": width, "height": height})
            me.settle()
            if max(overflow := me.page.evaluate(OVERFLOW)) > 0:
                found.append(f"{path} overflows by {overflow} at {width}")
        found += [f"{path} small text: {text}" for text in me.page.evaluate(SMALL_TEXT)]
    assert found == []


@pytest.mark.parametrize("route", MENU["Go deeper"])
@pytest.mark.parametrize("by", ["keyboard", "taps"])
def test_a_lesson_can_be_finished(visit, route, by):
    me = visit(f"/{route}", phone=by == "taps")
    prompt, steps = me.page.locator(".st-key-prompt"), []

    while f"/{route}?" in me.page.url and len(steps) < 20:
        steps.append(f"/{route}?step={me.params['step']}")
        expect(me.page.locator(".st-key-asked h2")).to_be_in_viewport()
        if prompt.get_by_role("button").count():
            use(me, prompt.get_by_role("button").last, by)
        use(me, me.page.locator("[class*=st-key-once-next] button"), by)
    assert steps == screens(route)


def test_a_screen_reader_hears_the_verdict_once_the_point_rests(visit):
    me = visit("/")
    me.board.locator(".unseen[aria-live=polite]").evaluate(
        """live => { globalThis.heard = [];
          new MutationObserver(() => heard.push(live.textContent))
            .observe(live, { childList: true }); }"""
    )
    me.drag((4.5, 1), release=False)
    me.page.mouse.move(*me.pixel(6.5, 4.5), steps=8)
    me.expect_verdict("Orange")
    assert me.status.get_attribute("aria-live") == "off"
    assert me.page.evaluate("heard") == []
    me.page.mouse.up()
    me.settle()
    assert me.page.evaluate("heard") == ["The verdict is Orange"]
