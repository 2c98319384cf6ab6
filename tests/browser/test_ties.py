"""“Ties”, done as a student would."""

from playwright.sync_api import expect

from knn_lab.lessons.ties.steps import STEPS


def test_the_field_worker_meets_both_ties(visit):
    me = visit("/ties?step=last_place")
    for species in "Chinstrap", "Adelie":
        me.press(species)
        me.expect_verdict(species)
    expect(me.page.get_by_text("the mere order")).to_be_visible()
    me.drag((194, 39))
    expect(me.board.get_by_text("No tie for fifth place here")).to_be_visible()
    me.press("Back to the tie")
    me.board.get_by_role("radio", name="Bottom to top").check()
    me.expect_verdict("Chinstrap")

    me.press("Next")
    me.drag((197, 49))
    expect(me.page.get_by_text("Here Chinstrap has 4 of the 4 votes")).to_be_visible()
    me.drag((191, 44))
    expect(me.page.get_by_text("Goal reached")).to_be_visible()
    me.expect_verdict("Adelie")
    me.board.get_by_role("radio", name="Nearest").check()
    me.expect_verdict("Chinstrap")


def test_a_student_meets_every_tie_and_every_rule(visit):
    me = visit("/ties?step=distance")
    page, board = me.page, me.board
    results, heading = board.locator(".arithmetic .result"), board.locator(".heading")

    def pick(rule):
        board.get_by_role("radio", name=rule).check()
        me.settle()

    expect(results).to_have_count(0)
    me.expect_verdict("?")
    me.press("It depends on the rule")
    expect(heading).to_have_text("3 points tie for the last place")
    expect(board.locator(".work").nth(1)).to_have_text("Circle 33% Star 67%")
    me.expect_verdict("Circle")
    me.press("Shuffle the rows")
    me.expect_verdict("Star")
    expect(results.first).to_have_text("Star")
    me.open("/ties?" + page.url.partition("?")[2])
    me.expect_verdict("Star")  # the link keeps the shuffle
    drawn = set()
    for _ in range(10):
        me.press("Draw lots again")
        drawn.add(me.status.inner_text())
        if len(drawn) == 2:
            break
    assert drawn == {"Predicted: Circle", "Predicted: Star"}
    me.drag((12, 3), release=False)
    expect(heading).to_have_text("No distance tie here")
    expect(results).to_have_text(["Star"] * 3)
    page.mouse.up()
    me.settle()
    me.press("Jump to another tie")
    expect(board.locator(".tie")).to_contain_text("Distance tie")

    me.press("Next")
    me.press("Star")
    expect(page.get_by_text("Not quite")).to_be_visible()
    me.drag((3, 6), release=False)
    expect(results).to_have_text(["Circle"] * 6)
    page.mouse.move(*me.pixel(8, 6))
    expect(results).to_contain_text(["Circle", "Star", "Circle", "Star", "No answer"])
    page.mouse.up()
    me.drag((8, 5))
    pick("Nearest")
    expect(board.locator(".tie")).to_contain_text("equally far, so row order decides")
    expect(board.get_by_text("by row order")).to_have_count(2)
    pick("Abstain")
    me.expect_verdict(None)

    me.press("Next")
    me.press("Still tied")
    expect(results).to_have_text(["Tie", "Tie", "0.667", "0.667", "?"])
    expect(page.get_by_text("and Star wins")).to_be_visible()
    me.press("Jump to another tie")
    expect(board.locator(".work").nth(2)).to_contain_text("1/")  # not on a training point
    me.drag((16, 12))
    me.press("Drop the farthest")
    expect(heading).to_have_text("Star wins in round 3")
    me.press("Count again")
    expect(heading).to_have_text("Tied after round 1")

    me.press("Next")
    me.press("E")
    me.expect_verdict("Basic")
    pick("Rename Basic to Starter")
    me.expect_verdict("E")
    expect(results).to_have_text(["Basic", "E", "E"])

    me.press("Next")
    expect(board.get_by_role("img")).to_have_count(0)
    me.slide("k", "4")
    me.press("With three classes")  # which goes back to an odd k
    expect(board.get_by_text("0%", exact=True)).to_have_count(2)  # a figure, and the axis
    me.slide("k", "2")
    expect(board.get_by_text("0%", exact=True)).to_have_count(1)

    me.press("Next")
    expect(page.get_by_role("table")).to_have_count(0)
    me.press("They differ")
    pick("Weka")
    me.expect_verdict("Star")
    me.press("Each tool's own rules")
    expect(page.get_by_role("table")).to_contain_text("R class::knn")


def test_the_keyboard_goes_from_rule_to_rule(visit):
    me = visit("/ties?step=voting&reveal=1", phone=True)
    me.board.get_by_role("radio", name="First label").focus()
    for rule, winner in ("nearest", "Star"), ("weighted", "Circle"):
        me.page.keyboard.press("ArrowDown")
        me.settle()
        me.expect_verdict(winner)
        assert me.params["vties"] == rule
    assert me.page.locator(".stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_every_step_survives_a_far_point(visit):
    me = visit()
    for step in STEPS:
        me.open(f"/ties?step={step.slug}&reveal=1&k=1&p=inf&x=1e13&y=0.3")
        expect(me.board.locator(".arithmetic[data-waiting=false], .trend")).to_be_visible()
