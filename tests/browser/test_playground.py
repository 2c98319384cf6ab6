"""The playground, by mouse, finger and keyboard."""

import re
import subprocess
import sys
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from knn_lab.scenes.edits import Edits, write_edits
from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import read_link
from knn_lab.shell.palette import styles
from tests.support.harness import Server


def scene_of(visitor):
    values, notices = read_link(visitor.params, SETTINGS)
    assert not notices
    return Scene(**values)


def expect_right_verdict(visitor):
    scene = scene_of(visitor)
    assert visitor.position == scene.query
    visitor.expect_verdict(scene.model.explain(scene.query).prediction)


def sent_by(visitor):
    frames = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda f: frames.append(f)))
    return frames


def region_color(visitor, x, y):
    """The class whose color the regions have at a spot, among the default scene's."""
    rgb = visitor.board.locator(".plot").evaluate(
        """({plot}, at) => [...plot.layers.regions.getImageData(
             ...plot.toPixel(...at).map((v) => v * plot.density), 1, 1).data]""",
        [x, y],
    )
    classes = Scene().points.classes
    off = [
        sum(abs(a - b) for a, b in zip(bytes.fromhex(style.color[1:]), rgb, strict=False))
        for style in styles(classes)
    ]
    return classes[off.index(min(off))] if rgb[3] else None


def test_a_drag_follows_live_and_sends_nothing_until_release(visit):
    me = visit()
    frames = sent_by(me)
    me.open()
    me.wait_for_answers_ahead()
    frames.clear()
    model = Scene().model
    me.drag((6.5, 4.5), release=False)
    for spot in (6.5, 4.5), (4.5, 1.0), (1.5, 3.5):
        me.page.mouse.move(*me.pixel(*spot))
        me.expect_verdict(model.explain(spot).prediction)
        assert region_color(me, *spot) == model.explain(spot).prediction
    assert not frames
    me.page.mouse.up()
    me.settle()
    assert me.params == {"x": "1.5", "y": "3.5"}
    me.page.reload()
    me.settle()
    assert me.position == (1.5, 3.5)


def test_scrubbing_k_repaints_with_no_message(visit):
    me = visit()
    frames = sent_by(me)
    me.open("/?x=6&y=4")
    me.wait_for_answers_ahead()
    frames.clear()
    assert region_color(me, 7, 5) == "Orange"
    box = me.slider("k").bounding_box()
    me.page.mouse.move(box["x"] + 30, box["y"] + box["height"] / 2)
    me.page.mouse.down()
    me.page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    me.expect_verdict("Blue")  # at k = n, the biggest class
    assert region_color(me, 7, 5) == "Blue"
    assert not frames
    me.page.mouse.up()
    me.settle()
    assert me.params["k"] == "60"


def test_the_metric_acts_while_held(visit):
    me = visit("/")
    before = me.board.locator("canvas").first.evaluate("c => c.toDataURL()")
    box = me.slider("Metric").bounding_box()
    me.page.mouse.move(box["x"] + 4, box["y"] + box["height"] / 2)
    me.page.mouse.down()
    expect(me.slider("Metric")).to_have_attribute("aria-valuetext", "Manhattan")
    expect(me.board).to_have_attribute("aria-busy", "false")
    assert me.board.locator("canvas").first.evaluate("c => c.toDataURL()") != before
    assert me.params == {}
    me.page.mouse.up()
    me.settle()
    assert me.params == {"p": "1"}


def test_keys_and_typed_coordinates(visit):
    me = visit("/")
    me.handle.press("Shift+ArrowRight")
    me.handle.press("ArrowUp")
    me.settle()
    assert me.position == (4.5, 3.05)
    box = me.board.get_by_label("x coordinate")
    box.fill("1.2345")
    box.press("Enter")
    me.settle()
    assert me.params["x"] == "1.2345"
    expect_right_verdict(me)
    box.fill("abc")
    box.press("Enter")
    expect(me.board.get_by_role("alert")).to_contain_text("must be a number")


