"""The deck's link format. Links that people keep open unchanged in every later release."""

import base64
import json
import zlib

import pytest

from knn_lab.classroom.deck import (
    Deck,
    QuestionRef,
    SceneRef,
    StepRef,
    SurveyRef,
    read_deck,
    write_deck,
)

PINNED = (
    "1.eNodjjFrw0AMhf_KocHT0TZOSiFgMgWytGuG4OF6VmPhy8k96dKY0v9eJZvex_se-gUlTQhbOCJObg0eRHkW2J5O"
    "duFsQAnl-cpK-Qy9Nxwxo_EhaOguzFmaqXtrbl379Nos3X3jOFIcXUxBZGdxpjg91O-KosQZ_MpowYGigt-0fv0Yru"
    "WKi_XfKVdFccouhstcxfrti4cD1yKOv5wkvL-2as3ah5IW90llMPODzqM6_knQ9_3fP9YlRvU"
)
DECK = Deck(
    (
        StepRef("ties/voting"),
        SceneRef("data=moons&k=7&x=2.5&y=3", "Which class?", "pick"),
        QuestionRef(1, "predict", 42, 3),
        SurveyRef("Minutes to campus", 120, "Hours of sleep", 12, ("Early bird", "Night owl")),
    ),
    "Week 3",
)


def packed(parts):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(parts).encode())).decode()


def test_a_link_of_format_1_gives_the_same_deck():
    assert read_deck(PINNED) == DECK
    assert read_deck(write_deck(DECK)) == DECK


def test_a_link_cut_off_anywhere_is_refused():
    for end in range(len(PINNED)):
        with pytest.raises(ValueError):  # noqa: PT011
            read_deck(PINNED[:end])


@pytest.mark.parametrize(
    "stop",
    [
        7,
        [],
        ["slide", "x"],
        ["step", 3],
        ["step", "a", "b"],
        ["scene", "k=nine"],
        ["scene", "", "Why?", "essay"],
        ["question", 1, "no_such_kind", 1],
        ["question", 99, "predict", 1],
        ["question", 1, "predict", -1],
        ["survey", "a", 0, "b", 1, ["x", "y"]],
        ["survey", "a", 1, "b", 1, ["x", "x"]],
    ],
)
def test_a_stop_that_makes_no_sense_is_refused(stop):
    with pytest.raises(ValueError):  # noqa: PT011
        read_deck(packed({"title": "", "stops": [stop]}))
