"""The course, from its map to its last question, and the glossary."""

import re

import pytest
from playwright.sync_api import expect

from knn_lab.classroom.course.page import course_stops
from knn_lab.shell.glossary import TERMS
from tests.browser.test_every_screen import AXE, OVERFLOW, VIOLATIONS, use


def heading(me):
    return me.page.get_by_role("heading", level=1)


@pytest.mark.parametrize("by", ["keyboard", "taps"])
def test_the_course_can_be_finished(visit, by):
    me, seen, found = visit("/course", phone=by == "taps"), [], []
    me.page.evaluate(AXE)
    use(me, me.page.get_by_role("button", name="Start", exact=False).last, by)
    for _ in course_stops():
        seen.append(me.params["step"])
        found += [f"{seen[-1]} {violation}" for violation in me.page.evaluate(VIOLATIONS)]
        assert me.page.evaluate(OVERFLOW)[0] == 0
        onward = me.page.locator("[class*=st-key-once-next] button")
        if not onward.count():
            use(
                me,
                me.page.get_by_role("button", name=re.compile("(Reveal|Show me|Skip)$")).first,
                by,
            )
        use(me, onward, by)
    assert (seen, found) == (list(course_stops()), [])
    expect(heading(me)).to_have_text("You have finished the course")
    expect(me.page.get_by_text("You got 0 of the 5 questions right.")).to_be_visible()


def test_the_map_keeps_my_ticks_and_continues_where_i_left_off(visit):
    me = visit("/")
    me.page.locator(".stMain").get_by_role("link", name=re.compile("course")).click()
    me.page.get_by_role("button", name="Meet the penguins").click()
    me.page.locator(".st-key-prompt button").first.click()
    me.settle()
    me.press("Next")
    expect(heading(me)).to_have_text("3. Let the neighbors vote")
    for title in "2. Meet the penguins", "Learn KNN in 20 minutes":
        me.page.go_back()
        expect(heading(me)).to_have_text(title)

    me.open("/course")
    expect(me.page.get_by_text("1 of 14 stops done")).to_be_visible()
    expect(me.page.get_by_role("button", name="✓")).to_have_text(re.compile("Meet the penguins"))
    me.press("Continue")
    assert me.params["step"] in ("penguin", "ring")
    me.open("/course?step=penguin")
    me.page.get_by_role("link", name="Go deeper: How it works").click()
    expect(heading(me)).to_have_text("How it works")


def test_a_tap_on_a_term_shows_the_glossarys_definition_which_links_back(visit):
    me, term = visit("/course?step=overfitting&reveal=1", phone=True), TERMS["overfitting"]
    me.page.locator(".knn-term", has_text=re.compile("^overfitting$", re.I)).first.tap()
    expect(me.page.locator(":popover-open")).to_contain_text(term.definition)

    me.open("/glossary")
    me.page.get_by_label("Find a term").fill("OVERFIT")
    me.page.keyboard.press("Enter")
    expect(me.page.get_by_role("heading", level=2)).to_have_text(["Overfitting"])
    expect(me.page.get_by_text(term.definition)).to_be_visible()
    me.page.get_by_role("link", name="See it").tap()
    me.page.wait_for_url("**/choosing_k?step=overfitting*")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_recap_prints_on_one_page(visit, paper):
    me = visit("/course?step=recap", dark=paper == "A4")
    me.page.evaluate("() => { window.print = () => (window.printed = true); }")
    me.press("Print")
    assert me.page.evaluate("window.printed")
    assert len(re.findall(rb"/Type\s*/Page\b", me.page.pdf(format=paper))) == 1
    me.page.emulate_media(media="print")
    expect(me.page.locator(".stApp")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(me.page.locator(".knn-recap-0")).to_have_css("color", "rgb(0, 0, 0)")
