"""A live class: Chromium as the projector and as a phone, among simulated phones."""

import csv
import io
import json
import re
from itertools import count, cycle
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks.phones import crowd_beside
from knn_lab.classroom.deck import Deck, QuestionRef, SceneRef, SurveyRef, write_deck
from knn_lab.classroom.live.store import URL_SETTING
from knn_lab.classroom.plans import NEIGHBORS, TIE, VOTE
from knn_lab.classroom.questions import step_of, step_page
from knn_lab.scenes.edits import read_edits
from tests.browser.test_every_screen import AXE, OVERFLOW, SMALL_TEXT, VIOLATIONS
from tests.support.harness import Server
from tests.support.redis_server import redis_server

HALL = 1280, 720
SCENE = SceneRef("x=2.75&y=2.75", "Which class?")  # Blue wins, although the nearest is Green
NUMBER = QuestionRef(1, "euclidean", 1)
KEEP_SOCKET = """WebSocket = class extends WebSocket {
  constructor(...args) { globalThis.socket = super(...args); }
}"""
PRESSES = "document.querySelector('[class*=st-key-presses-]')?.className.match(/presses-\\S+/)[0]"
INK = """({ plot }, at) =>
  plot.layers.neighborhood.getImageData(...plot.toPixel(...at), 1, 1).data[3]"""


def go_live(visit, *stops, **options):
    host = visit(f"/teach?deck={write_deck(Deck(stops))}", size=HALL, **options)
    host.press("Go live")
    return host, host.params["room"]


