"""The table of points and the board are two views of one scene."""

from playwright.sync_api import expect

from tests.browser.test_playground import expect_right_verdict, scene_of


def rows(me):
    me.settle()
    points = scene_of(me).points
    return [(*at, label) for at, label in zip(points.X.tolist(), points.labels, strict=True)]


def box(me, name):
    return me.board.get_by_label(name, exact=True)


def test_an_example_is_typed_with_tab_alone_while_the_server_is_busy(visit, server):
    me = visit("/?data=blank&k=1")
    for name, value in ("x", "35"), ("y", "50000"):
        box(me, f"{name} coordinate").fill(value)
    me.press("Points table")
    box(me, "x of a new point").click()
    with server.stalled():
        for cell in ("25", "40000", "Basic", "40", "60000", "Plus", "22", "35000", "basic"):
            me.page.keyboard.type(cell)
            me.page.keyboard.press("Tab")
    assert rows(me) == [(25, 40000, "Basic"), (40, 60000, "Plus"), (22, 35000, "Basic")]
    assert scene_of(me).points.classes == ("Basic", "Plus")
    assert me.position == (35, 50000)
    expect_right_verdict(me)

    box(me, "class of row 1").click()
    for key in "Tab", "3", "9", "Enter":  # the end of a row leads to the next row's start
        me.page.keyboard.press(key)
    assert rows(me)[:2] == [(25, 40000, "Basic"), (39, 60000, "Plus")]

    me.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    me.page.evaluate(r"navigator.clipboard.writeText('Age\tIncome\tPlan\n30\t50000\tE\n')")
    box(me, "x of a new point").press("ControlOrMeta+v")
    expect(box(me, "class of row 4")).to_have_value("E")
    expect(box(me, "Name of y")).to_have_value("Income")
    assert me.position == (35, 50000)


def test_neither_view_loses_what_was_done_in_the_other(visit):
    me = visit("/?data=blank&k=1")
    me.press("Points table")
    box(me, "x of a new point").fill("2")
    box(me, "Name of x").fill("Age")  # no Enter
    me.page.mouse.click(*me.pixel(6, 4))
    expect(box(me, "x of row 1")).to_have_value("6")
    box(me, "y of a new point").fill("1")
    box(me, "class of a new point").fill("Orange")
    me.page.mouse.click(*me.pixel(7, 5))
    assert rows(me) == [(6, 4, "Blue"), (2, 1, "Orange"), (7, 5, "Blue")]
    assert scene_of(me).points.axes == ("Age", "y")

    for name, text, complaint in (
        ("Name of class 1", "Orange", "already a class called “Orange”"),
        ("y of row 1", "four", "y must be a number"),
    ):
        before = box(me, name).input_value()
        box(me, name).fill(text)
        box(me, name).press("Enter")
        expect(me.board.get_by_role("alert")).to_contain_text(complaint)
        expect(box(me, name)).to_have_value(before)

    box(me, "Name of class 1").fill("<b>![x](y)")
    me.board.get_by_role("button", name="Delete row 1").dblclick()
    assert rows(me) == [(2, 1, "Orange"), (7, 5, "<b>![x](y)")]
    me.press("Undo")
    expect(box(me, "x of row 1")).to_have_value("6")
    me.expect_verdict("<b>![x](y)")
