"""The banks, read back by the paths that the platforms' importers use."""

import base64
import io
import zipfile
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup

from knn_lab.classroom.homework.banks import canvas_qti, moodle_xml, needs_the_board
from knn_lab.classroom.homework.compute.assignment import BANK, Item, digest, variant
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.tasks import Choice

NAMES = "predict", "neighbors", "euclidean", "leave_one_out", "outvoted", "rescale", "low_power"
ITEMS = [Item(name, points) for points, name in enumerate(NAMES, start=1)]
SOURCE, TITLE = digest("secret"), "Week 3 <b>/ $5 & $6"
EXPECTED = [
    (item.points, [variant(item.kind, SOURCE, position, n, BANK) for n in range(20)])
    for position, item in enumerate(ITEMS)
    if item.kind != "neighbors"
]


def page(html):
    return BeautifulSoup(html, "html.parser")


def check_text(question, html, read_image):
    shown = page(html)
    assert shown.p.text == question.prompt
    assert [[cell.text for cell in row] for row in shown("tr")] == list(map(list, question.table))
    assert len(shown("img")) == bool(question.picture)
    for image in shown("img"):
        assert fromstring(read_image(image["src"])).get("aria-label") == question.picture.alt
        assert image["alt"] == question.picture.alt


def check_range(task, low, high):
    assert low <= task.key[0] <= high
    assert task.mistake((low,)) == task.mistake((high,)) == ""
    assert high - low >= 1.9 * task.tolerance or task.form == "whole"


def test_only_questions_that_are_answered_on_the_board_are_left_out():
    left_out = {name for name in KINDS if needs_the_board(Item(name))}
    assert left_out == {"neighbors", "add_point", "tie_spot", "flip_k", "disagree", "shade_region"}


def test_canvas_gets_a_group_of_twenty_for_each_question():
    archive = zipfile.ZipFile(io.BytesIO(canvas_qti(ITEMS, TITLE, SOURCE)))
    listed = [file.get("href") for file in fromstring(archive.read("imsmanifest.xml")).iter()]
    assert {name for name in archive.namelist() if "." in name} - set(listed) == {"imsmanifest.xml"}
    [name] = [name for name in listed if name and name.count("text2qti_assessment") == 2]
    quiz = fromstring(archive.read(name)).find("{*}assessment")
    assert quiz.get("title") == TITLE
    groups = quiz.findall("{*}section/{*}section")
    for group, (points, questions) in zip(groups, EXPECTED, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        assert float(group.findtext(".//{*}points_per_item")) == points
        for item, question in zip(group.findall("{*}item"), questions, strict=True):
            task, (text, *options) = question.task, item.findall("{*}presentation//{*}mattext")
            check_text(question, text.text, lambda src: archive.read(unquote(src).split("$/")[1]))
            [scoring] = [c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar")]
            told = [page(f.text).text.strip() for f in item.findall("{*}itemfeedback//{*}mattext")]
            assert question.grade(()).working.text in told
            if isinstance(task, Choice):
                idents = [label.get("ident") for label in item.findall(".//{*}response_label")]
                assert [page(option.text).text for option in options] == list(task.options)
                assert (idents.index(scoring.findtext(".//{*}varequal")),) == task.key
                assert set(task.mistakes) - set(told) == {""}
            else:
                low, high = (scoring.findtext(f".//{{*}}var{end}") for end in ("gte", "lte"))
                check_range(task, float(low), float(high))


def test_moodle_gets_a_category_of_twenty_for_each_question():
    entries = list(fromstring(moodle_xml(ITEMS, TITLE, SOURCE)))
    assert len(entries) == 21 * len(EXPECTED)
    for at, (points, questions) in zip(range(0, len(entries), 21), EXPECTED, strict=True):
        assert entries[at].findtext("category/text").split("/")[:3] == [
            *("$course$", "top", TITLE.replace("/", "∕"))
        ]
        for entry, question in zip(entries[at + 1 : at + 21], questions, strict=True):
            task, answers = question.task, entry.findall("answer")
            images = {
                f"@@PLUGINFILE@@/{file.get('name')}": base64.b64decode(file.text)
                for file in entry.findall("questiontext/file")
            }
            check_text(question, entry.findtext("questiontext/text"), images.__getitem__)
            assert entry.findtext("defaultgrade") == str(points)
            assert (
                page(entry.findtext("generalfeedback/text")).text == question.grade(()).working.text
            )
            [right] = [answer for answer in answers if answer.get("fraction") == "100"]
            told = [page(answer.findtext("feedback/text")).text for answer in answers]
            if isinstance(task, Choice):
                assert (entry.get("type"), (answers.index(right),)) == ("multichoice", task.key)
                assert told == [mistake or "Right." for mistake in task.mistakes]
            else:
                value, margin = (float(right.findtext(tag)) for tag in ("text", "tolerance"))
                check_range(task, value - margin, value + margin)
                assert (entry.get("type"), answers[-1].findtext("text")) == ("numerical", "*")
                assert told[1:] == [*(name for _, name in task.slips), task.otherwise]


@pytest.mark.parametrize("make", [canvas_qti, moodle_xml])
def test_every_kind_can_be_exported(make, monkeypatch):
    monkeypatch.setattr("knn_lab.classroom.homework.banks.VARIANTS", 2)
    data = make(list(map(Item, KINDS)), TITLE, SOURCE)
    if make is canvas_qti:
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    assert data.count(b"<item ") + data.count(b"<questiontext ") == 2 * (len(KINDS) - 6)
