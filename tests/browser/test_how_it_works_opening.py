"""The five steps that open the course, done as a student would."""

import json

from playwright.sync_api import expect


class Pad:
    def __init__(self, me):
        self.me, self.all = me, me.page.get_by_role("group", name="Digit reader")
        self.verdict = self.all.get_by_role("status")

    def button(self, name):
        return self.all.get_by_role("button", name=name)

    def pixels(self, *spots):
        """Spots run from 0 to 1 across and down the pad."""
        box = self.all.get_by_role("img", name="Drawing pad").bounding_box()
        return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in spots]

    def stroke(self, *spots):
        mouse, (start, *rest) = self.me.page.mouse, self.pixels(*spots)
        mouse.move(*start)
        mouse.down()
        for at in rest:
            mouse.move(*at, steps=5)
        mouse.up()


def test_a_drawn_digit_is_read_and_a_correction_outlives_a_reload(visit):
    me = visit("/how_it_works?step=digit")
    page, pad = me.page, Pad(me)
    pad.stroke((0.25, 0.2), (0.75, 0.2), (0.45, 0.85))
    pad.stroke((0.4, 0.52), (0.75, 0.5))
    expect(pad.verdict).to_have_text("Predicted: 7")
    expect(page.get_by_text("Goal reached.")).to_be_visible()
    me.settle()
    assert me.params["ink"].count(".") == 1
    pad.button("Stored digit 2, label 7").click()
    expect(pad.all.get_by_text("Left over", exact=True)).to_be_visible()
    pad.button("Clear").click()
    expect(pad.verdict).to_have_text("Predicted: ?")

    pad.button("Hard example").press("Enter")
    expect(pad.verdict).to_have_text("Predicted: 8")
    pad.button("It is a 9").press("Enter")
    expect(pad.verdict).to_have_text("Predicted: 9")
    me.settle()
    [[label, ink]] = json.loads(page.evaluate("knnRecord.read()"))["entries"]["digits"]
    assert (label, ink) == (9, me.params["ink"])

    page.reload()
    expect(pad.button("your 9")).to_have_count(3)
    expect(Pad(visit(page.url.removeprefix(me.base))).verdict).to_have_text("Predicted: 8")
    pad.button("Forget my drawings").click()
    expect(pad.verdict).to_have_text("Predicted: 8")


def test_a_finger_draws_and_paints_on_a_phone_and_the_pad_stays_put(visit):
    me = visit("/how_it_works?step=digit", phone=True)
    pad = Pad(me)
    ends = pad.pixels((0.55, 0.85), (0.5, 0.15))
    me.swipe(*ends)
    expect(pad.verdict).to_have_text("Predicted: 1")
    expect(me.page.get_by_text("Goal reached.")).to_be_visible()
    assert pad.pixels((0.55, 0.85), (0.5, 0.15)) == ends
    expect(pad.button("Stored digit 5")).to_be_in_viewport()

    me.open("/how_it_works?step=paint")
    for spot in (174, 65), (230, 65), (174, 45), (230, 45), (174, 26), (230, 26):
        me.page.touchscreen.tap(*me.pixel(*spot))
        me.settle()
    expect(me.page.get_by_text("Goal reached.")).to_be_visible()


def test_a_student_goes_from_the_first_penguin_to_the_flip(visit):
    me = visit("/how_it_works?step=penguin")
    page, card = me.page, me.board.locator(".newcomer dd")
    expect(card).to_have_text(["46 mm", "226 mm", "unknown"])
    me.press("Adelie")
    expect(page.get_by_text("most like this one, none is Adelie")).to_be_visible()
    me.press("Gentoo")
    me.drag((184, 38))
    expect(card).to_have_text(["38 mm", "184 mm", "Adelie?"])

    me.press("Next")
    me.board.locator(".ballots").evaluate(
        """ballots => { globalThis.frames_ = new Set();
          new MutationObserver(() => frames_.add(ballots.dataset.playing + ballots.innerText))
            .observe(ballots, { childList: true, subtree: true }); }"""
    )
    me.press("Chinstrap")
    me.expect_verdict("Chinstrap")
    playing = [text for text in page.evaluate("[...frames_]") if text.startswith("true")]
    assert any("Predicted: …" in text for text in playing)
    assert not any("3" in text for text in playing)  # the count waits for the last ballot
    expect(me.board.locator(".ballots b")).to_have_text(["0", "3", "2"])
    me.board.get_by_role("button", name="Watch it again").click()
    me.drag((220, 46), release=False)  # which ends the motion
    expect(me.board.locator(".ballots b")).to_have_text(["0", "0", "5"])
    page.mouse.up()
    me.slide("k", "9")
    expect(me.board.locator(".slots > span")).to_have_count(9)

    me.press("Next")
    regions = me.board.locator(".plot > canvas").first
    me.drag((174, 64))
    expect(regions).to_have_css("opacity", "0")
    for spot in (230, 64), (174, 45), (230, 45), (174, 26), (230, 26):
        me.drag(spot)
    expect(page.get_by_text("Goal reached.")).to_be_visible()
    expect(regions).to_have_css("opacity", "1")
    me.slide("k", "1")
    expect(me.board.get_by_text("Each cell belongs")).to_be_visible()

    me.press("Next")
    page.mouse.click(*me.pixel(200, 28))
    expect(page.get_by_text("too far away to vote")).to_be_visible()
    page.mouse.click(*me.pixel(215, 36))
    expect(page.get_by_text("That took one vote")).to_be_visible()
    me.handle.press("Enter")
    me.expect_verdict("Adelie")
    expect(me.board.locator(".indicator")).to_contain_text("(1+1+0)=2/3, or 67%")
    me.slide("k", "9")
    me.expect_verdict("Gentoo")
    expect(me.board.locator(".indicator")).to_contain_text("2/9, or 22%")


def test_with_reduced_motion_the_votes_are_simply_there(visit):
    me = visit()
    me.page.emulate_media(reduced_motion="reduce")
    me.open("/how_it_works?step=ring")
    me.press("Reveal")
    assert me.status.inner_text().split() == ["Predicted:", "Chinstrap"]
    expect(me.board.get_by_role("button", name="Watch it again")).to_be_hidden()
