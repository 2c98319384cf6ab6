import csv
import io
import json
import textwrap
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from knn_lab.classroom.homework.compute import files
from knn_lab.classroom.homework.compute.assignment import Assignment, Item, student_id
from knn_lab.classroom.homework.compute.code import HandIn, find_codes, read_code, write_code
from knn_lab.classroom.homework.compute.gradebook import Roster, new_gradebook
from knn_lab.classroom.homework.compute.grading import grade, mistake_in
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.quiz import MAX_ROUND
from knn_lab.quiz.questions.tasks import TooClose

PINS = json.loads(Path(__file__).with_name("pinned_homework.json").read_text("utf-8"))
ITEMS = Item("predict", 2), Item("euclidean"), Item("tie_spot", 3), Item("overfit")
WEEK = Assignment.made(ITEMS, "Week 3", 1, "secret")


def code(student, right=(0, 1, 2, 3), assignment=WEEK, **given):
    answers = tuple(
        given.get(item.kind) or (assignment.question(student, n).task.key if n in right else ())
        for n, item in enumerate(assignment.items)
    )
    return write_code(HandIn(assignment.fingerprint, student, answers))


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def pasted(*codes):
    return grade(WEEK, [("pasted", "\n".join(codes).encode())])


def scores(grades):
    return {each.student: each.score for each in grades.students}


def rows(data, **dialect):
    return list(csv.reader(data.decode("utf-8-sig").splitlines(), **dialect))


def test_a_released_link_grades_released_codes_as_it_always_did():
    """If this fails, mend the code, never the pin."""
    assignment = Assignment.read(dict(parse_qsl(PINS["link"])))
    assert urlencode(assignment.link) == PINS["link"]
    assert Assignment.made(assignment.items, assignment.title, 7, PINS["secret"]) == assignment
    for pin in PINS["hand-ins"]:
        [marked] = grade(assignment, [("", pin["code"].encode())]).students
        right = "".join("-" if mistake else "+" for mistake in marked.mistakes)
        assert (marked.student, right, marked.score) == (pin["id"], pin["right"], pin["score"])
        assert write_code(read_code(pin["code"])) == pin["code"]


def test_a_link_that_is_cut_off_anywhere_or_has_a_wrong_key_is_refused():
    link = urlencode(WEEK.for_students.link)
    assert WEEK.key not in link
    for params in (
        *(dict(parse_qsl(link[:length])) for length in range(len(link))),
        WEEK.link | {"key": "0" * 20},
        WEEK.link | {"v": "2"},
    ):
        with pytest.raises(ValueError, match="cut off or changed"):
            Assignment.read(params)


def test_one_assignments_key_opens_no_other():
    others = (ITEMS[:3], "", 1, "secret"), (ITEMS, "", 2, "secret"), (ITEMS, "", 1, "other")
    assert len({WEEK.key, *(Assignment.made(*each).key for each in others)}) == 4


def test_an_id_gives_the_same_numbers_however_it_is_cased_or_spaced():
    def asked(typed):
        return tuple(WEEK.question(student_id(typed), n).picture.scene for n in range(3))

    assert asked("ab 123") == asked(" AB123\u200b") == asked("ａb\u00a01 2 3")
    assert len({asked(f"s{n}") for n in range(30)}) >= 29


def test_no_practice_link_names_a_homework_variant(monkeypatch):
    monkeypatch.setattr("knn_lab.classroom.homework.compute.assignment.question_of", lambda *a: a)
    assert WEEK.question("ann", 0)[-1] > MAX_ROUND


@pytest.mark.parametrize("typed", ["", "  ", "=1+1", "-5", "@ann", "a;=1", "<b>", "a" * 65])
def test_what_is_no_id_is_refused(typed):
    with pytest.raises(ValueError, match="A student ID starts with"):
        student_id(typed)


NUMBERS = some.integers(-9, 99) | some.floats(-1e30, 1e30)


