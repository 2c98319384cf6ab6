"""How the board looks and takes a hand, on a phone, in a lesson and on a projector."""

import pytest
from playwright.sync_api import expect

from knn_lab.scenes.edits import Edits, write_edits
from tests.browser.test_playground import scene_of

NAMES = ("Customers who cancel within a month", "Loyal customers", "Occasional weekend visitors")

# Each text that is written on the saved picture, and the pixel where it ends.
WATCH_TEXT = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, ...rest) {
    const end = this.getTransform().transformPoint({ x: x + this.measureText(text).width }).x;
    if (!this.canvas.isConnected) written.push([text, end]);
    fillText.call(this, text, x, ...rest);
  };
}"""


def saved_words(me):
    me.page.evaluate("globalThis.written = []")
    with me.page.expect_download():
        me.press("Save PNG")
    written = me.page.evaluate("written")
    assert max(end for _, end in written) <= 1920
    return " ".join(text for text, _ in written)


def test_on_a_phone_the_plot_is_high_and_wide_and_a_scroll_moves_no_slider(visit):
    me = visit("/?hide=answer", phone=True)
    (left, top), (right, _) = me.pixel(0, 6), me.pixel(8, 0)
    assert right - left > 360
    assert top < 844 / 3
    reveal = me.board.get_by_role("button", name="Reveal")
    expect(reveal).to_be_in_viewport(ratio=1)
    reveal.tap()
    me.expect_verdict("Blue")
    me.settle()

    def along(part):
        box = me.slider("k").bounding_box()
        return box["x"] + box["width"] * part, box["y"] + box["height"] / 2

    x, y = along(0.7)
    me.swipe((x, y), (x + 12, y - 150))
    assert along(0.7)[1] < y
    assert "k" not in me.params
    expect(me.slider("k")).to_have_value("5")
    me.swipe(along(0.12), along(0.99))
    assert me.params["k"] == "60"
    me.page.touchscreen.tap(*along(0.02))
    me.settle()
    assert me.params["k"] == "1"


def test_a_double_click_edits_once(visit):
    me = visit("/")
    me.press("Edit points")
    me.page.mouse.dblclick(*me.pixel(7, 1))
    me.page.mouse.click(*me.pixel(7.1, 1))
    me.settle()
    assert scene_of(me).points.X[60:].tolist() == [[7, 1], [7.1, 1]]
    me.board.get_by_role("radio", name="Delete").check()
    me.page.mouse.dblclick(*me.pixel(7, 1))
    me.settle()
    assert scene_of(me).points.X[60:].tolist() == [[7.1, 1]]


def test_long_names_hidden_rules_and_ties_reach_the_hall_and_the_picture(visit):
    link = f"edits={write_edits(Edits(classes=NAMES))}&k=2&x=4.2&y=2.3&p=1&scale=minmax"
    me = visit(f"/?{link}&hide=answer.p.k&present=1", size=(1920, 1080))
    me.page.evaluate(WATCH_TEXT)
    rules = "Manhattan distance · Min-max scaling"
    expect(me.board.get_by_text(f"k = 2 · {rules}")).to_be_in_viewport(ratio=1)
    words = saved_words(me)
    assert words.startswith("k = 2 · Predicted: ?")
    assert rules in words
    assert words.endswith(" ".join([*NAMES, "?"]))

    me.press("Reveal")
    names = me.board.locator(".name, .verdict")
    assert names.evaluate_all("all => all.every((each) => each.scrollWidth <= each.clientWidth)")
    expect(me.board.get_by_role("button", name="Save PNG")).to_be_in_viewport(ratio=1)
    assert "Voting tie: the label that sorts first wins." in saved_words(me)


@pytest.mark.parametrize("step", ["ties?step=voting", "scaling?step=units"])
def test_a_lessons_board_fits_a_laptop_and_offers_undo_but_no_png(visit, step):
    me = visit(f"/{step}&reveal=1")
    expect(me.board).to_be_in_viewport(ratio=1)
    expect(me.board.get_by_role("button", name="Save PNG")).to_have_count(0)
    start = me.position
    me.handle.press("ArrowRight")
    me.settle()
    moved = me.position
    me.press("Reset")
    assert me.position == start != moved
    me.press("Undo")
    assert me.position == moved
