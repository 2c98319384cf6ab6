"""Typing and pasting into the table of points."""

from dataclasses import replace

import pytest

from knn_lab.board.request import Exchange, carry_out
from knn_lab.scenes.edits import NO_EDITS, read_edits, write_edits
from knn_lab.scenes.pasted import with_pasted
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.typed import with_axis_name, with_class_name, with_typed_rows
from knn_lab.shell.state import PageState

BLANK = Scene("blank", k=1)


def after(scene, change, *args):
    return replace(scene, edits=read_edits(write_edits(change(scene, *args))))


def test_an_example_typed_onto_a_blank_board_brings_its_own_classes_and_view():
    scene = BLANK
    for row in (25, 40_000, "Basic"), (40, 60_000, " Plus"), (22, 35_000, "basic"):
        scene = after(scene, with_typed_rows, [row])
    assert scene.points.labels.tolist() == ["Basic", "Plus", "Basic"]
    assert scene.points.classes == ("Basic", "Plus")
    assert scene.points.window.holds(scene.points.X)


def test_a_corrected_misspelling_leaves_no_class_behind():
    x, y = Scene().points.X[0]
    scene = after(Scene(), with_typed_rows, [(x, y, "Bleu")], 0)
    assert scene.points.classes[-1] == "Bleu"
    assert with_typed_rows(scene, [(x, y, "Blue")], 0) == NO_EDITS


def test_naming_classes_moves_no_point_to_another():
    scene = after(after(Scene(), with_class_name, 0, "Cat"), with_class_name, 3, "Dog")
    assert scene.points.classes == ("Cat", "Orange", "Green", "Dog")
    assert scene.points.y.tolist() == Scene().points.y.tolist()
    assert after(scene, with_class_name, 3, "").points.classes == ("Cat", "Orange", "Green")
    for name, cause in ("green", "already a class"), (" ", "needs a name"):
        with pytest.raises(ValueError, match=cause):
            with_class_name(scene, 0, name)


def test_an_emptied_axis_name_is_the_datas_own_again():
    assert with_axis_name(after(Scene(), with_axis_name, 1, "Height"), 1, "") == NO_EDITS


@pytest.mark.parametrize(
    "text",
    [
        "2.5\t40000\tBasic plan\n4\t60000\tPlus",
        "2,5;40.000;Basic plan\r\n\r\n4;60.000;Plus\r\n;;",
        'x,y,class\n2.5,"40,000",Basic plan\n4, 60000, Plus',
        "2.5 40000 Basic plan\n4   60000 Plus",
        "2.5\t$40,000\tBasic plan\t\n4\t$60,000\tPlus\t",
    ],
)
def test_rows_paste_the_same_however_they_were_copied(text):
    points = after(BLANK, with_pasted, text).points
    assert points.X.tolist() == [[2.5, 40_000], [4, 60_000]]
    assert points.labels.tolist() == ["Basic plan", "Plus"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t2\tA\n3\t4", "Line 2 .* needs three"),
        ("x\ty\tc\n1\t2\tA\n3\tfour\tB", "line 3 .* must be numbers"),
        ("1\t2,000\tA", "“2,000” could be read in two ways"),
        ("1 2 A\n" * 1300, "up to 1,200 points"),
        (" \n", "nothing"),
    ],
)
def test_a_paste_that_cannot_be_used_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        with_pasted(BLANK, text)


def sent(*ops, **settings):
    page, exchange = PageState("test"), Exchange()
    page.declare(BLANK, ())
    page.set(**settings)
    carry_out({"id": "1", "ops": list(ops)}, page, exchange)
    return page.scene, exchange.notice


def test_a_refused_edit_does_not_take_the_next_one_with_it():
    scene, notice = sent(
        {"op": "class", "index": 0, "text": "Green"}, {"op": "type", "cells": [1, 2, "Blue"]}
    )
    assert "already" in notice
    assert len(scene.points) == 1


@pytest.mark.parametrize(("x", "kept"), [(7.5, True), (0.5, False), (-50, True)])
def test_the_test_point_moves_only_if_the_view_leaves_it(x, kept):
    scene, _ = sent({"op": "paste", "text": "7 2 A\n12 4 B"}, x=x, y=3)
    assert (scene.query[0] == x) == kept