def test_a_finger_drags_taps_and_still_scrolls(visit):
    me = visit("/", phone=True)
    me.swipe(me.pixel(4, 3), me.pixel(6.5, 4.5))
    assert me.position == pytest.approx((6.5, 4.5), abs=0.06)
    expect_right_verdict(me)
    me.page.touchscreen.tap(*me.pixel(2, 1))
    me.settle()
    assert me.position == pytest.approx((2, 1), abs=0.06)
    me.swipe(me.pixel(*me.position), me.pixel(3, 1), finish="touchCancel")
    expect_right_verdict(me)
    rested, top = me.position, me.board.bounding_box()["y"]
    me.swipe(me.pixel(7, 0.5), me.pixel(7, 5.5))
    assert me.board.bounding_box()["y"] < top
    assert me.position == rested


def test_slow_answers_are_never_shown_for_a_newer_wish(visit):
    me, late = visit(), []
    holding = False

    def route(browser_side):
        server_side = browser_side.connect_to_server()
        server_side.on_message(
            lambda m: late.append(lambda: browser_side.send(m)) if holding else browser_side.send(m)
        )

    me.page.route_web_socket("**/stream", route)
    me.open("/?n=400")  # too many points for the metrics to be sent ahead
    me.wait_for_answers_ahead()
    holding = True
    me.slider("Metric").press("Home")
    me.page.wait_for_timeout(300)
    me.slider("Metric").press("End")
    me.drag((6, 1), release=False)
    expect(me.board).to_have_attribute("aria-busy", "true")
    me.expect_verdict("…")
    assert me.position == (6, 1)

    while not late:
        me.page.wait_for_timeout(100)
    me.page.wait_for_timeout(500)
    for deliver in [late.pop(0) for _ in range(len(late))]:  # the answer for Manhattan
        deliver()
    me.page.wait_for_timeout(500)
    me.expect_verdict("…")

    holding = False
    for deliver in late:
        deliver()
    me.expect_verdict(Scene(n=400, p=float("inf")).model.explain((6, 1)).prediction)
    me.page.mouse.up()
    me.settle()
    assert me.params == {"n": "400", "p": "inf", "x": "6", "y": "1"}


def test_points_are_added_moved_relabeled_deleted_and_restored(visit):
    me = visit("/?data=blank&k=1")
    me.expect_verdict("nothing yet")

    def use(tool, *spots):
        me.board.get_by_role("radio", name=tool).check()
        for spot in spots:
            me.page.mouse.click(*me.pixel(*spot))
        me.settle()
        points = scene_of(me).points
        return list(zip(map(tuple, points.X.tolist()), points.labels.tolist(), strict=True))

    use("Blue", (1, 3))
    assert use("Orange", (6, 3)) == [((1, 3), "Blue"), ((6, 3), "Orange")]
    me.expect_verdict("Orange")
    use("Move")
    me.drag((3, 3), start=(1, 3), release=False)
    me.expect_verdict("Blue")
    assert region_color(me, 4.2, 1) == "Blue"
    me.page.mouse.up()
    assert use("Move", (6, 3), (7, 5)) == [((3, 3), "Blue"), ((7, 5), "Orange")]
    assert use("Relabel", (3, 3)) == [((3, 3), "Orange"), ((7, 5), "Orange")]
    assert use("Delete", (3, 3)) == [((7, 5), "Orange")]
    me.press("Undo")
    assert len(scene_of(me).points) == 2
    me.press("Reset")
    assert me.params == {"data": "blank", "k": "1"}
    me.press("Undo")
    assert len(scene_of(me).points) == 2


def test_a_tie_is_announced_and_the_neighbors_are_listed(visit):
    scene = Scene(k=2)
    spot = next(q for q in [(i / 4, 3) for i in range(32)] if scene.model.explain(q).vote_tie)
    me = visit(f"/?k=2&x={spot[0]}&y=3&vties=nearest")
    expect(me.board.locator(".tie")).to_have_text("Voting tie: the class of the nearest wins.")
    me.board.get_by_text("Neighbors").click()
    rows = me.board.locator("tbody tr:not(.out)")
    expect(rows).to_have_count(2)
    found = scene.model.explain(spot)
    expect(rows.last).to_contain_text(f"{found.distances[1]:.2f}")
    me.page.mouse.move(*me.pixel(*scene.points.X[found.neighbors[1]]))
    expect(rows.last).to_have_class("lit")


def test_the_signpost_brings_the_details_into_view(visit):
    me = visit("/")
    last = me.page.get_by_text("Show the code")
    expect(last).not_to_be_in_viewport()
    me.press("Tie rules, scaling, accuracy and code")
    expect(last).to_be_in_viewport()


