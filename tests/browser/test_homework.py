"""Homework, from the builder to the gradebook and the review."""

import csv
import json
import re
import zipfile
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from knn_lab.classroom.deck import read_deck
from knn_lab.classroom.homework.compute.assignment import Assignment
from knn_lab.quiz.questions.quiz import Quiz
from tests.browser.test_every_screen import AXE, VIOLATIONS
from tests.browser.test_quiz import button, expect_feedback
from tests.classroom.test_homework import zipped

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (881)
    Points Possible,,,,,5
"Lee, Ann",11,AB0042,alee,A,
"Li, Bo",12,0043,bli,A,
"""


def downloaded(me, label):
    with me.page.expect_download() as download:
        button(me, label).click()
    return download.value.path()


def sign_in(me, text):
    me.page.get_by_role("textbox").fill(text)
    me.press("Continue")


def hand_in(me):
    me.press("Hand in")
    return me.page.locator("code").inner_text()


def test_three_students_hand_in_and_are_graded_and_reviewed(visit, server):
    teacher = visit("/teach?part=quiz")
    teacher.press("Remove all")
    for title in "Predict a class", "Euclidean distance", "Pick the k nearest":
        teacher.page.get_by_role("combobox", name="Add a question").press_sequentially(title)
        teacher.page.get_by_role("option", name=title).click()
        expect(teacher.page.get_by_role("button", name=title)).to_be_visible()
        teacher.settle()
    teacher.page.get_by_label("Points for question 2").fill("3")
    teacher.press("Homework")
    teacher.page.get_by_label("Title").fill("Week 3")
    links = re.findall(r"/homework\S+", downloaded(teacher, "Save both links").read_text())
    week = Assignment.read(dict(parse_qsl(urlsplit(links[0]).query)))
    assert (week.title, week.points, week.key) == ("Week 3", 5, "")

    # Ann gets all right, changes one answer on the way, and comes back after closing the page.
    ann, frames = visit(), []
    ann.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    ann.open(links[0] + "&present=1")
    sign_in(ann, " ab 0042")
    tasks = [week.question("AB0042", n).task for n in range(3)]
    ann.page.locator(".stRadio [role=radiogroup] label").nth(tasks[0].key[0] - 1).click()
    ann.press("Next")
    ann.page.get_by_role("textbox").fill(f"{tasks[1].value:.3f}")
    ann.press("3")  # with no Enter
    for row in tasks[2].key:
        ann.board.locator(".pick").nth(row).click()
    button(ann, "Next").click()
    expect(ann.page.get_by_role("heading", name="Hand in your code")).to_be_visible()
    ann.settle()
    ann.open(links[0])
    ann.press("1 ✓")
    ann.page.locator(".stRadio [role=radiogroup] label").nth(tasks[0].key[0]).click()
    anns = hand_in(ann)
    assert downloaded(ann, "Download the code").read_text().strip() == anns
    sent = b"".join(frames).decode(errors="replace").replace("\\", "").replace("\u2060", "")
    assert week.question("ab0042", 1).prompt in sent
    told = [week.question("ab0042", n).grade(()).working.text[:30] for n in range(3)]
    assert not [each for each in (*told, *filter(None, tasks[0].mistakes)) if each in sent]
    assert '"spot"' not in sent
    assert "0042" not in ann.page.url.replace(week.set, "") + server.log().replace(server.url, "")

    # Bo, on a phone, gives the Manhattan distance. Cy borrows the phone, and is on no roster.
    phone = visit(links[0], phone=True)
    sign_in(phone, "=0043")
    expect(phone.page.get_by_text("A student ID starts with")).to_be_visible()
    sign_in(phone, "0043")
    phone.press("2")
    phone.page.get_by_role("textbox").fill(f"{week.question('0043', 1).task.slips[0][0]:g}")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_role("heading", name="3. Which points")).to_be_visible()
    phone.page.evaluate(AXE)
    assert phone.page.evaluate(VIOLATIONS) == []
    bos = hand_in(phone)
    assert phone.page.locator(".stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    phone.press("Not you?")
    sign_in(phone, "cy")
    cys = hand_in(phone)
    expect(phone.page.get_by_text("You have not answered 3 of the 3")).to_be_visible()

    # The students' link leads to the grading only in the browser that made it.
    expect(phone.page.get_by_text("grade it")).to_have_count(0)
    teacher.open(links[0])
    teacher.page.get_by_role("link", name="grade it").click()
    expect(teacher.page.get_by_role("heading", name="Grade “Week 3”")).to_be_visible()
    grader = visit(links[1])
    export = {"ann_text.html": f"<p>{anns}</p>", "bo.txt": bos, "di.txt": bos[:25]}

    def upload(box, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        grader.page.locator("input[type=file]").nth(box).set_input_files(file)

    upload(0, "submissions.zip", zipped(export))
    expect(grader.page.get_by_role("heading", name="2 students graded")).to_be_visible()
    grader.page.get_by_label("Or paste the codes").fill(cys)
    grader.press("Grade")
    expect(grader.page.get_by_role("heading", name="3 students graded")).to_be_visible()
    expect(grader.page.get_by_role("row", name="di.txt")).to_contain_text("cut off")
    expect(grader.page.get_by_role("row", name="Euclidean distance 33%")).to_contain_text(
        "Manhattan"
    )
    upload(1, "grades.csv", ROSTER.encode())
    expect(grader.page.get_by_role("row", name="Pasted text")).to_contain_text("not on the roster")
    grader.settle()
    column = grader.page.get_by_role("combobox", name="Column to fill")
    column.scroll_into_view_if_needed()  # a scroll closes its list
    grader.settle()
    column.click()
    grader.page.get_by_role("option", name="Week 3 (881)").click()
    book = downloaded(grader, "Download the gradebook").read_text().splitlines()
    assert [row[5:] for row in csv.reader(book)] == [["Week 3 (881)"], ["5"], ["5"], ["0"]]

    review = grader.page.locator("code").inner_text().removeprefix(grader.base)
    with grader.page.context.expect_page() as opened:
        grader.page.get_by_role("link", name="Open the hardest questions").click()
    expect(opened.value.get_by_text("1. Predict a class")).to_be_visible()
    deck = read_deck(dict(parse_qsl(urlsplit(opened.value.url).query))["deck"])
    assert [stop.kind for stop in deck.stops] == [item.kind for item in week.items]

    ann.open(review)
    ann.press("Continue")
    expect(ann.page.get_by_text("5 of 5 points")).to_be_visible()
    bo = visit(review)  # on another device
    sign_in(bo, bos)
    expect_feedback(bo, "No answer")
    bo.press("Next")
    expect_feedback(bo, "That is the Manhattan distance")


def test_homework_entries_in_a_record_of_format_1_open_whole(visit):
    pinned = json.loads((Path(__file__).parents[1] / "classroom/pinned_homework.json").read_text())
    entries = {
        "instructor": pinned["secret"],
        "student:190101e4c319": "0042",
        "review:190101e4c319": pinned["hand-ins"][0]["code"],
    }
    me = visit("/start_over")
    stored = json.dumps({"version": 1, "entries": entries})
    me.page.evaluate("text => localStorage.setItem('knn-lab:record', text)", stored)
    me.open("/homework?" + re.sub(r"&key=\w+", "", pinned["link"]))
    expect(me.page.get_by_text("ID 0042")).to_be_visible()
    me.page.get_by_role("link", name="grade it").click()
    expect(me.page.get_by_role("heading", name="Grade “Week 3")).to_be_visible()
    me.open("/homework?" + pinned["link"])
    expect(me.page.get_by_text("48 of 48 points")).to_be_visible()


def test_a_download_follows_a_seed_that_was_typed_without_enter(visit):
    me = visit("/teach?part=quiz&v=2&topics=regression&n=5")
    me.page.get_by_label("Seed").fill("77")
    quiz = Quiz(77, ("regression",), 5, version=2)
    for label in "Worksheet", "Key":
        paper = downloaded(me, label).read_text()
        assert all(quiz.question(n).prompt[:20] in paper for n in range(5))
        assert "seed=77" in paper

    me.press("Exam")
    assert len(zipfile.ZipFile(downloaded(me, "Exams and keys")).namelist()) == 8
    me.open("/teach?part=quiz&gives=bank&questions=average.flip_k")
    expect(me.page.get_by_role("status").filter(has_text="left out")).to_contain_text(
        "2. Find the k"
    )
    assert downloaded(me, "Moodle XML").read_text().count('type="numerical"') == 20
    assert "imsmanifest.xml" in zipfile.ZipFile(downloaded(me, "Canvas (QTI)")).namelist()
