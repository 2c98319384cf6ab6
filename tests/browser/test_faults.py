"""Restarts, lost connections, second tabs and a hand with no plan."""

import random

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import read_link
from tests.browser.test_quiz import CONCEPTS, button, choose, expect_feedback, path
from tests.support.harness import Server


def expect_the_verdict_of_the_address(me):
    scene = Scene(**read_link(me.params, SETTINGS)[0])
    assert me.position == scene.query
    me.expect_verdict(scene.model.explain(scene.query).prediction)


def test_a_restart_mid_lesson_loses_nothing(visit):
    with Server() as server:
        me = visit("/ties?step=voting", on=server, offline_ok=True)
        me.press("Reveal")
        me.handle.press("ArrowRight")
        me.settle()
        before, y = me.params, me.handle.get_attribute("data-y")
        server.stop()
        me.handle.press("ArrowUp")  # made while nobody is listening
        expect(me.handle).not_to_have_attribute("data-y", y)
        moved = me.position
        server.start()
        expect(me.board).to_have_attribute("data-settled", "true", timeout=90_000)
        me.settle()
        assert me.position == moved
        assert me.params == before | {"y": f"{moved[1]:g}"}


def test_the_first_click_after_a_restart_counts(visit):
    with Server() as server:
        me = visit("/ties?step=voting", on=server, offline_ok=True)
        app = me.page.locator(".stApp")
        server.stop()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        server.start()
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        me.settle()
        me.press("Reveal")
        assert me.params == {"step": "voting", "reveal": "1"}


def test_a_minute_without_a_connection_loses_no_edit_and_no_answer(visit):
    drawing, quizzed, sockets, online = visit(offline_ok=True), visit(offline_ok=True), [], True

    def route(socket):
        if online:
            sockets.append(socket.connect_to_server())
        else:
            socket.close()

    for me in drawing, quizzed:
        me.page.route_web_socket("**/stream", route)
    drawing.open("/?data=blank&k=1")
    quizzed.open(path(CONCEPTS))
    choose(quizzed, CONCEPTS, 0)
    quizzed.press("Check")
    quizzed.press("Next")
    choose(quizzed, CONCEPTS, 1)  # chosen, but not yet handed in

    online = False
    for socket in sockets:
        socket.close()
    for spot in (1, 1), (2, 2):
        drawing.page.mouse.click(*drawing.pixel(*spot))
    drawing.page.wait_for_timeout(60_000)
    expect(drawing.board).to_have_attribute("aria-busy", "true")
    expect(button(quizzed, "Check")).to_be_disabled()
    online = True

    expect(drawing.board).to_have_attribute("data-settled", "true", timeout=90_000)
    drawing.settle()
    assert Scene(**read_link(drawing.params, SETTINGS)[0]).points.X.tolist() == [[1, 1], [2, 2]]
    expect(button(quizzed, "Check")).to_be_enabled(timeout=90_000)
    quizzed.settle()
    for name in "Check", "Next", "Skip", "See results":
        quizzed.press(name)
    expect(quizzed.page.get_by_role("heading")).to_have_text("You got 2 of 3 right")


def test_a_choice_stays_when_the_reply_to_it_is_cut_short(visit):
    me, cutting = visit(offline_ok=True), False

    def route(socket):
        server = socket.connect_to_server()

        def pass_on(message):
            nonlocal cutting
            kind = ForwardMsg.FromString(message).WhichOneof("type")
            if not (cutting and kind in ("delta", "ref_hash")):
                socket.send(message)
            if cutting and kind == "script_finished":
                cutting = False
                socket.close()

        server.on_message(pass_on)

    me.page.route_web_socket("**/stream", route)
    me.open(path(CONCEPTS))
    cutting = True
    with me.page.expect_websocket():
        choose(me, CONCEPTS, 0)
    expect(me.page.get_by_role("radio", checked=True)).to_have_count(1)
    me.press("Check")
    expect_feedback(me, "Right")


def test_a_click_in_the_same_moment_as_a_boards_request_counts(visit):
    me = visit("/quiz?v=1&seed=3&redo=flip_k")
    me.slider("k").hover()
    me.page.mouse.down()
    button(me, "Skip").evaluate("skip => addEventListener('pointerup', () => skip.click())")
    me.page.mouse.up()  # which sends the new k
    expect_feedback(me, "The answer")