def test_details_follow_the_board_and_the_code_runs(visit):
    me = visit("/?data=penguins&scale=zscore")
    me.press("Accuracy")
    me.slide("k", "1")
    expect(me.page.get_by_test_id("stMetricValue")).to_have_count(3)
    me.press("Show the code")
    me.slide("Weighting", "1/d²")
    code = me.page.locator("pre code").inner_text()
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "KNeighborsClassifier(1, weights=weights" in code
    expect(me.status).to_have_text(ran.stdout.strip())


def test_leaving_and_going_back_lose_nothing(visit):
    me = visit("/?data=moons&k=9")
    me.drag((2, 2))
    left = me.params
    me.page.get_by_text("Practice").click()
    me.page.get_by_role("menuitem", name="Lab").click()
    expect(me.page.get_by_role("heading", name="Lab")).to_be_visible()
    me.page.get_by_role("link", name="Playground").click()
    expect(me.handle).to_be_visible()
    me.settle()
    assert (me.params, me.position) == (left, (2, 2))


def test_bad_link_values_fall_back_with_a_notice(visit):
    me = visit("/?k=abc&x=nan&p=1&edits=eNqrVkpM")
    for name in "k", "x", "edits":
        expect(me.page.get_by_test_id("stAlert")).to_contain_text(f"“{name}”")
    assert me.params == {"p": "1"}
    expect_right_verdict(me)


def test_the_board_and_its_controls_fit_the_screen(visit):
    laptop = visit("/")
    box = laptop.board.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert box["height"] > 500


def test_a_deep_link_as_a_fresh_servers_first_visit_gets_the_real_menu(visit):
    with Server() as fresh:
        me = visit("/ties", on=fresh)
        expect(me.page.get_by_role("link", name="Playground")).to_be_visible()
        expect(me.page.get_by_test_id("stSidebarNav")).to_have_count(0)
        expect(me.handle).to_be_visible()


def test_reset_on_a_shared_scene_brings_it_back_and_can_be_undone(visit):
    edits = write_edits(Edits(added=((1.0, 1.0, 0), (6.0, 4.0, 1), (7.0, 2.0, 1))))
    shared = {"data": "blank", "k": "3", "p": "1", "edits": edits, "hide": "answer.edit"}
    me = visit(f"/?{urlencode(shared)}")
    me.board.get_by_role("button", name="Reveal").dblclick()
    me.settle()
    assert me.params == shared | {"reveal": "1"}
    for presented in False, True:
        me.slide("k", "1")
        me.press("Reset")
        assert {name: me.params[name] for name in shared} == shared
        me.press("Undo")
        assert me.params["k"] == "1"
        if not presented:
            me.press("Reset")
            me.press("Present")


def test_the_clicker_reveals_and_hides_even_after_a_click_on_a_slider(visit):
    me = visit("/?hide=answer&present=1")
    me.slider("k").click()
    me.settle()
    k = me.params["k"]
    for key, revealed in ("PageDown", True), ("PageDown", True), ("PageUp", False):
        me.page.keyboard.press(key)
        me.settle()
        expect(me.status).to_have_text(re.compile(r"Predicted: [A-Z]" if revealed else r"[?]"))
        assert me.params["k"] == k
    me.open("/?present=1")
    me.page.keyboard.press("PageUp")
    me.expect_verdict("?")


def test_the_view_as_knn_sees_it_gives_both_axes_one_scale(visit):
    me = visit("/?data=penguins&fx=3&fy=0&scale=zscore")
    me.page.emulate_media(reduced_motion="reduce")
    me.board.get_by_role("radio", name="As KNN sees it").check()
    me.settle()
    (x, y), (dx, dy) = me.position, 1 / np.array(scene_of(me).model.stretch)
    across, down = np.subtract(me.pixel(x + dx, y - dy), me.pixel(x, y))
    assert across == pytest.approx(down)
    assert me.params["axes"] == "true"


def test_the_top_row_leads_to_the_course(visit):
    me = visit("/", phone=True)
    expect(me.page.get_by_role("heading", name="KNN playground", level=1)).to_be_attached()
    me.page.get_by_role("link", name="Take the course").tap()
    me.page.wait_for_url("**/course*")