def click(host, times=1):
    for _ in range(times):
        before = host.page.evaluate(PRESSES)
        host.page.keyboard.press("PageDown")
        host.page.wait_for_function(f"before => {PRESSES} !== before", arg=before)
        expect(host.page.locator(".stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(host.page.locator(".board[aria-busy=true]")).to_have_count(0)


def counts(host, text):
    expect(host.page.locator(".knn-hall .count")).to_have_text(text, timeout=60_000)


def says(phone, text):
    expect(phone.page.locator(".knn-phone > [role=status]")).to_contain_text(text, timeout=60_000)


def option(phone, words):
    return phone.page.locator(".knn-phone .choices button", has_text=words)


def bars(host):
    return [
        int(n) for n in re.findall(r"\((\d+)\)", host.page.locator(".knn-hall .bars").inner_text())
    ]


def in_turn(*entries):
    coming = cycle(entries)
    return lambda *_: next(coming)


def look_right(host, phone):
    expect(host.board).to_have_attribute("data-settled", "true")
    for me in host, phone:
        me.page.evaluate(AXE)
        assert me.page.evaluate(VIOLATIONS) == []
    assert max(host.page.evaluate(OVERFLOW)) <= 0
    assert host.page.evaluate(SMALL_TEXT) == []
    assert phone.page.evaluate(OVERFLOW)[0] <= 0


def test_a_class_joins_votes_twice_sees_the_reveal_and_leaves_a_summary(visit, server):
    guess = step_of(VOTE).guess
    options, answer = list(guess.options), guess.answer(step_page(step_of(VOTE)))
    right = options.index(answer)
    wrong = (right + 1) % len(options)
    host, code = go_live(visit, VOTE, NEIGHBORS, NUMBER)
    me = visit("/live", phone=True, dark=True)
    for typed in "AAAAAA", f" {code[:3].lower()} {code[3:]}":
        me.page.get_by_role("textbox").fill(typed)
        me.press("Join")
        expect(me.page.get_by_text("No class has the code")).to_have_count(int(typed == "AAAAAA"))
    says(me, "You are in")
    with crowd_beside(server.port) as (crowd, run):
        run(crowd.join(code, 3))
        counts(host, "4 joined")
        click(host)
        option(me, options[wrong]).tap()
        option(me, answer).tap()
        says(me, "Your answer is counted")
        run(crowd.arrivals("1 of 3 open"))
        run(crowd.vote(in_turn([wrong])))
        me.page.reload()
        expect(option(me, answer)).to_have_attribute("aria-pressed", "true")
        counts(host, "4 of 4 answered")
        assert bars(host) == []
        me.handle.wait_for()
        me.page.keyboard.press("a")  # the key that reveals a lesson's board
        me.settle()
        expect(me.status).not_to_contain_text(answer)
        look_right(host, me)

        click(host, 2)
        expect(option(me, answer)).to_be_disabled()
        assert bars(host) == [{right: 1, wrong: 3}.get(i, 0) for i in range(len(options))]
        host.press("Discuss and vote again")
        counts(host, "0 of 4 answered")
        option(me, options[wrong]).tap()
        run(crowd.vote(in_turn([right])))
        counts(host, "4 of 4 answered")
        click(host, 2)
        assert bars(host)[2 * right : 2 * right + 2] == [1, 3]
        click(host)
        counts(host, "3 of 4 were right")
        expect(host.page.locator(".mistake")).to_contain_text(options[wrong])
        says(me, "Not quite")
        me.expect_verdict(answer)
        before = me.position
        me.swipe(me.pixel(*before), me.pixel(before[0] - 20, before[1] - 15))
        assert me.position != before
        look_right(host, me)

        click(host)
        key = NEIGHBORS.question.task.key
        for row in key:
            me.page.locator(".knn-phone .pick").nth(int(row)).tap()
        counts(host, "1 of 4 answered")
        click(host, 3)
        says(me, "Right.")
        look_right(host, me)

        click(host)
        late = visit(f"/live?code={code}", phone=True)
        expect(late.page.get_by_role("heading")).to_have_text(NUMBER.question.prompt)
        late.page.get_by_role("textbox").fill(str(NUMBER.question.task.key[0]).replace(".", ","))
        counts(host, "1 of 5 answered")  # with no Enter
        onlooker = visit(host.page.url.removeprefix(host.base))
        expect(onlooker.page.get_by_text("Only the browser that opened")).to_be_visible()
        onlooker.page.keyboard.press("PageDown")
        host.page.reload()
        counts(host, "1 of 5 answered")
        click(host, 3)
        says(late, "Right.")
        says(me, "You gave no answer")

    click(host)
    with host.page.expect_download() as download:
        host.press("Download the summary")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    tallies = [
        ",".join(row[name] for name in ("Stop", "Round", "Answered", "Right")) for row in rows
    ]
    assert tallies == ["1,1,4,1", "1,2,4,3", "2,1,1,1", "3,1,1,1"]
    host.press("End the class")
    says(me, "This class has ended")
    me.press("Enter another code")
    me.page.get_by_role("textbox").fill(code)
    me.press("Join")
    expect(me.page.get_by_text(f"The class {code} has ended")).to_be_visible()


def test_taps_and_goals_are_counted_and_the_class_becomes_a_data_set(visit, server):
    host, code = go_live(visit, SceneRef("", "Where?", "tap"), TIE, SurveyRef())
    me = visit(f"/live?code={code}", phone=True)
    click(host)
    me.handle.wait_for()
    me.page.touchscreen.tap(*me.pixel(6, 2))
    counts(host, "1 of 1 answered")
    tapped = me.position
    assert abs(tapped[0] - 6) + abs(tapped[1] - 2) < 0.2
    me.page.reload()
    says(me, "Your answer is counted")
    assert me.position == tapped
    click(host, 2)
    host.settle()
    assert [host.board.locator(".plot").evaluate(INK, at) > 0 for at in (tapped, (2, 2))] == [1, 0]

    click(host, 2)
    says(me, "Work on the picture")
    me.page.locator("[class*=st-key-picture-ties] .plot").wait_for()
    me.settle()
    spot = step_of(TIE).goal.solution(step_page(step_of(TIE)))
    me.page.touchscreen.tap(*me.pixel(spot["x"], spot["y"]))
    says(me, "You got there")
    click(host, 3)
    counts(host, "1 of 1 were right")

    click(host)
    me.page.get_by_label("Minutes to campus").fill("118")
    me.page.get_by_label("Hours of sleep").fill("70")
    option(me, "Night owl").tap()
    says(me, "must be from 0 to 12")
    me.page.get_by_label("Hours of sleep").fill("0,5")
    with crowd_beside(server.port) as (crowd, run):
        run(crowd.join(code, 6))
        numbers = count()
        run(crowd.vote(lambda *_: [10 * (n := next(numbers)), 6 + 2 * (n % 2), n % 2]))
        counts(host, "7 of 7 answered")
        host.page.wait_for_function("knnArrivals.length === 7")
        host.settle()
        assert host.board.locator(".plot").evaluate(INK, (118, 0.5)) > 0
        click(host)
    expect(host.board.get_by_text("Tap a point to delete it")).to_be_visible()
    host.page.mouse.click(*host.pixel(118, 0.5))
    host.settle()
    link = host.page.get_by_role("link", name="Open in the playground").get_attribute("href")
    edits = read_edits(dict(parse_qsl(urlsplit(link).query))["edits"])
    assert edits.added == tuple((10 * n, 6 + 2 * (n % 2), n % 2) for n in range(6))
    click(host)
    says(me, "“Minutes to campus” makes up over 99%")
    me.page.get_by_role("link", name="Keep our data").wait_for()
    look_right(host, me)
    me.page.get_by_role("link", name="Keep our data").tap()
    me.page.wait_for_url(lambda url: urlsplit(url).path == "/")
    me.settle()
    assert read_edits(me.params["edits"]) == edits
    host.page.keyboard.press("PageUp")  # a phone that has left the class gets no more of it
    counts(host, "Closed: 7 of 7 answered")
    expect(me.status).to_contain_text("Predicted")


def test_the_room_returns_with_its_votes_after_a_drop_and_after_a_restart(visit):
    with Server() as server:
        host, code = go_live(visit, SCENE, on=server, offline_ok=True)
        early, late = (
            visit(f"/live?code={code}", phone=True, on=server, offline_ok=True) for _ in "12"
        )
        late.page.add_init_script(KEEP_SOCKET)
        late.open(f"/live?code={code}")
        click(host)
        option(early, "Blue").tap()
        counts(host, "1 of 2 answered")
        expect(option(late, "Green")).to_be_enabled()
        late.page.context.set_offline(True)
        late.page.evaluate("socket.close()")
        counts(host, "1 of 1 answered")
        late.page.context.set_offline(False)
        counts(host, "1 of 2 answered")
        server.stop()
        option(late, "Green").tap()
        says(late, "Sending")
        server.start()
        counts(host, "2 of 2 answered")
        click(host, 2)
        assert (host.params["room"], bars(host)) == (code, [1, 0, 1])
        click(host)
        says(early, "Right.")
        says(late, "The nearest point is Green")


def test_a_vote_stored_in_format_1_is_counted_and_start_over_gives_up_control(visit):
    host, code = go_live(visit, SCENE)
    click(host)
    me = visit("/start_over", phone=True)
    votes = {"votes-1-1": {"entry": [2], "pending": True}}
    pinned = {"version": 1, "who": "0123456789abcdef01234567", "code": code, "votes": votes}
    me.page.evaluate("text => localStorage.setItem('knn-lab:phone', text)", json.dumps(pinned))
    me.open(f"/live?code={code}")
    counts(host, "1 of 1 answered")
    click(host, 2)
    assert bars(host) == [0, 0, 1]

    projected = host.page.url.removeprefix(host.base)
    host.open("/start_over")
    host.press("Erase my work")
    host.open(projected)
    expect(host.page.get_by_text("Only the browser that opened")).to_be_visible()


def test_two_replicas_share_a_room_through_redis_even_if_it_restarts(visit, monkeypatch):
    with redis_server() as url:
        monkeypatch.setenv(URL_SETTING, url)
    port = urlsplit(url).port
    with Server() as one, Server() as two:
        with redis_server(port):
            host, code = go_live(visit, SCENE, on=one, offline_ok=True)
            here, there = (
                visit(f"/live?code={code}", phone=True, on=each, offline_ok=True)
                for each in (one, two)
            )
            counts(host, "2 joined")
            click(host)
            option(there, "Green").tap()
            counts(host, "1 of 2 answered")
        option(here, "Blue").tap()
        with redis_server(port):
            counts(host, "2 of 2 answered")
            click(host, 2)
            assert bars(host) == [1, 0, 1]
            click(host)
            says(here, "Right.")
            says(there, "Not quite.")
            there.expect_verdict("Blue")