@settings(derandomize=True)
@given(some.lists(some.lists(NUMBERS, max_size=4).map(tuple), min_size=1, max_size=40).map(tuple))
def test_answers_survive_a_code_and_an_editor(answers):
    hand_in = HandIn(b"\0ab\0", "Zoë.O'Neil@example.edu", answers)
    restyled = textwrap.fill(write_code(hand_in).lower().replace("-", "–"), 30)
    [found] = find_codes(f"Here it is: {restyled}. Thanks")
    assert read_code(found) == hand_in


def test_a_code_for_fifteen_questions_is_short():
    fifteen = Assignment.made(tuple(map(Item, list(KINDS)[:15])), "", 1, "secret")
    assert len(code("s1234567", range(15), fifteen)) < 100


def test_no_change_to_one_character_gives_other_answers():
    whole = code("ann")
    for at in range(len(whole)):
        for changed in whole[:at] + whole[at + 1 :], whole[:at] + "A" + whole[at + 1 :]:
            grades = pasted(changed)
            assert scores(grades) == {"ann": 7} or len(grades.problems) == 1


def test_the_zips_of_canvas_and_moodle_grade_as_pasted_text_does():
    ann, bo, cy, di = code("ann"), code("bo", [0]), code("cy", []), code("di", [1, 2])
    page = f"<html><h1>Week 3</h1><p><span>{ann[:20]}</span><br>&nbsp;{ann[20:]}</p></html>"
    word = zipped({"word/document.xml": f"<w:t>{di[:9]}</w:t><w:t>{di[9:]}</w:t>", "x.xml": ""})
    export = {
        "leeann_101_text.html": page,
        "Bo Li_22_assignsubmission_file/": "",
        "Bo Li_22_assignsubmission_file/knn-homework.txt": bo.encode("utf-16"),
        "cy_103_9_work.zip": zipped({"code.txt": cy, "__MACOSX/._code.txt": "x"}),
        "di_104_9_work.docx": word,
    }
    grades = grade(WEEK, [("submissions.zip", zipped(export))])
    assert scores(grades) == {"ann": 7, "bo": 2, "cy": 0, "di": 4}
    assert scores(pasted(ann, bo, cy, di)) == scores(grades)
    assert grades.problems == []


def test_every_hand_in_that_does_not_count_is_listed_with_its_cause():
    other = Assignment.made(ITEMS, "Week 3", 2, "secret")
    grades = grade(
        WEEK,
        [
            ("first", code("ann", [0]).encode()),
            ("second", code("ANN").encode()),
            ("two", (code("bo")[:30] + code("cy")).encode()),
            ("other", code("di", assignment=other).encode()),
            ("later", code("ed").replace("HW1", "HW2").encode()),
            ("photo", b"\x89PNG\0\xff"),
            ("broken", zipped({"a.txt": code("flo")})[:60]),
            ("empty", zipped({"folder/": ""})),
        ],
    )
    assert scores(grades) == {"ANN": 7, "cy": 7}
    causes = {
        "first": "It scores 2, and the later one in second counts, with 7",
        "two, code 1": "cut off",
        "other": "from di, is for another assignment",
        "later": "later release",
        "photo": "no hand-in code",
        "broken": "does not open",
        "empty": "no hand-in code",
    }
    assert [problem.source for problem in grades.problems] == list(causes)
    assert all(causes[problem.source] in problem.what for problem in grades.problems)


def test_a_zip_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match="over 1 MB"):
        grade(WEEK, [("big.zip", zipped({"a": "x" * 600_000, "b": "x" * 600_000}))])


def test_points_can_be_changed_after_the_codes_are_in():
    doubled = replace(WEEK, items=tuple(Item(kind, 2 * n) for kind, n in ITEMS), title="New")
    assert scores(grade(doubled, [("", code("ann").encode())])) == {"ann": 14}


