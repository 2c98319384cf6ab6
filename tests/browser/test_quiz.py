"""The quiz, taken as a student takes it."""

import csv
import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from knn_lab.quiz.questions.link import link_to
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.tasks import Choice, Number
from tests.browser.test_every_screen import AXE, VIOLATIONS
from tests.support.harness import Server

WAYS = "predict", "euclidean", "neighbors", "disagree", "add_point", "flip_k", "shade_region"
EVERY_WAY = Quiz(3, redo=WAYS)
CONCEPTS = Quiz(3, redo=("label", "mean", "speed"))


def path(quiz, **more):
    return "/quiz?" + urlencode(link_to(quiz) | more)


def button(me, name):
    return me.page.get_by_role("button", name=name, exact=True)


def stored(me, quiz):
    entries = json.loads(me.page.evaluate("localStorage['knn-lab:record']"))["entries"]
    return entries[f"quiz:{urlencode(link_to(quiz))}"]


def choose(me, quiz, position, right=True):
    task = quiz.question(position).task
    me.page.locator(".stRadio [role=radiogroup] label").nth(task.key[0] - (not right)).click()


def expect_feedback(me, words):
    expect(me.page.locator(".st-key-feedback")).to_contain_text(words)
    me.settle()


class Taps:
    def __init__(self, me):
        self.me = me

    def use(self, control):
        control.tap()

    def option(self, index):
        self.use(self.me.page.locator(".stRadio [role=radiogroup] label").nth(index))

    def write(self, text):
        self.use(self.me.page.get_by_role("textbox"))
        self.me.page.keyboard.insert_text(text)

    def move(self, x, y):
        self.me.page.touchscreen.tap(*self.me.pixel(x, y))

    def add(self, x, y, c):
        self.use(self.me.board.get_by_role("radio").nth(c))
        self.move(x, y)

    def shade(self, *squares):
        for square in squares:
            self.move(square % 8 + 0.5, square // 8 + 0.5)

    def slide(self, stop, stops):
        box = self.me.slider("k").bounding_box()
        across = 10 + (box["width"] - 20) * stop / (stops - 1)
        self.me.slider("k").tap(position={"x": across, "y": box["height"] / 2})


class Keys:
    def __init__(self, me):
        self.me, self.keys = me, me.page.keyboard

    def reach(self, control):
        for _ in range(40):
            if control.evaluate("control => control.matches(':focus')"):
                return
            self.keys.press("Tab")
        pytest.fail(f"Tab does not reach {control}")

    def repeat(self, key, times):
        for _ in range(int(times)):
            self.keys.press(key)

    def use(self, control):
        self.reach(control)
        self.keys.press("Enter")

    def option(self, index):
        self.reach(self.me.page.get_by_role("radio").first)
        self.keys.press("Space")
        self.repeat("ArrowDown", index)

    def write(self, text):
        self.reach(self.me.page.get_by_role("textbox"))
        self.keys.type(text)

    def move(self, x, y):
        self.reach(self.me.handle)
        across, up = x - self.me.position[0], y - self.me.position[1]
        self.repeat("ArrowRight" if across > 0 else "ArrowLeft", abs(across))
        self.repeat("ArrowUp" if up > 0 else "ArrowDown", abs(up))

    def add(self, _x, _y, c):
        self.reach(self.me.board.get_by_role("radio").first)
        self.repeat("ArrowRight", c)
        self.use(self.me.handle)

    def shade(self, *squares):
        self.reach(self.me.board.locator(".squares button").first)
        for square in range(48):
            self.repeat("Space", square in squares)
            self.keys.press("ArrowRight")

    def slide(self, stop, _):
        self.reach(self.me.slider("k"))
        self.repeat("ArrowRight", stop)


@pytest.mark.parametrize("hands", [Keys, Taps])
def test_every_way_of_answering_works_by_keys_alone_and_by_taps_alone(visit, hands):
    me = visit(path(EVERY_WAY), phone=hands is Taps)
    by = hands(me)
    for position in range(len(EVERY_WAY)):
        question = EVERY_WAY.question(position)
        task = question.task
        start = question.prompt.partition(":")[0]  # on the page, a word joiner follows a colon
        expect(me.page.get_by_role("heading", name=start)).to_be_in_viewport()
        if isinstance(task, Choice):
            by.option(task.key[0])
        elif isinstance(task, Number):
            by.write(f" {task.value:.3f} ".replace(".", ","))
        elif task.gesture == "pick":
            for row in task.key:
                by.use(me.board.locator(".pick").nth(row))
        elif task.gesture == "k":
            by.slide(task.stops.index(*task.key), len(task.stops))
        else:
            getattr(by, task.gesture)(*task.key)
        by.use(button(me, "Check"))  # at once: the last gesture may still be on its way
        expect_feedback(me, "Right")
        assert me.page.locator(".stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
        by.use(button(me, "Next"))
        me.settle()
    expect(me.page.get_by_role("heading")).to_have_text("You got 7 of 7 right")


def test_nothing_sent_before_the_answer_holds_it(visit):
    quiz = Quiz(3, redo=("predict", "euclidean", "neighbors", "regions", "average", "label"))
    me, frames = visit(), []
    me.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    def received():
        text = b"".join(frames).decode(errors="replace")
        frames.clear()
        starts = [found.start() for found in re.finditer('{"code":', text)]
        replies = [json.JSONDecoder().raw_decode(text, start)[0] for start in starts]
        return text.replace("\\", "").replace("\u2060", ""), replies

    me.open(path(quiz))
    for position in range(len(quiz)):
        question = quiz.question(position)
        task, working = question.task, question.grade(()).working
        text, replies = received()
        assert question.prompt in text
        assert bool(replies) == bool(question.picture)
        secrets = [working.text[:40], *filter(None, getattr(task, "mistakes", ()))]
        if isinstance(task, Number):
            secrets.append(f"{task.value:.2f}")
        assert not [secret for secret in secrets if secret in text]
        for reply in replies:
            assert not isinstance(task, Number) or float(reply["values"]["y"]) != task.value
            for panel in reply["panels"]:
                assert not panel.keys() & {"spot", "field", "regions", "sweep"}
                assert len(panel["marks"]) == len(question.picture.strokes)
                assert (panel["k"], "k =" in panel["title"]) == (question.picture.scene.k, False)

        me.press("Skip")
        text, replies = received()
        assert working.text[:40] in text
        if working.picture and working.picture.verdict:
            assert "spot" in replies[-1]["panels"][0]
        if position + 1 < len(quiz):
            me.press("Next")


def test_an_entry_that_cannot_be_graded_costs_nothing_and_a_wrong_one_is_named(visit):
    quiz = Quiz(3, redo=("euclidean", "neighbors", "tie_spot"))
    me = visit(path(quiz))
    box = me.page.get_by_role("textbox")
    box.fill("![x](about three)")
    box.press("Enter")
    expect(me.page.get_by_text("That does not read as a number")).to_be_visible()
    expect(box).to_have_value("![x](about three)")
    manhattan = quiz.question(0).task.slips[0][0]
    box.fill(f"{manhattan:g}")
    box.press("Enter")
    expect_feedback(me, "That is the Manhattan distance")
    me.press("Next")

    me.board.locator(".pick").first.click()
    button(me, "Check").click()
    expect(me.board.get_by_text("Pick exactly")).to_be_visible()
    expect(me.board.get_by_text("Picked: A")).to_be_visible()
    me.press("Skip")
    me.press("Next")
    button(me, "Check").click()
    expect(me.board.get_by_text("Move the test point first.")).to_be_visible()
    assert stored(me, quiz) == {"1": f"{manhattan:g}", "2": "s"}


@pytest.mark.parametrize("delay", [0, 120])
def test_a_double_click_counts_once(visit, delay):
    quiz = Quiz(3, redo=("predict", "label", "flip_k", "mean"))
    me = visit(path(quiz))

    def double(name):
        me.page.wait_for_timeout(500)
        button(me, name).dblclick(delay=delay)
        me.settle()
        return len(stored(me, quiz)), int(me.params["step"])

    choose(me, quiz, 0)
    assert double("Check") == (1, 1)
    assert double("Next") == (1, 2)
    assert double("Skip") == (2, 2)
    assert double("Next") == (2, 3)
    me.slide("k", "3")
    assert double("Check") == (3, 3)


def test_no_answer_is_lost_to_back_a_reload_a_lesson_or_leaving(visit):
    quiz = Quiz(3, redo=("label", "mean", "speed", "euclidean"))
    me = visit(path(quiz))
    for position in range(3):
        choose(me, quiz, position, right=position > 0)
        me.press("Check")
        if position < 2:
            me.press("Next")
    me.page.go_back()
    expect(me.page.get_by_text("question 2 of 4")).to_be_visible()
    me.page.reload()
    expect_feedback(me, "Right")
    me.press("Next")
    expect(me.page.get_by_text("question 3 of 4")).to_be_visible()
    expect_feedback(me, "Right")

    me.page.get_by_role("link", name="See it in the lesson").click()
    expect(me.page).to_have_url(re.compile(r"/limits\?step=cost"))
    me.open(path(quiz))  # the class's link
    expect(me.page.get_by_text("You have answered 3 of this quiz's 4")).to_be_visible()
    me.press("Continue")
    me.page.get_by_role("textbox").fill("2.5")
    me.press("Leave this quiz")
    expect(me.page.get_by_text("3 of 4 answered")).to_be_visible()
    me.press("Continue")
    expect(me.page.get_by_role("textbox")).to_have_value("2.5")

    me.open(path(quiz, a="s", q=2))  # someone else's answers show, and replace none
    expect(button(me, "Check")).to_be_visible()
    assert len(stored(me, quiz)) == 3
    me.open(path(quiz))
    me.press("Erase my answers and start again")
    expect(me.page.get_by_text("question 1 of 4")).to_be_visible()
    expect(button(me, "Check")).to_be_visible()


def test_answers_and_unchecked_picks_outlive_a_reload_and_a_restart(visit):
    quiz = Quiz(3, redo=("label", "neighbors"))
    first, *others = quiz.question(1).task.key
    with Server() as server:
        me = visit(path(quiz), on=server, offline_ok=True)
        choose(me, quiz, 0)
        me.settle()
        me.page.reload()
        me.press("Check")
        me.press("Next")
        me.board.locator(".pick").nth(first).click()
        me.settle()
        me.page.reload()
        expect(me.board.locator(".pick[aria-pressed=true]")).to_have_count(1)
        for row in others:
            me.board.locator(".pick").nth(row).click()
        me.settle()

        server.stop()
        expect(button(me, "Skip")).to_be_disabled()
        server.start()
        expect(button(me, "Skip")).to_be_enabled(timeout=90_000)
        me.settle()
        expect(me.board.locator(".pick[aria-pressed=true]")).to_have_count(1 + len(others))
        button(me, "Check").click()
        expect_feedback(me, "Right")
        me.press("Next")
        expect(me.page.get_by_role("heading")).to_have_text("You got 2 of 2 right")


def test_results_can_be_downloaded_shared_without_the_answers_and_practiced(visit):
    right = CONCEPTS.question(0).task.key[0]
    me = visit(path(CONCEPTS, a=f"{right}_s_s", q=4))
    expect(me.page.get_by_text("How it works: 1 of 1")).to_be_visible()
    expect(me.page.get_by_text("Regression: 0 of 1")).to_be_visible()
    expect(me.page.get_by_text("practice, not an exam")).to_be_visible()
    with me.page.expect_download() as download:
        me.press("Download results")
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert [row["Result"] for row in csv.DictReader(lines)] == ["right", "skipped", "skipped"]

    me.press("Share")
    expect(me.page.get_by_role("dialog").locator("code").first).to_have_text(
        me.base + path(CONCEPTS)
    )
    me.page.keyboard.press("Escape")

    me.press("Review 2")
    expect_feedback(me, "The answer")
    me.press("See results")
    me.press("Practice what I missed")
    expect(me.page.get_by_text("question 1 of 2")).to_be_visible()
    fresh = CONCEPTS.practice([1, 2]).question(0).prompt
    expect(me.page.get_by_role("heading")).to_have_text(fresh)


def test_topics_and_length_can_be_chosen(visit):
    me = visit("/quiz")
    me.press("Ties")
    me.press("Start")
    expect(me.page.get_by_text("question 1 of 10")).to_be_visible()
    quiz = Quiz(int(me.params["seed"]), ("ties",), version=2)
    expect(me.page.get_by_role("heading")).to_have_text(quiz.question(0).prompt)
    me.press("Leave this quiz")
    me.press("5")
    me.press("Start")
    expect(me.page.get_by_text("question 1 of 5")).to_be_visible()


def test_a_damaged_link_says_so_and_still_opens(visit):
    me = visit("/quiz?seed=3&v=99&topics=cooking&redo=label.mean&a=1_9&q=40")
    expect(me.page.get_by_text("The link's “v” must be")).to_be_visible()
    expect(me.page.get_by_text("answers do not fit this quiz")).to_be_visible()
    expect(me.page.get_by_text("question 2 of 2")).to_be_visible()


def test_a_clicker_runs_the_quiz_and_every_screen_fits_the_projector(visit):
    quiz = Quiz(
        3, redo=("tie_rule", "add_point", "regions", "rescale", "selection", "shade_region")
    )
    me = visit(path(quiz, present=1), size=(1280, 720))
    fits = "e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth"
    for press in range(2 * len(quiz)):
        assert me.page.locator(".stMain").evaluate(fits), me.params
        me.page.keyboard.press("PageDown")
        expect(me.page.locator(".st-key-feedback")).to_have_count(1 - press % 2)
        me.settle()
    expect(me.page.get_by_role("heading")).to_have_text("That was the last question")
    me.page.keyboard.press("PageUp")
    expect_feedback(me, "One possible answer")


def test_a_rehearsed_quiz_is_presented_afresh_and_the_clicker_works_after_the_mouse(visit):
    quiz = Quiz(3, redo=("predict", "flip_k", "euclidean"))
    me = visit(path(quiz), size=(1024, 768))
    me.press("Skip")
    me.press("Present")
    feedback = me.page.locator(".st-key-feedback")
    expect(button(me, "Check")).to_be_visible()
    expect(feedback).to_have_count(0)

    choose(me, quiz, 0, right=False)
    me.page.keyboard.press("PageDown")
    expect_feedback(me, "The answer")
    words = feedback.bounding_box()
    for name in me.board.locator(".readout .name:visible").all():
        box = name.bounding_box()
        assert box["x"] + box["width"] <= words["x"]
    me.page.keyboard.press("PageUp")
    expect(feedback).to_have_count(0)
    for control in None, me.slider("k"), me.page.get_by_role("textbox"):
        if control:
            control.click()
        me.page.keyboard.press("PageDown")
        expect_feedback(me, "The answer")
        me.page.keyboard.press("PageDown")
        expect(feedback).to_have_count(0)
        me.settle()
    me.press("Exit")
    expect(me.page.get_by_text("You have answered 1 of this quiz's 3")).to_be_visible()


def test_feedback_leaves_the_focus_with_someone_who_has_already_reached_next(visit):
    me = visit(path(CONCEPTS))
    me.page.evaluate(
        """new MutationObserver((_, watch) => {
          // Until its place is taken, the question's own Check button lingers in there.
          const buttons = document.querySelectorAll(".st-key-feedback .stButton button");
          const next = [...buttons].find((each) => each.textContent.includes("Next"));
          if (next) watch.disconnect(), next.focus();
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    me.press("Skip")
    expect(me.page.locator(".st-key-feedback")).to_have_attribute("tabindex", "-1")
    expect(button(me, "Next")).to_be_focused()


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_serious_in_a_question_or_its_feedback(visit, dark):
    me, found = visit(dark=dark, phone=dark), []
    screens = "predict", "neighbors", "shade_region", "confusion&a=1", "regions&a=0", "mean&a=s&q=2"
    for screen in screens:
        me.open(f"/quiz?seed=3&redo={screen}")
        me.page.evaluate(AXE)
        found += [f"{screen} {violation}" for violation in me.page.evaluate(VIOLATIONS)]
    assert found == []