@pytest.mark.parametrize("fault", ["restart", "reload"])
def test_the_quiz_and_the_playground_come_back_after_a_fault_on_another_page(visit, fault):
    with Server() as server:
        me = visit(path(CONCEPTS), on=server, offline_ok=True)
        choose(me, CONCEPTS, 0)
        me.press("Check")
        me.go_to("Playground")
        me.drag((1, 2))
        me.go_to("Go deeper", "Ties")
        if fault == "restart":
            server.stop()
            expect(button(me, "Reveal")).to_be_disabled()
            server.start()
            expect(button(me, "Reveal")).to_be_enabled(timeout=90_000)
            me.settle()
        else:
            me.open("/ties")
        me.go_to("Playground")
        assert me.params == {"x": "1", "y": "2"}
        me.go_to("Practice", "Quiz")
        expect_feedback(me, "Right")


def test_two_tabs_keep_their_own_scenes(visit):
    first = visit("/?data=iris")
    second = type(first)(first.page.context.new_page(), first.base)
    second.open("/?data=iris")
    second.slide("k", "2")
    first.page.bring_to_front()
    first.slide("Metric", "Manhattan")
    assert (first.params, second.params) == ({"data": "iris", "p": "1"}, {"data": "iris", "k": "2"})


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_ends_on_the_right_verdict(visit, seed):
    rng, me = random.Random(seed), visit("/")

    def somewhere():
        box = me.board.locator(".plot").bounding_box()
        return box["x"] + rng.uniform(0, box["width"]), box["y"] + rng.uniform(0, box["height"])

    def drag():
        me.page.mouse.move(*somewhere())
        me.page.mouse.down()
        me.page.mouse.move(*somewhere(), steps=3)
        me.page.mouse.up()

    def keys():
        target = rng.choice([me.handle, *map(me.slider, ("k", "Weighting", "Metric"))])
        for _ in range(3):
            target.press(rng.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "Home", "End"]))

    def link():
        values = ["1", "2", "7", "-1", "inf", "nan", "", "iris", "xor", "all", "random", "robust"]
        me.open("/?" + "&".join(f"{s.name}={rng.choice(values)}" for s in rng.sample(SETTINGS, 8)))

    def wander():
        me.page.get_by_role("button", name="Go deeper").click()
        me.page.get_by_role("menuitem").nth(rng.randrange(7)).click()
        me.page.wait_for_url(lambda url: "step=" in url)
        me.page.get_by_role("link", name="Playground").click()
        expect(me.page.get_by_text("Show the code")).to_be_visible()
        me.settle()

    def command():
        me.board.get_by_role("button", name=rng.choice(["Undo", "Reset"])).click(force=True)

    for act in rng.choices([drag, keys, link, wander, command], [8, 8, 2, 1, 2], k=30):
        act()  # without waiting for the last one's answer
        if rng.random() < 0.25:
            me.settle()
            expect_the_verdict_of_the_address(me)
    me.settle()
    expect_the_verdict_of_the_address(me)


def test_a_reply_that_is_overtaken_while_it_is_unpacked_leaves_the_board_alive(visit):
    me = visit("/?data=moons")
    me.board.evaluate(
        """board => {
          board.dataset.original = true;
          const { prototype } = ReadableStreamDefaultReader, { read } = prototype;
          prototype.read = async function () {
            prototype.read = read;
            await new Promise((resolve) => setTimeout(resolve, 2000));
            return read.call(this);
          };
        }"""
    )
    me.slider("Metric").press("Home")
    me.page.get_by_role("button", name="Data: Moons").click()
    me.page.get_by_role("menuitem", name="Circles").click()
    me.page.wait_for_timeout(3000)
    me.drag((1, 1))
    expect(me.board).to_have_attribute("data-original", "true")
    assert me.params == {"data": "circles", "p": "1", "x": "1", "y": "1"}
    expect_the_verdict_of_the_address(me)


def test_a_board_stays_in_the_hand_when_its_request_waits_behind_the_pages(visit, server):
    me = visit("/?data=moons")
    me.wait_for_answers_ahead()
    me.board.evaluate("board => (board.dataset.original = true)")
    for data in ["Circles", "Moons"] * 5:  # the server's threads race, so once is not enough
        me.page.get_by_role("button", name="Data: ").click()
        with server.stalled():
            me.page.get_by_role("menuitem", name=data).click()
            me.page.wait_for_timeout(200)
            me.handle.press("ArrowRight")
            me.page.wait_for_timeout(500)
        me.settle()
        assert me.board.get_attribute("data-original") == "true"
        expect(me.page.get_by_role("button", name=f"Data: {data}")).to_be_visible()
        expect_the_verdict_of_the_address(me)
