"""The limits lesson, as a student does it."""

import re

from playwright.sync_api import expect

from datasets.weaknesses import RINGS
from knn_lab.lessons.limits.compute import awkward, digits, dimensions, selection_leak


def guess(me, option, hidden):
    """`hidden` gives the answer away, so it shows only after the guess."""
    telling = me.page.get_by_text(hidden).filter(visible=True)
    expect(telling).to_have_count(0)
    me.press(option)
    expect(me.page.locator(".knn-reply")).to_contain_text("Right.")
    expect(telling.first).to_be_visible()


def test_a_student_runs_each_experiment_on_the_board(visit):
    me = visit("/limits")
    figures = me.board.locator(".figures")
    expect(me.status).to_contain_text("is 2% as far")
    me.press("Half as far")
    expect(me.status).to_contain_text("is 44% as far")
    guess(me, "Nearly as far", "is 91% as far away")
    me.slide("Features", "10")
    expect(me.status).to_contain_text(f"{dimensions.spread(10).nearest_over_farthest:.0%}")
    expect(me.board.locator(".terms-strip i")).to_have_count(20)
    assert me.params["dims"] == "10"

    me.press("Next")
    me.expect_verdict("Blue")
    guess(me, "To a coin flip", "Accuracy on new points")
    me.slide("Random features", "3")
    spots = [(4, 2), (1, 3), (4.8, 3.5)]
    for spot, winner in zip(spots, dimensions.true_neighbors(3, spots)[1], strict=True):
        me.drag(spot, release=False)
        me.expect_verdict(RINGS.classes[winner])
        me.page.mouse.up()
        me.settle()

    me.press("Next")
    guess(me, "Few or none", "sick patients found")
    expect(figures).to_contain_text("new patients 90% Recall: sick patients found 0%")
    me.slide("k", "5")
    expect(figures).to_contain_text("found 54%")

    me.press("Next")
    guess(me, "k = 1", "right on new points")
    me.slide("Wrong labels", "5%")
    expect(me.board).to_contain_text(f"k = 1: {awkward.accuracy_despite(5, 1):.0%} right")

    me.press("Next")
    guess(me, "Over a tenth", "Area that the outlier flips")
    me.expect_verdict("Orange")
    me.slide("k", "3")
    me.expect_verdict("Blue")

    me.press("Next")
    guess(me, "All for one class", "5 of 5")
    me.slider("Test fruit's width").press("End")
    me.settle()
    me.expect_verdict("Orange")
    expect(figures).to_contain_text("991.0 cm away")
    expect(me.handle).to_have_attribute("data-outside", "false")

    me.press("Next")
    guess(me, "Well above 50%", "Picked on all rows")
    me.slide("Features to pick from", "50")
    score = f"{selection_leak.attempts(50)[0].accuracy:.0%}"
    expect(me.board).to_contain_text(f"all rows: {score}")
    expect(me.page.locator(".knn-takeaway")).to_contain_text(f"on all rows scores {score}")


def test_two_visitors_see_the_one_measurement(visit):
    me = visit("/limits?step=cost")
    guess(me, "Predicting", re.compile(r"\d MB"))
    me.page.get_by_role("slider").press("Home")
    me.settle()
    assert me.params["rows"] == "500"
    readings = me.page.locator("p", has_text="Brute force")
    expect(readings.last).to_contain_text("Brute force: 0.017 MB")
    other = visit("/limits?step=cost&reveal=1&rows=500", phone=True)
    expect(other.page.locator("p", has_text="Brute force")).to_have_text(
        readings.all_text_contents()
    )
    me.press("20 features")
    expect(readings.last).to_contain_text("Brute force: 0.085 MB")


def test_a_digit_shows_its_neighbors_and_the_mistakes_can_be_browsed(visit):
    me, reader = visit("/limits?step=strengths", phone=True), digits.reader()
    lineup = me.page.locator(".digits")
    expect(lineup.get_by_role("img", name="A hidden neighbor")).to_have_count(5)
    guess(me, "Nearly all", "No retraining")
    me.press("Mistakes")
    me.page.get_by_role("slider").press("End")
    me.settle()
    found = reader.read(reader.mistakes[-1])
    expect(lineup.get_by_role("status")).to_contain_text(f"Predicted: {found.prediction}, wrong")
    expect(lineup.locator("figcaption b")).to_have_text(
        [str(label) for label in reader.labels[found.neighbors]]
    )
    inks = lineup.locator("figure").nth(1).locator("i")
    drawn = inks.evaluate_all("inks => inks.map((ink) => Math.round(16 * ink.style.opacity))")
    assert drawn == reader.images[found.neighbors[0]].tolist()
    assert (me.params["show"], me.params["mistake"]) == ("mistakes", "7")


def test_extreme_links_still_show_their_step(visit):
    me = visit("/limits?step=dimensions&dims=7&reveal=1")
    expect(me.page.get_by_text("“dims” must be one of 2, 3, 5")).to_be_visible()
    for link in (
        "irrelevant&x=-1e13&y=0.123",
        "rare&k=999&p=inf&vties=abstain",
        "outlier&k=51&w=16",
        "far&x=-1e13&y=1e13&k=1",
    ):
        me.open(f"/limits?reveal=1&step={link}")
        expect(me.status).to_have_text(re.compile(r"Predicted: \w"))
        expect(me.board.locator(".figures")).to_contain_text(re.compile(r"\d"))
    me.open("/limits?step=strengths&reveal=1&show=mistakes&mistake=999")
    expect(me.page.locator(".digits")).to_contain_text("wrong")