def test_a_near_tie_and_an_answer_that_fits_nothing_are_wrong():
    question, near = WEEK.question("ann", 2), []
    for spot in ((x, y) for x in range(9) for y in range(7)):
        try:
            question.task.mistake(spot)
        except TooClose:
            near.append(spot)
    assert "not on one" in mistake_in(question, near[0])
    assert scores(pasted(code("ann", tie_spot=near[0], predict=(7,)))) == {"ann": 2}


def test_one_mistake_is_counted_together_across_variants():
    def slipped(student):
        task = WEEK.question(student, 0).task
        nearest = [n for n, mistake in enumerate(task.mistakes) if "single nearest" in mistake]
        return code(student, [1, 3], predict=tuple(nearest)), bool(nearest)

    codes, slips = zip(*(slipped(f"s{n}") for n in range(20)), strict=True)
    grades = pasted(*codes, code("ann"))
    assert len({each.mistakes[0] for each in grades.students}) > 4
    [(words, count), blank] = grades.commonest(0)
    assert ("single nearest" in words, count) == (True, sum(slips))
    assert blank == ("No answer.", 20 - sum(slips))
    assert [grades.share_right(n) for n in range(4)] == [1 / 21, 1, 1 / 21, 1]
    assert grades.worst == [0, 2, 1]


def test_a_new_gradebook_has_the_columns_that_canvas_demands_and_keeps_text_as_text():
    grades = grade(replace(WEEK, title="=cmd()"), [("", code("007", [0]).encode())])
    assert new_gradebook(grades).decode().splitlines() == [
        '"Student","ID","SIS User ID","SIS Login ID","Section","\'=cmd()"',
        '"007","","007","007","",2',
    ]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (881),Current Score
    Points Possible,,,,,7.00,(read only)
"Lee, Ann",11,0042,alee,A,,50.0
"=Li, Bo",12,43,bli,A,1.00,-2.5
"Roy, Cy",13,S44,croy,A,,
"""


def test_a_canvas_export_gets_its_column_filled_and_strangers_are_listed():
    grades, roster = pasted(code("42"), code("s44", [0]), code("99")), Roster.read(CANVAS.encode())
    assert roster.likeliest_ids(grades.students) == 2
    data, [stranger] = roster.filled(grades, 2, 5)
    assert [row[5] for row in rows(data)] == ["Week 3 (881)", "7.00", "7", "1.00", "2"]
    assert rows(data)[2:4] == [
        ["Lee, Ann", "11", "0042", "alee", "A", "7", "50.0"],
        ["'=Li, Bo", "12", "43", "bli", "A", "1.00", "-2.5"],
    ]
    assert (stranger.student, "not on the roster" in stranger.what) == ("99", True)
    assert [row[-1] for row in rows(roster.filled(grades, 2, None)[0])[:3]] == ["Week 3", "7", "7"]


def test_a_moodle_export_as_a_spreadsheet_saves_it_is_filled_too():
    saved = (
        "Noten;;;\r\n\r\nVorname;ID-Nummer;E-Mail-Adresse;Test\r\nZoë;7;Zoe@example.edu;-\r\n"
        "Bo;07;bo@example.edu;-\r\nCy;8;c@example.edu;-\r\nDi;8;d@example.edu;-\r\n;;;\r\n"
    )
    roster = Roster.read(saved.encode("windows-1252"))
    data, [twice] = roster.filled(pasted(code("7"), code("07", [0]), code("8")), 1, 3)
    assert [row[3] for row in rows(data, delimiter=";")] == ["Test", "7", "2", "-", "-"]
    assert rows(data, delimiter=";")[1][0] == "Zoë"
    assert "in 2 rows of the roster" in twice.what
    assert roster.likeliest_ids(pasted(code("zoe@example.edu")).students) == 2


@pytest.mark.parametrize("data", [b"", b"Student,ID\n", b"PK\x03\x04"])
def test_what_is_no_roster_is_refused(data):
    with pytest.raises(ValueError, match=r"no rows of students|as CSV"):
        Roster.read(data)
