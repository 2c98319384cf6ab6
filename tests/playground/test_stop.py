"""A playground scene in a deck, and what its board states."""

import pytest

from knn_lab.board.statement import statement
from knn_lab.playground.stop import SceneStop
from knn_lab.shell.state import PageState


def stated(link):
    stop, page = SceneStop.linked("scene", link), PageState("scene")
    page.declare(stop.scene, ())
    found = statement(stop.board, page, [stop.scene.model])
    return found["statesK"], found["stated"]


@pytest.mark.parametrize(
    ("link", "k", "rules"),
    [
        ({"p": "1", "w": "2"}, False, []),
        ({"hide": "k.p.w"}, True, []),
        (
            {"p": "3", "w": "2", "hide": "p.w"},
            False,
            ["Minkowski distance, p = 3", "Votes weighted by 1/d²"],
        ),
        (
            {"scale": "robust", "dties": "all", "vties": "shrink"},
            False,
            ["Robust scaling", "Distance ties: All vote", "Voting ties: Shrink k"],
        ),
    ],
)
def test_a_rule_is_stated_if_it_is_unusual_and_has_no_control(link, k, rules):
    assert stated(link) == (k, rules)


def test_the_clicker_reveals_an_asked_scene_and_hides_it_again():
    stop, page = SceneStop.linked("scene", {"k": "3"}, "Who wins?"), PageState("scene")
    page.declare(stop.scene, ())
    page.asks = True
    assert stop.backward(page) is None
    stop.forward(page)()
    assert page.revealed
    assert stop.forward(page) is None
    stop.backward(page)()
    assert not page.revealed
