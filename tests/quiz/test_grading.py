import csv
import io
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as some

from knn_lab.quiz.questions.link import PROGRESS_SETTINGS
from knn_lab.quiz.questions.pool import KINDS, TOPICS
from knn_lab.quiz.questions.quiz import MAX_LENGTH, Quiz
from knn_lab.quiz.questions.results import graded
from knn_lab.quiz.questions.tasks import NoAttempt, Number
from knn_lab.scenes.settings import read_link, write_link
from tests.support.harness import ROOT

ROOT_5 = Number(5**0.5, ((3, "Manhattan"),), "other")
SHARE = Number(60, (), "other", "percent")


@pytest.mark.parametrize("text", ["2.24", "2,24", " 2.236 ", "2,236", "+2.2360679", "9/4.025"])
def test_a_decimal_may_be_written_in_many_ways(text):
    assert ROOT_5.mistake(ROOT_5.read(text)) == ""


@pytest.mark.parametrize("text", ["60", "60%", "60 %", "0.6", ",6", "3/5", "60.0"])
def test_a_share_may_be_a_percentage_or_a_fraction(text):
    assert SHARE.mistake(SHARE.read(text)) == ""


@pytest.mark.parametrize(
    ("text", "mistake"),
    [("3", "Manhattan"), ("2.25", "other"), ("−2.24", "other"), ("2.2", "rounded too far")],
)
def test_a_wrong_number_is_met_with_its_mistake(text, mistake):
    assert mistake in ROOT_5.mistake(ROOT_5.read(text))


@pytest.mark.parametrize("text", ["59", "61", "0.6%"])
def test_a_whole_percent_off_is_wrong(text):
    assert SHARE.mistake(SHARE.read(text)) == "other"


@pytest.mark.parametrize(
    "text", ["", " ", "two", "2.2.4", "2 24", "nan", "inf", "1e999", "1/0", "5%", "=1+1", "9" * 400]
)
def test_an_unreadable_entry_is_no_attempt(text):
    with pytest.raises(NoAttempt, match="does not read as a number"):
        ROOT_5.read(text)


RESPONSES = some.lists(
    some.integers(-1, 9) | some.floats(-1e30, 1e30, allow_nan=False), max_size=5
).map(tuple)


@given(some.lists(RESPONSES, max_size=MAX_LENGTH).map(tuple))
def test_answers_survive_the_address(answers):
    link = write_link({"a": answers, "q": 1}, PROGRESS_SETTINGS)
    values, notices = read_link(link, PROGRESS_SETTINGS)
    assert (values["a"], notices) == (tuple(tuple(map(float, each)) for each in answers), [])


@given(RESPONSES)
def test_whatever_a_link_holds_is_graded_or_refused(response):
    for name in KINDS:
        question = Quiz(1, redo=(name,)).question(0)
        with suppress(NoAttempt):
            feedback = question.grade(response)
            assert feedback.working.text
            assert not response or question.task.say(response)


@pytest.mark.parametrize("text", ["nan", "1_", "1x", "inf", "<b>", "_".join("1" * 41)])
def test_damaged_answers_get_a_notice(text):
    values, notices = read_link({"a": text}, PROGRESS_SETTINGS)
    assert (values["a"], len(notices)) == ((), 1)


def test_answers_count_up_to_the_first_that_does_not_fit():
    quiz = Quiz(1, redo=("label", "mean", "speed"))
    assert graded(quiz, [(0,), (7,), (1,)]).answers == ((0,),)
    assert len(graded(quiz, [(0,)] * 9).answers) == 3


def test_results_by_topic_and_as_a_file():
    quiz = Quiz(1, redo=("euclidean", "label", "average"))
    results = graded(quiz, [quiz.question(0).task.key, (), (-3.5,)])
    assert results.by_topic() == {"how_it_works": (1, 2), "regression": (0, 1)}
    text = results.csv({topic: topic.upper() for topic in TOPICS}).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Result"] for row in rows] == ["right", "skipped", "wrong"]
    assert (rows[2]["Topic"], rows[2]["Your answer"]) == ("REGRESSION", "-3.5")


def test_practice_has_the_missed_kinds_in_fresh_variants():
    quiz = Quiz(8, length=MAX_LENGTH)
    missed = list(range(0, MAX_LENGTH, 2))
    again = quiz.practice(missed)
    assert again.kinds == quiz.kinds[::2]
    for position, before in enumerate(missed):
        old, new = quiz.question(before), again.question(position)
        assert (old.prompt, old.picture, old.table) != (new.prompt, new.picture, new.table)


@pytest.mark.parametrize("topics", [(), ("ties",), ("limits", "scaling")])
def test_topics_come_up_evenly_and_no_concept_twice(topics):
    for seed in range(50):
        kinds = Quiz(seed, topics, MAX_LENGTH).kinds
        counts = [sum(kind.topic == topic for kind in kinds) for topic in topics or TOPICS]
        assert sum(counts) == MAX_LENGTH
        assert max(counts) - min(counts) <= 1
        concepts = [kind.name for kind in kinds if kind.concept]
        assert 0 < len(concepts) == len(set(concepts))
        assert Quiz(seed, topics[::-1], 10).kinds == kinds[:10]


def test_the_quiz_needs_neither_scikit_learn_nor_pandas():
    code = (
        "import sys, pages.quiz, pages.teach; from knn_lab.quiz.questions.pool import KINDS\n"
        "for kind in KINDS.values(): kind.question(0).grade(())\n"
        "assert not {'sklearn', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("task", "key"),
    [(Number(62.5, (), "", "percent"), "63%"), (Number(2.125, (), ""), "2.13"), (ROOT_5, "2.24")],
)
def test_a_key_rounds_a_half_up(task, key):
    assert task.say(task.key) == key
    assert not task.mistake(task.key)
