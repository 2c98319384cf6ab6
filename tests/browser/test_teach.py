"""Preparing a class."""

from playwright.sync_api import expect

from knn_lab.classroom.deck import SceneRef, read_deck
from knn_lab.classroom.notes import note_for
from knn_lab.classroom.plans import DECKS
from knn_lab.quiz.questions.quiz import Quiz


def downloaded(me, label):
    with me.page.expect_download() as download:
        me.press(label)
    return download.value.path().read_text("utf-8")


def titles(me):
    return me.page.locator(".st-key-stops strong").all_inner_texts()


def test_one_clicker_runs_the_long_deck_from_first_stop_to_last_without_a_room(visit):
    me = visit("/teach?part=long&slides=0", size=(1280, 720))
    secrets = [
        text
        for ref in DECKS["long"].stops
        for name, text in note_for(ref)
        if name == "Wrong belief"
    ]
    assert not [text for text in secrets if text in me.page.locator("body").inner_text()]
    me.press("Present without phones")
    walked = []
    while "step" in me.params and len(walked) < 30:
        walked.append(me.params["step"])
        assert not [text for text in secrets if text in me.page.locator("body").inner_text()]
        me.page.keyboard.press("PageDown")
        me.settle()
    assert walked == [str(number) for number in range(1, 9) for _ in ("asked", "revealed")]
    expect(me.page.get_by_role("button", name="Go live")).to_be_visible()


def test_an_edited_deck_is_kept_as_a_link_and_has_notes(visit):
    me = visit("/teach")
    first, second, _, last = DECKS["short"].stops
    me.press("Edit a copy")
    for label, row in ("Down", 0), ("Remove", 2), ("Remove", 2):
        me.page.get_by_role("button", name=label).nth(row).click()
        me.settle()
    me.press("Undo")
    me.press("Scene")
    me.page.get_by_label("Playground link").fill(f"{me.base}/?k=nine")
    me.page.get_by_label("Your question").fill("Is *this* <b>Blue</b>?")
    me.press("Add to the deck")
    expect(me.page.get_by_text("cut off or changed")).to_be_visible()
    me.page.get_by_label("Playground link").fill(f"{me.base}/?data=moons&k=7&present=1")
    me.press("Add to the deck")
    scene = SceneRef("data=moons&k=7", "Is *this* <b>Blue</b>?")
    link = me.page.locator("code").inner_text().removeprefix(me.base)
    assert read_deck(link.partition("=")[2]).stops == (second, first, last, scene)

    me.open("/teach?part=deck")  # the browser remembers it
    assert len(titles(me)) == 4
    colleague = visit(link)
    assert titles(colleague) == titles(me)
    expect(colleague.page.get_by_text(scene.question)).to_be_visible()
    colleague.press("Your notes")
    paper = visit().page
    paper.set_content(downloaded(colleague, "Download to print"))
    notes = colleague.page.get_by_role("link", name="Open the notes").get_attribute("href")
    phone = visit(notes.removeprefix(me.base), phone=True)
    for page in paper, phone.page:
        for _, text in note_for(scene):
            expect(page.get_by_text(text)).to_be_visible()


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
