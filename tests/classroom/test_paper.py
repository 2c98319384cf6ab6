import io
import re
import zipfile

from bs4 import BeautifulSoup

from knn_lab.classroom.homework.compute.assignment import EXAM, Item, digest, variant
from knn_lab.classroom.paper import answer_key, exams, worksheet
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.quiz import Quiz

EVERY_KIND = Quiz(3, redo=tuple(KINDS))
LINK = 'http://127.0.0.1/quiz?v=1&seed=3"><b>'
SHEET, KEY = (
    BeautifulSoup(make(EVERY_KIND, LINK), "html.parser") for make in (worksheet, answer_key)
)


def test_the_worksheet_asks_and_only_the_key_tells():
    pages = zip(SHEET.select("section"), KEY.select("section"), strict=True)
    assert len(SHEET.select("section")) == len(KINDS)
    for position, (asked, told) in enumerate(pages):
        question = EVERY_KIND.question(position)
        working = question.grade(()).working.text
        assert asked.h2.text == told.h2.text == f"{position + 1}. {question.prompt}"
        assert question.task.say(question.task.key) in told.b.text
        assert working in told.text
        assert working not in asked.text
        assert not asked.b
        if options := asked.select("li"):
            letter = re.search(r"\((\w)\)", told.b.text)[1]
            assert told.b.text.endswith(options["abcd".index(letter)].text)


def test_pictures_and_tables_are_on_the_sheet():
    for position, section in enumerate(SHEET.select("section")):
        question = EVERY_KIND.question(position)
        cells = [[cell.text for cell in row] for row in section.select("tr")]
        assert cells == list(map(list, question.table))
        assert bool(section.svg) == bool(question.picture)
        for svg in section.select("svg"):
            points = question.picture.scene.points
            assert len(svg.select("polyline")) == len(question.picture.strokes)
            left, right, bottom, top = points.window
            drawn = [re.findall(r"[\d.]+", m["transform"]) for m in svg.select("path[transform]")]
            for (x, y), (across, down) in zip(points.X, drawn[-len(points) :], strict=True):
                assert abs(44 + 320 * (x - left) / (right - left) - float(across)) < 0.1
                assert abs(270 - 240 * (y - bottom) / (top - bottom) - float(down)) < 0.1


def test_the_link_stays_text_and_nothing_is_fetched():
    assert LINK in SHEET.small.text
    assert not SHEET.select("script, link, header b")
    assert all(tag["src"].startswith("data:") for tag in SHEET.select("[src]"))


def test_four_exams_differ_lead_nowhere_and_match_their_keys():
    names = "euclidean", "add_point", "tie_spot", "disagree", "shade_region", "label"
    items, source = [Item(name, n) for n, name in enumerate(names, start=1)], digest("secret")
    archive, versions = zipfile.ZipFile(io.BytesIO(exams(items, "<i>Final", source))), set()
    for number, letter in enumerate("ABCD"):
        exam, key = (
            BeautifulSoup(archive.read(f"{part}-{letter}.html"), "html.parser")
            for part in ("exam", "key")
        )
        assert exam.h1.text == f"<i>Final, version {letter}"
        assert re.search(r"Name: _+.*Score: _+ of 21", exam.header.text)
        assert not exam.select("img, a, b")
        assert "http" not in exam.text
        versions.add(str(exam("svg")))
        for n, (asked, told) in enumerate(zip(exam("section"), key("section"), strict=True)):
            task = variant(names[n], source, n, number, EXAM).task
            assert asked.h2.text == told.h2.text
            assert f"({n + 1} point" in asked.h2.text
            assert told.b.text.endswith(task.say(task.key))
        _, added, tie, metrics, region, _ = key("section")
        assert "inside the dashed circle works" in added.text
        assert all("ringed crossing" in each.text for each in (tie, metrics))
        assert region.select("path[opacity]")
        assert not exam.select("path[opacity], polyline")
    assert len(versions) == 4
