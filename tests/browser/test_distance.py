"""“Distance and weights”, done as a student would."""

from playwright.sync_api import expect


def test_a_field_worker_changes_the_ruler_weighs_votes_and_adds_features(visit):
    me = visit("/distance")
    page, board = me.page, me.board
    rivals, reply = board.locator(".rival"), page.locator(".knn-reply")
    expect(rivals).to_have_text(["A √(3² + 2²) = 3.61", "B √(4² + 0.3²) = 4.01"])
    me.press("Penguin A")
    expect(reply).to_contain_text("Not quite. The two gaps to A add up to 5 mm")
    me.press("Penguin B")
    expect(rivals).to_have_text(["A 3 + 2 = 5.00", "B 4 + 0.3 = 4.30"])
    me.expect_verdict("Gentoo")
    me.drag((204, 50), release=False)
    expect(rivals).to_have_text(["A 1 + 1 = 2.00", "B 6 + 1.3 = 7.30"])
    page.mouse.up()
    me.settle()
    me.slide("Metric", "p = 2 (Euclidean)")
    expect(rivals.first).to_have_text("A √(1² + 1²) = 1.41")

    me.press("Next")
    me.expect_verdict("Adelie")
    me.drag((199, 48))
    assert me.position == (196, 45.5)
    me.slider("Weighting").press("ArrowRight")
    expect(reply).to_have_text("Goal reached.")
    expect(board.locator(".weighed b")).to_have_text(["43%", "57%", "0%"])
    me.settle()
    me.drag((196, 42))
    me.expect_verdict("Adelie")
    expect(page.locator(".knn-intro")).to_contain_text("You have moved away")

    me.press("Next")
    expect(me.status).to_contain_text("√0.01 + 0.01 = 0.14")
    me.press("It can only grow")
    expect(me.status).to_contain_text("√0.01 + 0.01 + 3.24 + 1.69 = 2.22")
    me.slide("Features in the sum", "3")
    expect(me.status).to_contain_text("√0.01 + 0.01 + 3.24 = 1.81")


def test_a_pasted_table_is_worked_out_and_lives_in_the_link(visit):
    me = visit("/distance?step=by_hand")
    page, sheet = me.page, me.page.locator(".worksheet")
    table, point = (page.get_by_role("textbox", name=name) for name in ("Table", "Test point"))
    expect(sheet).to_contain_text("2 for Red, 1 for Green")

    pasted = "Age\tIncome\tPlan\n24\t45,000\t<b>Basic\n27\t56,000\t<b>Basic\n55\t52,000\tPlus"
    table.fill(pasted)
    me.press("Work it out")
    expect(page.get_by_role("alert")).to_contain_text("one number for each feature, so 2 in all")
    point.fill("28, 50000")  # with no Enter
    page.get_by_role("spinbutton", name="k").fill("1")
    me.press("Work it out")
    expect(sheet.locator(".verdict")).to_contain_text("Plus")
    me.press("Z-score")
    expect(sheet.locator(".verdict")).to_contain_text("<b>Basic")

    other = visit("/distance?" + page.url.partition("?")[2], phone=True)
    expect(other.page.get_by_role("textbox", name="Table")).to_have_value(pasted)
    expect(other.page.locator(".worksheet .verdict")).to_contain_text("<b>Basic")

    table.fill(pasted * 200)
    me.press("Work it out")
    expect(page.get_by_role("alert")).to_contain_text("too long")
    expect(table).to_have_value(pasted * 200)
    me.press("Reset")
    expect(sheet).to_contain_text("2 for Red, 1 for Green")
    me.press("Undo")
    expect(table).to_have_value(pasted)


