"""Use every control on a screen once, and time it."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator

from benchmarks.timing import BOARD_ANSWERED, reaction_ms
from tests.support.driver import Visitor

_POPOVER = "[data-testid=stPopoverBody]"
# Not choices already made, other steps, terms, or the toolbars of charts, tables and code.
_CONTROLS = (
    ":is(button, summary, select, input:not([type=file], [type=checkbox], [type=radio]),"
    " .stCheckbox label, [role=slider], [role=tab], label:has([type=radio]:enabled:not(:checked)))"
    ":not(:disabled, [aria-checked=true], [aria-selected=true],"
    " .stElementToolbar *, .stPlotlyChart *, .stCode *, .stFileUploader *, .stDataFrame *,"
    " .stSelectbox button, .stMultiSelect button, .stNumberInput button, .pick ~ .pick,"
    " .st-key-step-pills *, .knn-term, .stTooltipIcon > * > button[aria-label^=Help]):visible"
)
# A name, a kind, and a turn: what takes other controls away goes last.
_DESCRIBE = """(controls) => controls.map((control) => {
  const within = (selector) => !!control.closest(selector);
  const words = control.innerText || control.labels?.[0]?.innerText || "";
  const icon = control.querySelector("[data-testid=stIconMaterial]")?.innerText ?? "";
  const name = (control.ariaLabel || words.replace(icon, "")).trim().split(/[:\\n]/)[0]
    .replace(/row \\d+/, "row");
  const kinds = {
    slider: "[type=range], [role=slider]",
    menu: ".stSelectbox *, .stMultiSelect *, .stMenuButton *",
    select: "select",
    box: "input:not([type=radio])",
    download: name === "Save PNG" ? "*" : ".stDownloadButton *, [class*=saving-] *",
    button: "*",
  };
  const late = [within(".stMenuButton, .stSelectbox, [role=tab], .st-key-lead .stButtonGroup"),
    /^(Share|Leave this quiz|Go live|Present without phones)$/.test(name),
    within("[class*=st-key-once-next], .st-key-present")];
  return { name, kind: Object.keys(kinds).find((kind) => within(kinds[kind])),
    turn: name === "Reveal" ? -1 : late.lastIndexOf(true) + 1,
    inBoard: within(".board") };
})"""


def time_controls(me: Visitor, path: str, skip: set[str]) -> Iterator[tuple[float, str]]:
    """Milliseconds and a name for each control, those that others bring into view included."""
    me.open(path)
    used = set(skip)
    while not used & {"Present", "Next"} - skip:
        popover = me.page.locator(_POPOVER)
        controls = (popover if popover.count() else me.page.locator(".stMain")).locator(_CONTROLS)
        found = list(enumerate(controls.evaluate_all(_DESCRIBE)))
        fresh = [(about["turn"], i, about) for i, about in found if about["name"] not in used]
        if fresh:
            _, i, about = min(fresh)
            used.add(about["name"])
            yield _use(me, controls.nth(i), about["kind"], about["inBoard"]), about["name"]
        elif not popover.count():
            return
        if me.page.locator(".stDialog").count() or not fresh:
            me.page.keyboard.press("Escape")
            me.page.wait_for_timeout(500)


def _use(me: Visitor, control: Locator, kind: str, in_board: bool) -> float:
    act: Callable[[], object] = control.click
    if kind == "download":
        start = time.perf_counter()
        with me.page.expect_download():
            control.dispatch_event("click")
        return (time.perf_counter() - start) * 1000
    if kind == "slider":
        at_end = control.evaluate("s => s.value === s.max")
        act = partial(control.press, "ArrowLeft" if at_end else "ArrowRight")
    elif kind == "select":
        act = partial(control.press, "ArrowDown")
    elif kind == "box":
        control.fill("2")
        act = partial(control.press, "Enter")
    elif kind == "menu":
        control.scroll_into_view_if_needed()  # a scroll closes its list
        me.settle()
        control.click()
        others = me.page.locator(":is([role=option], [role=menuitem]):not([aria-selected=true])")
        act = others.last.click if control.get_attribute("role") else others.nth(1).click
    if in_board:
        return reaction_ms(me, act, BOARD_ANSWERED)
    return reaction_ms(me, act, "probe.drawn()", quiet=400)
