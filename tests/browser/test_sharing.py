"""Share, presenter mode and the saved picture."""

import io
import re
from contextlib import contextmanager
from threading import Thread
from wsgiref.simple_server import make_server

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from knn_lab.scenes.edits import Edits, write_edits
from tests.support.driver import Visitor
from tests.support.harness import ROOT, Server


@contextmanager
def serving(html):
    """A page of somebody else's, on a port of its own."""

    def app(_, start):
        start("200 OK", [("Content-Type", "text/html")])
        return [html.encode()]

    with make_server("127.0.0.1", 0, app) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def shared(me):
    """The link and the embed snippet in the open dialog."""
    codes = me.frame.get_by_role("dialog").locator("pre code")
    expect(codes).to_have_count(2)
    return codes.all_inner_texts()


def test_the_link_its_qr_code_and_its_embed_give_the_scene_as_it_stands(visit):
    me = visit("/?data=moons")
    me.drag((2, 2))
    me.press("Share")
    link, embed = shared(me)
    assert link == f"{me.base}/?data=moons&x=2&y=2"
    code = me.page.get_by_role("img", name="QR code")
    assert code.bounding_box()["width"] > 500
    [read] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    assert read.text == link

    course = visit()
    course.page.route(
        "**/course", lambda route: route.fulfill(content_type="text/html", body=embed)
    )
    course.page.goto(f"{me.base}/course")
    handle = course.page.frame_locator("iframe").get_by_label("Test point")
    expect(handle).to_have_attribute("data-x", "2")


def test_a_link_hides_controls_and_holds_the_answer_until_reveal(visit):
    teacher = visit("/")
    teacher.press("Share")
    for choice in "The answer, until Reveal", "Metric", "Data and details":
        teacher.press(choice)
    student = visit(shared(teacher)[0].removeprefix(teacher.base))
    student.expect_verdict("?")
    expect(student.board.get_by_role("slider")).to_have_count(2)
    expect(student.page.get_by_text("Show the code")).to_have_count(0)
    student.press("Reveal")
    student.expect_verdict("Blue")


def test_a_scene_too_big_to_scan_says_so(visit):
    added = tuple(
        (x, y, 0) for x, y in np.random.default_rng(0).uniform(0, 6, (150, 2)).round(3).tolist()
    )
    me = visit(f"/?edits={write_edits(Edits(added=added))}")
    me.press("Share")
    expect(me.page.get_by_text("too big for a QR code")).to_be_visible()


def test_sharing_from_a_frame_in_a_course_page_gives_the_public_address(visit):
    """As on Community Cloud, the app is at /~/+/. The course's page is on another origin."""
    with Server(ROOT / "app.py", "--server.baseUrlPath=~/+") as cloud:
        outer = visit(on=cloud)
        inner = f"{cloud.url}/~/+/ties?step=voting"
        frame = f'<link rel=icon href="data:,"><iframe src="{inner}" width=1200 height=700>'
        with serving(frame) as course:
            outer.page.goto(course)
        me = Visitor(outer.page, cloud.url, outer.page.frames[1])
        expect(me.handle).to_be_visible()
        me.press("Share")
        assert shared(me)[0] == f"{cloud.url}/ties?step=voting"


def test_a_prefix_that_ends_like_a_page_stays_whole_in_a_shared_link(visit):
    with Server(ROOT / "app.py", "--server.baseUrlPath=knn-lab") as prefixed:
        me = visit("/knn-lab?k=7", on=prefixed)
        me.press("Share")
        assert shared(me)[0] == f"{prefixed.url}/knn-lab/?k=7"
        me.open(shared(me)[0].removeprefix(prefixed.url))
        expect(me.slider("k")).to_have_attribute("aria-valuetext", "7")


def test_presenter_mode_is_kept_in_the_link_and_run_by_keys(visit):
    me = visit("/?hide=answer", size=(1280, 720))
    me.press("Present")
    expect(me.page.get_by_role("link", name="Playground")).to_be_hidden()
    for key in "+", "+", "ArrowDown", "a":
        me.page.keyboard.press(key)
        me.settle()
    assert me.params == {"k": "6", "hide": "answer", "reveal": "1", "present": "1"}
    expect(me.status).to_have_text(re.compile(r"Predicted: \w+"))
    me.page.keyboard.press("Escape")
    expect(me.page.get_by_role("link", name="Playground")).to_be_visible()


def test_a_clicker_steps_through_a_lesson(visit):
    me = visit("/ties?step=distance&present=1")
    for key, expected in (
        ("PageDown", {"step": "distance", "reveal": "1"}),
        ("PageDown", {"step": "voting"}),
        ("PageUp", {"step": "distance", "reveal": "1"}),
        ("PageUp", {"step": "distance"}),
    ):
        me.page.keyboard.press(key)
        me.settle()
        assert me.params == expected | {"present": "1"}


def test_going_back_from_a_reveal_restores_the_instructors_settings(visit):
    me = visit("/ties?step=area&k=9&classes=2&present=1")
    linked = me.params
    me.page.keyboard.press("PageDown")
    me.settle()
    assert me.params.get("classes", "3") == "3"  # the reveal shows a tie, which needs three
    me.page.keyboard.press("PageUp")
    me.settle()
    assert me.params == linked


@pytest.mark.parametrize("dark", [False, True])
def test_the_board_saves_as_a_picture(visit, dark):
    me = visit("/", dark=dark)
    with me.page.expect_download() as saved:
        me.press("Save PNG")
    picture = Image.open(saved.value.path()).convert("RGB")
    colors = {color for _, color in picture.getcolors(10**6)}
    assert picture.width == 1920
    assert picture.getpixel((2, 2)) == ((15, 20, 26) if dark else (255, 255, 255))
    assert {(0, 114, 178), (213, 94, 0), (0, 158, 115)} <= colors
