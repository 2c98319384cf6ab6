"""The regression lesson, as a student does it."""

import pytest
from playwright.sync_api import expect

from datasets.curves import LINE, TRAIL, diabetes
from knn_core import Rules
from knn_lab.lessons.regression.compute.regression import errors, prediction
from knn_lab.scenes.model import Model


def expect_mean(me, points, x, unit=" m", **rules):
    mean = prediction(Model(points, Rules(**rules)), x)
    me.expect_verdict(f"{mean:.1f}{unit}")
    assert me.position == pytest.approx((x, mean), abs=0.051)


def test_a_student_guesses_drags_and_reaches_the_next_lesson(visit):
    me = visit("/regression")
    me.expect_verdict("?")
    me.press("The colony's average")
    expect(me.slider("k")).to_have_attribute("aria-valuetext", "60")
    me.press("The average of all five")
    me.expect_verdict("5,500 g")
    expect(me.board.get_by_text("(5,000 + 6,000 + 5,250 + 5,700 + 5,550) ÷ 5")).to_be_visible()

    me.press("Next")
    me.press("No, never")
    expect(me.board.get_by_text("(198 + 210 + 260 + 195 + 260) ÷ 5")).to_be_visible()
    me.drag((6, 300))
    expect_mean(me, TRAIL, 6, k=5)
    assert me.params["x"] == "6"

    me.press("Next")
    me.press("A smooth curve")
    me.press("A staircase")
    me.slider("k").press("End")
    expect(me.page.locator(".knn-takeaway")).to_contain_text("one flat step")
    me.settle()

    me.press("Next")
    expect(me.slider("Weighting")).to_have_count(0)
    me.press("Pass through it")
    me.slide("Weighting", "1/d²")
    expect_mean(me, TRAIL, 3.9, k=8, weight_power=2)

    me.press("Next")
    expect(me.board.get_by_text("left-out points")).to_have_count(0)
    me.press("A k in between")
    expect(me.page.get_by_text("k = 6 misses least.")).to_be_visible()
    expect_mean(me, TRAIL, 3.9, k=6)
    assert me.page.locator(".stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    me.press("Next")
    me.press("Stay flat")
    me.handle.press("Shift+ArrowRight")
    me.settle()
    expect_mean(me, LINE, 19.5, "", k=3)

    me.press("Next")
    me.press("By less than half")
    me.slide("k", "22")
    expect_mean(me, diabetes(), 30, "", k=22, distance_ties="all")
    expect(me.board.locator(".estimate")).to_contain_text("of 25 valuesDistance tie: all of them")
    expect(me.page.get_by_role("button", name="Next: Where KNN struggles")).to_be_visible()


def test_dragging_and_scrubbing_k_send_nothing_until_release(visit):
    me, sent = visit(), []
    me.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    me.open("/regression?step=error&reveal=1")
    sent.clear()
    me.drag((1.5, 200), release=False)
    expect_mean(me, TRAIL, 1.5, k=1)
    assert sent == []
    me.page.mouse.up()
    me.settle()

    sent.clear()
    marker, slider = me.board.locator(".trend .marker"), me.slider("k")
    start = marker.bounding_box()["x"]
    slider.hover()
    me.page.mouse.down()
    expect(slider).not_to_have_attribute("aria-valuetext", "1")
    k = int(slider.get_attribute("aria-valuetext"))
    expect_mean(me, TRAIL, 1.5, k=k)
    left_out = errors(Model(TRAIL, Rules())).left_out[k - 1]
    expect(me.board.locator(".figures")).to_contain_text(f"left-out points {left_out:.1f} m")
    assert marker.bounding_box()["x"] > start
    assert sent == []


def test_a_finger_moves_the_test_point_and_the_prediction_stays_above_the_plot(visit):
    me = visit("/regression?step=steps&reveal=1", phone=True)
    me.page.touchscreen.tap(*me.pixel(7, 150))
    me.settle()
    expect_mean(me, TRAIL, 7, k=2)
    me.swipe(me.pixel(*me.position), me.pixel(2, 300))
    expect_mean(me, TRAIL, 2, k=2)
    assert me.status.bounding_box()["y"] < me.board.locator(".plot").bounding_box()["y"]


def test_any_link_gets_an_exact_answer(visit):
    me = visit("/regression?step=beyond&reveal=1&x=100")
    expect_mean(me, LINE, 100, "", k=3)
    me.open("/regression?step=error&reveal=1&x=-3.21&k=999&p=inf&w=2.5&scale=robust")
    expect_mean(me, TRAIL, -3.21, k=50, weight_power=2.5)
    me.open("/regression?step=real&reveal=1&k=333")
    expect_mean(me, diabetes(), 30, "", k=333, distance_ties="all")
    expect(me.page.get_by_text("There are only")).to_have_count(0)
