"""Requests from the browser, and what goes back."""

import json
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lab.board import Board, Panel, lookups
from knn_lab.board.blobs.jobs import SHARED, Job
from knn_lab.board.reply import reply
from knn_lab.board.request import Exchange, carry_out
from knn_lab.lessons.arithmetic import arithmetic
from knn_lab.lessons.ties.sheets import vote_rules
from knn_lab.scenes import turns
from knn_lab.scenes.edits import Edits
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState


def fresh_page(**values):
    page = PageState("test")
    page.declare(Scene(n=12), ())
    page.set(**values)
    return page


def header_of(data):
    return json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])


def values_of(key):
    return header_of(zlib.decompress(SHARED.get(SimpleNamespace(key=key))[4:]))["values"]


def rested(spec, page, exchange=None):
    """The header once all that is sent ahead has come."""
    exchange, deadline = exchange or Exchange(), time.monotonic() + 90
    while (header := header_of(reply(spec, page, exchange, ())))["more"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return header


def test_a_resent_request_is_carried_out_once():
    page, exchange = fresh_page(), Exchange()
    for _ in range(3):
        carry_out({"id": "a", "ops": [{"op": "edit", "point": [1, 2, 0]}]}, page, exchange)
    assert len(page.scene.points) == 13


atoms = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
junk = st.recursive(
    atoms, lambda x: st.lists(x, max_size=3) | st.dictionaries(st.text(max_size=2), x, max_size=2)
)
ops = st.fixed_dictionaries(
    {"op": st.sampled_from(["edit", "undo", "reset", "x"])},
    optional={
        "row": st.integers(-2, 14) | junk,
        "point": st.lists(atoms, min_size=3, max_size=3) | junk,
    },
)
names = st.sampled_from(["k", "p", "x", "n", "edits", "data", "regions", "nope"])


@given(
    st.fixed_dictionaries(
        {"id": st.just("a")},
        optional={
            "set": st.dictionaries(names, junk) | junk,
            "ops": st.lists(ops, max_size=3) | junk,
            "held": ops | junk,
        },
    )
)
def test_nonsense_is_acknowledged_and_leaves_a_scene_that_works(asked):
    page, exchange = fresh_page(), Exchange()
    carry_out(asked, page, exchange)
    assert header_of(reply(Board(answers=False), page, exchange, ()))["ack"] == "a"
    assert page.scene.model.explain(page.scene.query).prediction in page.scene.points.classes


def test_a_refusal_names_the_setting():
    page, exchange = fresh_page(), Exchange()
    carry_out({"id": "a", "set": {"k": "-3"}}, page, exchange)
    assert "“k” must be" in exchange.notice
    assert page["k"] == 5


def test_a_hidden_answer_is_not_sent():
    page = fresh_page(hide=("answer",))
    assert (
        not {"spot", "field", "regions", "ahead"}
        & header_of(reply(Board(), page, Exchange(), ()))["panels"][0].keys()
    )
    page.set(reveal=True)
    assert "spot" in header_of(reply(Board(), page, Exchange(), ()))["panels"][0]


def test_a_released_drag_sends_only_exact_answers():
    page = fresh_page()
    have = rested(Board(), page)["needs"]
    page.set(x=1.0)
    header = header_of(reply(Board(), page, Exchange(), have))
    [panel] = header["panels"]
    spots = {panel["spot"], panel["ahead"]["w"]["spots"], panel["ahead"]["p"]["spots"]}
    assert dict(header["blobs"]).keys() == spots


@pytest.mark.parametrize(
    ("n", "k", "limit"), [(60, 5, 120), (60, 30, 120), (1000, 5, 300), (1000, 30, 300)]
)
def test_a_change_of_weighting_stays_within_its_bytes(n, k, limit):
    page = fresh_page(n=n, k=k)
    have = header_of(reply(Board(), page, Exchange(), ()))["needs"]
    page.set(w=2.0)
    assert len(reply(Board(), page, Exchange(), have)) < limit * 1000


def test_private_answers_stay_out_of_the_shared_cache():
    page = fresh_page(seed=987_654)
    header = header_of(reply(Board(private=True), page, Exchange(), ()))
    assert header["panels"][0]["points"] not in SHARED


def test_identical_requests_compute_once():
    calls, ready = [], threading.Barrier(20)

    def slow():
        calls.append(1)
        time.sleep(0.05)
        return {"answer": 42}

    def ask(_):
        ready.wait()
        return SHARED.get(Job(slow, (), "at once"))

    with ThreadPoolExecutor(20) as pool:
        [blob] = set(pool.map(ask, range(20)))
    assert len(calls) == 1
    assert header_of(zlib.decompress(blob[4:]))["values"] == {"answer": 42}


def test_a_picture_does_not_wait_for_what_is_sent_ahead():
    page, exchange = fresh_page(seed=876_543), Exchange()
    [panel] = header_of(reply(Board(), page, exchange, ()))["panels"]
    assert panel["field"]
    assert panel["ahead"] == {}
    [panel] = rested(Board(), page, exchange)["panels"]
    assert panel["ahead"].keys() == {"k", "w", "p"}


def test_what_is_sent_ahead_for_a_slider_serves_at_all_of_its_stops():
    page = fresh_page()
    before = rested(Board(), page)["panels"][0]["ahead"]["p"]
    page.set(p=1.5)
    assert header_of(reply(Board(), page, Exchange(), ()))["panels"][0]["ahead"]["p"] == before


def test_a_held_slider_gets_only_the_picture():
    page, exchange = fresh_page(n=1000), Exchange()
    have = header_of(reply(Board(), page, exchange, ()))["needs"]
    carry_out({"id": "a", "set": {"w": "3"}, "draft": True}, page, exchange)
    data = reply(Board(), page, exchange, have)
    assert "field" not in header_of(data)["panels"][0]
    assert len(data) < 25_000


def test_only_a_panel_that_follows_a_slider_is_looked_up():
    def pair(page):
        model = page.scene.model
        return Board(panels=[Panel(model.with_rules(p=2.0)), Panel(model)], sliders=["p"])

    fixed, following = rested(pair, fresh_page())["panels"]
    assert fixed["ahead"] == {"p": {}}
    assert following["ahead"]["p"].keys() == {"sweep", "rules", "spots"}


@pytest.mark.parametrize(
    "panel",
    [
        lambda page: Panel(page.scene.model, title=f"p = {page['p']}"),
        lambda page: Panel(page.scene.model.with_rules(p=3 * page["p"])),
    ],
)
def test_a_slider_that_changes_more_than_its_rule_is_not_looked_up(panel):
    header = rested(lambda page: Board(panels=[panel(page)], sliders=["p"]), fresh_page())
    assert header["panels"][0]["ahead"] == {}


def test_a_crowd_gets_a_coarser_grid_unless_the_fine_one_is_ready_or_presented(monkeypatch):
    def step(page):
        header = header_of(reply(Board(), page, Exchange(), ()))
        xs = values_of(header["grid"])["xs"]
        assert values_of(header["panels"][0]["field"])["xs"] == xs
        return round(xs[1] - xs[0], 6)

    assert step(fresh_page(seed=765_431)) == 0.05
    monkeypatch.setattr(lookups, "is_crowded", lambda: True)
    assert step(fresh_page(seed=765_431)) == 0.05
    assert step(fresh_page(seed=765_432)) == 0.1
    assert step(fresh_page(seed=765_433, present=True)) == 0.05
    assert rested(Board(), fresh_page(seed=765_432))["panels"][0]["ahead"].keys() == {"k", "w"}
    monkeypatch.undo()
    assert step(fresh_page(seed=765_432)) == 0.05


def test_a_server_that_is_behind_sends_only_k_ahead_and_slows_hands_but_not_a_presenters():
    page, exchange = fresh_page(), Exchange()
    assert rested(Board(), page)["pause"] == 0
    for _ in range(turns.WAITS):
        turns.note_wait(1)
    header = header_of(reply(Board(), page, exchange, ()))
    assert header["pause"] > 0
    assert header["panels"][0]["ahead"].keys() == {"k"}
    carry_out({"id": "a", "set": {"w": "3"}, "draft": True}, page, exchange)
    assert header_of(reply(Board(), page, exchange, ()))["panels"][0]["ahead"].keys() == {"w"}
    presented = header_of(reply(Board(), fresh_page(present=True), Exchange(), ()))
    assert presented["pause"] == 0
    assert presented["panels"][0]["ahead"].keys() == {"k", "w", "p"}
    for _ in range(10 * turns.WAITS):
        turns.note_wait(0)
    assert header_of(reply(Board(), page, Exchange(), ()))["pause"] < 1


def test_a_picture_does_not_wait_for_the_sheets_of_its_grid():
    page = fresh_page(seed=654_321, k=4)
    model = page.scene.model
    spec = Board(snap=(0.5, 0.5), addons=[arithmetic(page, model, vote_rules)])
    [addon] = header_of(reply(spec, page, Exchange(), ()))["addons"]
    assert addon["data"]["resting"]["4"] == vote_rules(model, page.scene.query)
    assert addon["lookup"] is None
    header = rested(spec, page)
    grid = values_of(header["grid"])
    expected = [vote_rules(model, (x, y)) for y in grid["ys"] for x in grid["xs"]]
    assert values_of(header["addons"][0]["lookup"])["sheets"] == expected


@pytest.mark.parametrize(("spots", "step"), [(400, 0.05), (8, 0.1)])
def test_many_points_on_few_spots_count_as_a_large_k(spots, step):
    added = tuple((i % spots / 64, 3.0, i % 2) for i in range(400))
    page = fresh_page(data="blank")
    page.set(edits=Edits(added=added))
    xs = values_of(header_of(reply(Board(), page, Exchange(), ()))["grid"])["xs"]
    assert xs[1] - xs[0] == pytest.approx(step)
