"""Nothing a visitor did is lost: Back, a reload, a closed tab, and a shared computer."""

import json

import pytest
from playwright.sync_api import expect

from knn_lab.lessons.stop import steps_of
from knn_lab.scenes.edits import Edits, write_edits
from knn_lab.shell import record
from tests.support.driver import Visitor

KEY = "knn-lab:record"
OWN_POINT = write_edits(Edits(added=((1.0, 1.0, 0),)))

QUIZ = "v=1&seed=3&redo=label.mean"

# Format 1, as a browser holds it. It must open in every later release.
PINNED = {
    "version": 1,
    "entries": {
        "page:playground": {"link": "data=moons&k=9&x=2&y=2", "origin": "data=moons"},
        "page:ties/voting": {"link": "reveal=1", "origin": ""},
        "guess:ties/voting": {"tried": [], "answer": "Star", "link": "reveal=1"},
        "done:ties/voting": True,
        "at:ties": "voting",
        "quiz": QUIZ + "&step=2",
        "quizzes": [f"quiz:{QUIZ}"],
        f"quiz:{QUIZ}": {"1": "0"},
        "draft:question/mean/3/1/0": "chosen=1",
    },
}


def new_tab(me, path):
    other = Visitor(me.page.context.new_page(), me.base)
    other.open(path)
    return other


def back(me):
    me.page.go_back()
    me.settle()


def ticks(me):
    return me.page.locator(".st-key-step-pills button", has_text="✓")


def add_point(me, x, y):
    me.press("Edit points")
    me.board.get_by_role("radio", name="Add").click()
    me.page.mouse.click(*me.pixel(x, y))
    me.settle()


def test_one_press_of_back_returns_to_my_board_and_a_new_tab_finds_it(visit):
    me = visit("/?hide=answer")
    entries = me.page.evaluate("history.length")
    add_point(me, 1, 1)
    me.slide("k", "9")
    mine = me.params
    assert mine.keys() == {"edits", "k", "hide"}
    assert me.page.evaluate("history.length") == entries

    me.go_to("Go deeper", "Ties")
    first = me.params
    me.press(list(steps_of("ties").values())[1].title)
    assert me.page.evaluate("history.length") == entries + 2
    back(me)
    assert me.params == first
    back(me)
    assert (me.page.url.partition("?")[0], me.params) == (f"{me.base}/", mine)
    expect(me.slider("k")).to_have_attribute("aria-valuetext", "9")

    assert new_tab(me, "/").params == {"k": "9", "edits": mine["edits"]}


def test_a_shared_scene_resets_as_shared_and_leaves_my_own_points_alone(visit):
    me = visit("/")
    add_point(me, 1, 1)
    mine = me.params
    shared = {"data": "blank", "k": "1", "p": "1", "edits": OWN_POINT}
    me.open("/?" + "&".join(map("=".join, shared.items())))
    me.slide("Metric", "Chebyshev")
    me.page.reload()
    me.settle()
    assert me.params["p"] == "inf"
    me.press("Reset")
    assert me.params == shared
    assert new_tab(me, "/").params == mine


def test_guesses_and_ticks_outlast_a_reload_until_i_start_over(visit):
    me, steps = visit("/regression"), steps_of("regression")
    for number in range(len(steps)):
        prompt = me.page.locator(".st-key-prompt button")
        if prompt.count():
            (prompt.last if number else prompt.first).click()
            me.settle()
        me.page.locator("[class*=st-key-once-next] button").click()
        me.settle()
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Where KNN struggles")

    me.open(f"/regression?step={next(iter(steps))}")
    expect(ticks(me)).to_have_count(len(steps))
    expect(me.page.locator(".knn-reply")).to_be_visible()
    me.page.locator(".stAppHeader").get_by_text("Go deeper").last.click()
    expect(me.page.get_by_role("menuitem", name="Regression")).to_contain_text("check_circle")
    expect(me.page.get_by_role("menuitem", name="Ties")).not_to_contain_text("check_circle")

    me.open("/start_over")
    me.press("Erase my work")
    assert json.loads(me.page.evaluate(f"localStorage['{KEY}']"))["entries"] == {}
    me.go_to("Go deeper", "Regression")
    expect(ticks(me)).to_have_count(0)
    expect(me.page.get_by_role("button", name="Reveal")).to_be_visible()


