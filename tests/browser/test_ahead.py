"""What the board can do while the server is silent, and what it says when it cannot."""

import re

import pytest
from playwright.sync_api import expect

from knn_lab.scenes.scene import Scene
from tests.support.harness import ROOT, Server

REGIONS = "board => board.querySelector('.plot').plot.layers.regions.canvas.toDataURL()"


def test_metric_and_weighting_answer_while_the_server_is_silent(visit, server):
    scene = Scene(n=80, noise=30, seed=4, k=9)
    changes = {"Metric": ("End", {"p": float("inf")}), "Weighting": ("End", {"weight_power": 8})}
    for name, (key, change) in changes.items():
        query = next(
            (x / 2, y / 2)
            for x in range(2, 15)
            for y in range(2, 11)
            if scene.model.explain((x / 2, y / 2)).prediction
            != scene.model.with_rules(**change).explain((x / 2, y / 2)).prediction
        )
        me = visit(f"/?n=80&noise=30&seed=4&k=9&x={query[0]}&y={query[1]}")
        me.wait_for_answers_ahead()
        before = me.board.evaluate(REGIONS)
        with server.stalled():
            me.slider(name).press(key)
            me.expect_verdict(scene.model.with_rules(**change).explain(query).prediction)
            assert me.board.evaluate(REGIONS) != before
        me.settle()
        assert me.params.keys() & {"p", "w"}


def test_a_key_on_a_large_scene_asks_for_the_whole_answer_at_once(visit):
    me, sent = visit(), []
    me.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    me.open("/?n=500")
    me.slider("Metric").press("Home")
    me.settle()
    assert me.params["p"] == "1"
    drafts = re.findall(rb'"draft":(\w+)', b"".join(sent))
    assert set(drafts) == {b"false"}


BEHIND_APP = """
import sys; sys.path.insert(0, "")
import streamlit as st
from knn_lab.board import reply
from knn_lab.scenes import turns
from knn_lab.shell.menu import run
turns._behind_at = float("inf")
reply.lag = lambda: 600
reply.LONGEST_PAUSE = 600 if st.query_params.get("n") == "61" else 0.3
run()
"""


def test_a_server_that_is_behind_answers_a_held_slider_after_a_pause_and_a_release_at_once(
    visit, tmp_path
):
    def hold_metric(me):
        box = me.slider("Metric").bounding_box()
        me.page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
        me.page.mouse.down()
        expect(me.slider("Metric")).to_have_value("1")

    (script := tmp_path / "behind.py").write_text(BEHIND_APP)
    with Server(script, cwd=ROOT) as server:
        hold_metric(me := visit("/?n=62", on=server))
        me.expect_verdict(Scene(n=62, p=1).model.explain(me.position).prediction)
        hold_metric(me := visit("/?n=61", on=server))
        me.page.wait_for_timeout(1000)
        expect(me.board).to_have_attribute("aria-busy", "true")
        me.page.mouse.up()
        me.expect_verdict(Scene(n=61, p=1).model.explain(me.position).prediction)


def test_a_board_that_waits_says_why(visit):
    with Server() as server:
        me = visit("/?n=500", on=server, offline_ok=True)
        expect(me.page.locator(".board-placeholder")).to_be_hidden()
        notice = me.board.locator(".waiting")
        with server.stalled():
            me.slider("Metric").press("End")
            expect(notice).to_contain_text("The server is busy")
        me.settle()
        expect(notice).to_be_empty()
        server.stop()
        me.slider("Metric").press("Home")
        expect(notice).to_contain_text("The connection is lost")


def test_a_board_holds_its_place_until_it_is_drawn(visit):
    me = visit()
    me.page.add_init_script(
        "ReadableStreamDefaultReader.prototype.read = () => new Promise(() => {})"
    )
    me.page.goto(me.base)
    placeholder = me.page.locator(".board-placeholder")
    expect(placeholder).to_be_visible(timeout=60_000)
    assert placeholder.bounding_box()["height"] > 300
    me.page.wait_for_function(
        "getComputedStyle(document.querySelector('.board-placeholder'), '::after').opacity === '1'"
    )


WATCH_THE_PLOT = """globalThis.places = new Set();
(function look() {
  const hosts = [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
  const plots = hosts.map((host) => host.shadowRoot?.querySelector("[aria-busy=false] .plot"));
  const box = plots.find(Boolean)?.getBoundingClientRect();
  if (box) places.add([box.x, box.y, box.width, box.height].map(Math.round).join());
  requestAnimationFrame(look);
})()"""


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.parametrize("path", ["/", "/ties?step=voting&reveal=1"])
def test_a_board_stays_where_it_first_appears_though_the_buttons_above_it_come_late(
    visit, path, phone
):
    me, late = visit(phone=phone), []
    me.page.add_init_script(WATCH_THE_PLOT)
    me.page.route(re.compile(r"/static/js/(Html|Button)\."), lambda route: late.append(route))
    me.page.goto(me.base + path)
    me.page.locator("[data-testid=stBidiComponentIsolated]").wait_for(state="attached")
    me.page.wait_for_timeout(1500)
    assert late
    for route in late:
        route.continue_()
    me.wait_for_answers_ahead()
    assert len(me.page.evaluate("[...places]")) == 1
