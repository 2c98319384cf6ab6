"""Preparing a class."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from knn_lab.classroom.plans import PLANS
from knn_lab.quiz.questions.quiz import Quiz


def downloaded(me, label):
    with me.page.expect_download() as download:
        me.press(label)
    return download.value.path().read_text("utf-8")


def test_a_plan_leads_to_its_scenes_in_presenter_mode(visit):
    me = visit("/teach")
    first = PLANS["short"][0]
    expect(me.page.get_by_text(first.expect)).to_be_visible()
    me.page.get_by_role("link", name=first.title).click()
    expect(me.page.get_by_role("button", name="Exit")).to_be_visible()
    me.settle()
    assert me.params == first.params | {"present": "1"}


def test_every_link_of_the_plans_opens_without_a_notice(visit):
    me = visit("/teach?part=long")
    links = re.findall(r"http\S+", downloaded(me, "Download the plan with its links"))
    for stop, link in zip(PLANS["long"], links, strict=True):
        href = me.page.get_by_role("link", name=stop.title).first.evaluate("a => a.href")
        assert urlsplit(href).path == urlsplit(link).path
        assert dict(parse_qsl(urlsplit(href).query)) == stop.params | {"present": "1"}
    for stop, link in zip(PLANS["long"], links, strict=True):
        me.open(link.removeprefix(me.base))
        assert me.params == stop.params | {"present": "1"}
        expect(me.page.locator(".stAlert, [data-testid=stToast], [role=dialog]")).to_have_count(0)


def test_the_checklist_survives_a_reload(visit):
    me = visit("/teach", phone=True)
    me.press("Before class")
    me.page.get_by_text("Wake the app").tap()
    me.settle()
    me.page.reload()
    expect(me.page.get_by_role("checkbox", name="Wake the app")).to_be_checked()
    expect(me.page.get_by_text("knn-lab")).to_be_visible()


def test_the_builders_link_worksheet_and_key_hold_the_same_questions(visit):
    me = visit("/teach?part=quiz")
    me.press("Regression")
    me.press("5")
    seed = me.page.get_by_label("Seed")
    seed.fill("77")
    seed.press("Enter")
    link = "/quiz?v=2&seed=77&topics=regression&n=5"
    expect(me.page.locator("code")).to_have_text(me.base + link)
    expect(me.page.get_by_alt_text("QR code")).to_be_visible()
    quiz = Quiz(77, ("regression",), 5, version=2)
    prompts = [f"{n + 1}. {quiz.question(n).prompt}" for n in range(5)]

    student = visit(link, phone=True)
    expect(student.page.get_by_role("heading")).to_have_text(quiz.question(0).prompt)
    for label, answers in ("Worksheet", 0), ("Key", 5):
        paper = visit().page
        paper.set_content(downloaded(me, label))
        expect(paper.locator("h2")).to_have_text(prompts)
        expect(paper.locator("b", has_text="Answer:")).to_have_count(answers)
        expect(paper.locator("svg").first).to_be_visible()