def test_a_record_in_format_1_opens_whole(visit):
    assert record.read(json.dumps(PINNED)) == PINNED["entries"]
    me = visit("/start_over")
    me.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(PINNED)])
    me.open("/ties")
    assert me.params == {"step": "voting", "reveal": "1"}
    expect(ticks(me)).to_have_count(1)
    me.go_to("Playground")
    assert me.params == {"data": "moons", "k": "9", "x": "2", "y": "2"}
    me.press("Reset")
    assert me.params == {"data": "moons"}
    me.go_to("Practice", "Quiz")
    expect(me.page.get_by_role("radio").nth(1)).to_be_checked()
    me.open(f"/quiz?{QUIZ}&step=1")
    expect(me.page.locator(".st-key-feedback")).to_be_visible()


def test_presenter_mode_neither_reads_nor_writes_the_record(visit):
    me = visit("/ties?step=voting")
    me.press("Reveal")
    stored = me.page.evaluate(f"localStorage['{KEY}']")
    me.press("Present")
    assert me.params == {"step": "voting", "present": "1"}
    for key in "PageDown", "PageDown", "PageDown":
        me.page.keyboard.press(key)  # in one go, as an impatient thumb would
    me.page.wait_for_url(lambda url: "voting" not in url and "reveal=1" in url)
    me.settle()
    assert me.page.evaluate(f"localStorage['{KEY}']") == stored
    me.open("/ties?step=voting&present=1")
    assert "reveal" not in me.params


def test_the_clicker_means_the_same_after_a_click_on_a_slider(visit):
    me = visit("/choosing_k?step=folds&present=1")
    me.slider("k").click()
    me.settle()
    before = me.params
    me.page.keyboard.press("PageDown")
    me.settle()
    assert me.params == before | {"reveal": "1"}
    me.page.keyboard.press("PageUp")
    me.settle()
    assert me.params == before


def test_a_double_click_never_lands_on_the_next_button(visit):
    me, slugs = visit("/ties?step=voting&reveal=1"), list(steps_of("ties"))
    following = slugs[slugs.index("voting") + 1]
    me.open(f"/ties?step={following}")
    me.press("Reveal")
    me.open("/ties?step=voting&reveal=1")
    for count in 1, 2:  # the server answers between the two halves
        me.page.get_by_role("button", name="Next", exact=True).hover()
        me.page.mouse.down(click_count=count)
        me.page.mouse.up(click_count=count)
        me.settle()
    assert me.params["step"] == following


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"version": 1, "entries": {"page:playground": 5, "at:ties": [], "done:ties": 3}}',
        '{"version": 1, "entries": {"page:playground": {"link": "k=-1&edits=%%", "origin": 7}}}',
        None,
    ],
)
def test_a_damaged_or_blocked_record_leaves_an_app_that_works_for_the_visit(visit, stored):
    me = visit()
    me.page.add_init_script(
        f"localStorage.setItem('{KEY}', {json.dumps(stored)})"
        if stored
        else "for (const name of ['getItem', 'setItem']) { const real = Storage.prototype[name];"
        "Storage.prototype[name] = function (key, ...rest) {"
        f"if (key === '{KEY}') throw Error('blocked'); return real.call(this, key, ...rest); }} }}"
    )
    me.open("/")
    me.drag((1, 2))
    me.go_to("Go deeper", "Ties")
    me.go_to("Playground")
    assert me.params == {"x": "1", "y": "2"}


def test_on_a_phone_the_menu_closes_and_a_scroll_leaves_streamlits_slider_alone(visit):
    me = visit("/ties", phone=True)
    me.page.get_by_test_id("stExpandSidebarButton").tap()
    me.page.get_by_test_id("stSidebarNav").get_by_role("link", name="Playground").tap()
    expect(me.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    me.settle()
    me.press("Size and noise")
    track = me.page.locator(".stSlider [role=group]").first
    expect(track).to_be_visible()
    me.settle()
    box = track.bounding_box()
    assert box["height"] >= 44
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    me.swipe((x, y), (x + 3, y - 80))
    assert me.params == {}
    box = track.bounding_box()
    me.page.touchscreen.tap(x, box["y"] + box["height"] / 2)
    me.page.wait_for_url(lambda url: "n=" in url)
    assert 450 < int(me.params["n"]) < 550