def test_a_student_measures_weighs_and_codes(visit):
    me = visit("/distance?step=paths")
    page, board = me.page, me.board
    lengths, formula = board.locator(".ways b"), board.locator(".minkowski")
    gauges = board.locator(".gauge b")

    expect(lengths).to_have_text(["?"] * 3)
    expect(formula).to_be_hidden()
    me.press("Straight line")
    expect(page.locator(".knn-reply")).to_contain_text("the Euclidean distance is 5.00")
    expect(lengths).to_have_text(["7.00", "5.00", "4.00"])
    expect(formula).to_contain_text("(16 + 9)1/2 = 5.00")
    me.drag((5, 2), release=False)
    expect(lengths).to_have_text(["3.00", "2.24", "2.00"])
    page.mouse.up()
    me.settle()
    me.drag((1, 5), start=(6, 4), release=False)
    expect(me.status).to_contain_text("√(4² + 3²) = 5.00")
    page.mouse.up()
    me.settle()
    me.slide("Power", "p = 3")
    me.open("/distance?" + page.url.partition("?")[2])  # the link keeps both points and p
    expect(formula).to_contain_text("(64 + 27)1/3 = 4.50")

    me.press("Next")
    me.press("Detour")
    expect(lengths).to_have_text(["4.00", "2.00"])
    expect(me.status).to_contain_text("(10.5 + 10.5)1/0.5 = 4.00")
    me.slide("Power", "p = 1 (Manhattan)")
    expect(lengths).to_have_text(["2.00", "2.00"])
    me.slider("Power").press("End")
    expect(lengths).to_have_text(["1.00", "2.00"])
    me.settle()

    me.press("Next")
    expect(board.get_by_text("They disagree")).to_have_count(0)
    me.press("Near the borders between classes")
    me.expect_verdict("Orange")
    me.expect_verdict("Blue", panel=1)
    expect(board.locator(".dispute")).to_contain_text("4.1% of the board")
    me.slide("Metric", "Euclidean")
    expect(board.locator(".dispute")).to_contain_text("0.0% of the board")

    me.press("Next")
    me.press("1/d²")
    me.expect_verdict("Orange")
    me.slide("Weighting", "1/d")
    me.expect_verdict("Blue")

    me.press("Next")
    expect(gauges).to_have_count(0)
    me.press("All of them")
    expect(gauges).to_have_text(["100%", "43%"])
    me.expect_verdict("Blue")
    me.slide("Weighting", "Uniform")
    me.expect_verdict("Orange")

    me.press("Next")
    me.press("No")
    expect(gauges.first).to_have_text("93%")

    me.press("Next")
    me.press("More on y")
    expect(board.get_by_text("d = √((1 Δx)² + (5 Δy)²)")).to_be_visible()
    assert int(gauges.inner_text().removesuffix("%")) > 80
    me.slide("Weight on y", "× 1")
    expect(gauges).to_have_text(["70%"])

    me.press("Next")
    verdicts = page.get_by_role("heading", level=3)
    expect(verdicts).to_have_text(["Integers: ?", "One-hot: ?"])
    me.press("Integers")
    steady = "One-hot: Basic, either way"
    expect(verdicts).to_have_text(["Integers: Basic, but Plus with Bus first", steady])
    me.press("Bus before Car")
    expect(verdicts).to_have_text(["Integers: Plus, but Basic with Car first", steady])
    expect(page.get_by_role("button", name="Next: Ties")).to_be_visible()


def test_both_points_move_by_finger_tap_and_keys_and_may_lie_off_the_grid(visit):
    me = visit("/distance?step=paths&reveal=1&x=2.05&y=1", phone=True)
    blocks = me.board.locator(".ways b").first
    expect(blocks).to_have_text("6.95")
    me.page.touchscreen.tap(*me.pixel(1, 1))
    expect(blocks).to_have_text("8.00")
    me.settle()
    me.swipe(me.pixel(6, 4), me.pixel(4, 5))
    expect(blocks).to_have_text("7.00")

    me.board.get_by_text("Edit points").tap()
    me.handle.evaluate("handle => handle.scrollIntoView({ block: 'center' })")  # clear of the menu
    for spot in (4, 5), (3, 1):
        me.page.touchscreen.tap(*me.pixel(*spot))
        me.settle()
    expect(blocks).to_have_text("2.00")

    for key in "Shift+ArrowRight", "Enter", "Shift+ArrowUp", "Enter", "ArrowLeft":
        me.handle.press(key)  # onto B, lift it, go up, put it down, step aside
    expect(blocks).to_have_text("0.20")
    assert me.position == (2.8, 3)
