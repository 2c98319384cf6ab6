"""“How it works”, done as a student would."""

from playwright.sync_api import expect

from knn_lab.lessons.how_it_works.compute.from_scratch import notebook
from knn_lab.lessons.how_it_works.opening import OPENING
from knn_lab.lessons.how_it_works.steps import STEPS


def test_a_student_steps_through_one_prediction_and_the_arithmetic_follows(visit):
    me = visit("/how_it_works?step=measure")
    page, results = me.page, me.board.locator(".arithmetic .result")
    expect(results).to_have_count(0)
    me.press("across + up")
    expect(page.get_by_text("For A it gives 3.")).to_be_visible()
    me.press("√(across² + up²)")
    expect(results).to_have_text(["= 2.24", "= 1", "= 1", "= 4.47"])

    me.drag((4, 5), release=False)
    expect(results).to_have_text(["= 5", "= 3.61", "= 2.24", "= 2"])
    expect(me.board.locator(".work").first).to_have_text("√((1 − 4)² + (1 − 5)²)")
    assert "x" not in me.params  # the hand is still down, so Python has not been asked
    page.mouse.up()
    me.settle()

    me.press("Next")
    assert me.position == (4, 5)
    me.press("A")
    expect(page.get_by_text("A is 5 away, so it takes 4th place.")).to_be_visible()
    expect(me.board.locator(".line .name")).to_contain_text(["D", "C", "B", "A"])

    me.press("Next")
    me.press("2")
    me.slide("k", "2")
    expect(results).to_have_text(["votes", "votes", "out", "out"])

    me.press("Next")
    me.press("Blue")
    me.expect_verdict("Blue")
    me.press("Reset")
    me.expect_verdict("Red")
    me.slide("Weighting", "1/d")
    expect(me.board.locator(".work")).to_have_text(["1/1", "1/1 + 1/2.24"])
    expect(me.board.get_by_text("59%")).to_be_visible()

    me.press("Next")
    me.press("Dog")
    expect(results).to_have_text(["= 25%", "= 75%"])
    me.slide("k", "1")
    expect(results).to_have_text(["= 100%", "= 0%"])

    me.press("Next")
    me.press("None")
    me.drag((1, 4.5), start=(6, 5))
    expect(me.board.locator(".work").last).to_have_text("(1, 4.5)")
    me.expect_verdict("Blue")

    me.press("Next")
    me.press("Take")
    expect(page.locator(".knn-source .lit")).to_contain_text(["rows[:k]", "# B, C, A"])
    assert me.params["part"] == "take"
    with page.expect_download() as download:
        page.get_by_role("button", name="get the notebook").click()
    assert download.value.path().read_text("utf-8") == notebook()


def test_taps_and_keys_move_the_test_point_on_a_phone(visit):
    me = visit("/how_it_works?step=measure&reveal=1", phone=True)
    me.page.touchscreen.tap(*me.pixel(6, 1))
    expect(me.board.locator(".result").first).to_have_text("= 5")
    me.handle.press("ArrowLeft")
    me.settle()
    me.board.locator(".line").last.tap()
    expect(me.board.locator(".note")).to_contain_text("D is 0.5 across and 4 up")
    assert me.page.locator(".stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_an_odd_link_gets_an_answer_at_every_step(visit):
    me = visit()
    for step in STEPS[len(OPENING) :]:
        me.open(f"/how_it_works?step={step.slug}&reveal=1&k=999&p=inf&w=16&x=1e13&y=-0.123")
        shown = me.page.locator(".arithmetic[data-waiting=false], .knn-source")
        expect(shown.first).to_be_visible()
