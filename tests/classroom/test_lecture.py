"""A lecture without a browser: what phones may send, what they are told, and what is counted."""

import csv
import io
import json
import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale

from knn_lab.classroom.deck import Deck, QuestionRef, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.live.conducting import Conductor, playground_link
from knn_lab.classroom.live.forms import form_of, read_entry
from knn_lab.classroom.live.lecture import Lecture
from knn_lab.classroom.live.phone import Phone
from knn_lab.classroom.live.results import Tally, histogram
from knn_lab.classroom.live.room import MAX_VOTES, Room
from knn_lab.classroom.live.store import MemoryStore
from knn_lab.classroom.notes import note_for, printed
from knn_lab.classroom.plans import DECKS, OVERFITTING, VOTE
from knn_lab.classroom.questions import question_of, step_of, step_page
from knn_lab.classroom.survey import finding, survey_scene
from knn_lab.lessons.stop import steps_of
from knn_lab.quiz.questions.pool import KINDS, LATEST
from knn_lab.quiz.questions.tasks import NoAttempt, Number
from knn_lab.scenes.edits import Edits
from knn_lab.scenes.scene import Scene
from knn_lab.shell.menu import LESSONS
from knn_lab.shell.state import PageState

STEPS = [StepRef(f"{route}/{slug}") for route in LESSONS for slug in steps_of(route)]


class Class:
    """One stop before a class."""

    def __init__(self, ref):
        self.lecture = Lecture(Deck((ref,)), "secret", at="1")
        self.room = Room(MemoryStore(), self.lecture.code)
        self.conductor = Conductor(self.lecture, self.room, "1")
        self.poll = self.conductor.poll
        self.page = step_page(step_of(ref)) if isinstance(ref, StepRef) else PageState("stop")
        if not isinstance(ref, StepRef):
            self.page.declare(None, ())
        self.publish()

    def publish(self):
        self.room.publish("secret", self.lecture.screen())

    def vote(self, *entries):
        for number, entry in enumerate(entries):
            ballot = self.lecture.ballot("1")
            Phone(self.room).hear({"who": f"{number:024x}", "ballot": ballot, "entry": entry})

    def click(self, times=1):
        for _ in range(times):
            self.conductor.advance(self.page)
            self.publish()

    def card(self):
        """The card, and the header of the board that comes with it."""
        sent, parts = Phone(self.room).card(self.room.screen(), None), []
        while sent and len(parts) < 2:
            end = 4 + int.from_bytes(sent[:4], "little")
            parts.append(json.loads(sent[4:end]))
            sent = sent[end:]
        return parts[0], parts[1] if parts[1:] else {}


@pytest.mark.parametrize("kind", KINDS)
def test_a_quiz_questions_key_is_right_and_reaches_no_phone_before_the_reveal(kind):
    ref = QuestionRef(LATEST, kind, 5)
    question, hall = ref.question, Class(ref)
    task = question.task
    hall.vote(task.say(task.key) if isinstance(task, Number) else list(map(float, task.key)))
    while hall.poll.phase != "revealed":
        card, board = hall.card()
        assert (card["answer"], card["takeaway"], card["mistakes"]) == ("", "", {})
        for panel in board.get("panels", ()):
            assert question.picture.verdict or not {"spot", "field", "regions"} & panel.keys()
        hall.click()
    card, _ = hall.card()
    assert card["takeaway"] == question.grade(()).working.text
    assert list(card["mistakes"].values()) == ([] if card["kind"] == "watch" else [""])


@pytest.mark.parametrize("ref", STEPS, ids=lambda ref: ref.key)
def test_every_step_can_be_put_to_a_class(ref):
    step, form = step_of(ref), form_of(ref)
    assert form.kind == ("option" if step.guess else "goal" if step.goal else "watch")
    assert [words for _, words in form.choices] == list(step.guess.options if step.guess else ())


@pytest.mark.parametrize(
    ("ref", "entry"),
    [
        (VOTE, [9]),
        (VOTE, [0.5]),
        (VOTE, [0, 1]),
        (VOTE, "<b>Adelie</b>"),
        (VOTE, [math.nan]),
        (VOTE, [[0]]),
        (OVERFITTING, [9]),
        (QuestionRef(1, "euclidean", 1), "about two"),
        (QuestionRef(1, "add_point", 1), [1, 1, 7]),
        (SceneRef("k=2", "Which?", "pick"), [1, 1]),
        (SceneRef("k=2", "Which?", "pick"), [1, 600]),
        (SceneRef("", "Where?", "tap"), [1e6, 1]),
        (SceneRef("", "Which k?", "k"), [2]),
        (SceneRef(), [0]),
        (SurveyRef(), [10, 25, 0]),
        (SurveyRef(), [-1, 7, 0]),
        (SurveyRef(), [10, 7, 2]),
    ],
)
def test_an_entry_that_is_no_answer_is_refused_in_words(ref, entry):
    with pytest.raises(NoAttempt, match=r"\w+ .*\."):
        read_entry(ref, entry)


def test_a_step_is_graded_as_it_stood_at_the_close_and_names_the_commonest_mistake():
    hall, guess = Class(VOTE), step_of(VOTE).guess
    options, answer = list(guess.options), guess.answer(hall.page)
    right = options.index(answer)
    common, rare = (i for i in range(3) if i != right)
    hall.vote([right], [common], [common], [rare])
    hall.click(2)
    hall.page.set(x=180.0, y=36.0)  # among another species
    assert guess.answer(hall.page) != answer
    hall.click()
    [tally] = hall.poll.rounds
    assert (hall.poll.answer, guess.answer(hall.page)) == (answer, answer)
    assert (tally.right, tally.answered) == (1, 4)
    _, students, said, name = tally.commonest_wrong
    assert (said, students) == (options[common], 2)
    assert (f"If they say “{said}”", name) in note_for(VOTE)


def test_a_goals_tries_are_counted_with_those_that_met_it():
    hall = Class(OVERFITTING)
    best = step_of(OVERFITTING).goal.solution(hall.page)["k"]
    hall.vote([best, 1], [1, 0], [1, 0])
    hall.click()
    assert histogram(hall.poll.rounds, (), "") == [
        ("k = 1", [2], False),
        (f"k = {best}", [1], True),
    ]
    assert hall.poll.rounds[0].commonest_wrong.said == "k = 1"


def test_a_second_round_starts_empty_and_the_clicker_can_take_it_back():
    hall = Class(SceneRef("", "Which class?"))
    hall.vote([0], [0], [1])
    hall.click(2)
    hall.conductor.vote_again()
    hall.publish()
    hall.vote([1], [1])
    hall.click()
    bars = histogram(hall.poll.rounds, hall.conductor.form.choices, "")
    assert [bar.counts for bar in bars] == [[2, 0], [1, 2], [0, 0]]
    for phase, rounds in ("open", 1), ("shown", 1), ("closed", 1), ("open", 0):
        hall.conductor.retreat(hall.page)
        assert (hall.poll.phase, len(hall.poll.rounds)) == (phase, rounds)
    hall.click()
    assert hall.poll.rounds[0].answered == 3


def test_many_different_numbers_keep_their_order_and_lose_no_vote():
    numbers = [(float(n),) for n in range(12) for _ in range(20 - n)]
    bars = histogram([Tally.of(numbers, 200, lambda r: f"{r[0]:g}", lambda _: None)], (), "")
    assert [bar.label for bar in bars] == [*"0123456", "Other"]
    assert sum(bar.counts[0] for bar in bars) == len(numbers)


def test_any_of_the_points_that_tie_for_last_place_is_a_right_pick():
    points = (1, 0, 0), (0, 2, 1), (2, 0, 0), (5, 5, 1)
    scene = Scene(data="blank", edits=Edits(added=points), k=2, x=0.0, y=0.0)
    task = question_of(SceneRef(playground_link(scene), "Which two?", "pick")).task
    assert [not task.mistake(rows) for rows in ((0, 1), (0, 2), (1, 2), (0, 3))] == [1, 1, 0, 0]


def test_the_classs_scaling_failure_is_as_scikit_learn_finds_it():
    rng = np.random.RandomState(0)
    X, y = (rng.uniform(size=(80, 2)) * (120, 12)).round(2), rng.randint(2, size=80)
    scene = survey_scene(SurveyRef(), np.c_[X, y].tolist())
    raw, scaled = (
        cross_val_predict(KNeighborsClassifier(5), each, y, cv=LeaveOneOut())
        for each in (X, scale(X))
    )
    squared = ((X[:, None] - X) ** 2).sum(axis=(0, 1))
    assert 0.985 < squared[0] / squared.sum() < 0.995
    assert "“Minutes to campus” makes up" in finding(scene)
    assert "99% of the squared distance" in finding(scene)
    assert f"for {(raw != scaled).sum()} of 80." in finding(scene)
    assert "at least three" in finding(survey_scene(SurveyRef()))


def test_the_largest_class_fits_in_a_playground_link():
    rng, survey = np.random.RandomState(0), SurveyRef("a", 999, "b", 999_999, tuple("ABCDEFGHIJ"))
    entries = np.c_[
        rng.uniform(size=(MAX_VOTES, 2)) * (999, 999_999), rng.randint(10, size=MAX_VOTES)
    ]
    scene = survey_scene(survey, [read_entry(survey, entry) for entry in entries.tolist()])
    assert len(SceneRef(playground_link(scene)).scene.points) == MAX_VOTES


def test_a_removed_point_stays_out_when_the_survey_is_opened_again():
    hall = Class(SurveyRef())
    hall.vote([10, 7, 0], [120, 0, 1], [30, 8, 1])
    hall.click()
    scene = SceneRef(hall.poll.asked).scene
    hall.poll.asked = playground_link(
        replace(scene, edits=scene.edits.with_row(scene.base, 2, None))
    )
    for _ in range(2):
        hall.conductor.retreat(hall.page)
        hall.click()
        assert SceneRef(hall.poll.asked).scene.points.X.tolist() == [[10, 7], [30, 8]]


def test_the_summary_has_a_row_per_round_and_its_cells_stay_text():
    hall = Class(SceneRef("x=2.75&y=2.75", "=1+1"))
    hall.vote([0], [2], [2])
    hall.click()
    [row] = csv.DictReader(io.StringIO(hall.lecture.summary_csv().decode("utf-8-sig")))
    assert row == {
        "Stop": "1",
        "Question": "'=1+1",
        "Round": "1",
        "Present": "3",
        "Answered": "3",
        "Right": "1",
        "Right answer": "Blue",
        "Commonest wrong answer": "Green",
        "Its mistake": "The nearest point is Green, but all 5 neighbors vote.",
        "Students who gave it": "2",
        "All answers": "Green (2); Blue (1)",
    }


KEPT = {
    "version": 1,
    "deck": "1.eNqrVirJLMlJVbJSUtJRKi7JLyhWsoqOVipOTs1LBYoAUXhGZnKGQnJOYnGxPZALZijFxtYCABUCElA",
    "secret": "secret",
    "at": "1",
    "ended": False,
    "polls": {
        "1": {
            "phase": "shown",
            "rounds": [
                {"present": 3, "answers": [[[2.0], 2, "Green", "Why"], [[0.0], 1, "Blue", ""]]}
            ],
            "asked": "",
            "link": "",
            "answer": "Blue",
            "takeaway": "",
            "removed": [],
        }
    },
}


def test_a_class_that_a_browser_kept_in_format_1_is_read_whole():
    lecture = Lecture.read(json.dumps(KEPT))
    assert lecture.deck == Deck((SceneRef("", "Which class?"),))
    assert lecture.poll("1").rounds[0].commonest_wrong == ((2.0,), 2, "Green", "Why")
    assert json.loads(lecture.write()) | {"deck": KEPT["deck"]} == KEPT
    for damage in {"version": 2}, {"at": "2"}, {"polls": {"1": {}}}, {"deck": 1}:
        with pytest.raises(ValueError, match="class"):
            Lecture.read(json.dumps(KEPT | damage))


def test_the_built_in_decks_fill_their_time_and_every_stop_has_its_notes():
    assert [deck.title for deck in DECKS.values()] == ["KNN in 15 minutes", "KNN in 50 minutes"]
    for ref in {ref for deck in DECKS.values() for ref in deck.stops}:
        note = dict(note_for(ref))
        assert {"Ask", "Expect", "Wrong belief"} <= note.keys()
        assert not any(mark in text for text in note.values() for mark in ("[[", "**", "<"))
        if isinstance(ref, StepRef) and (step := step_of(ref)).guess:
            assert note["Expect"].startswith(step.guess.answer(step_page(step)))


def test_an_instructors_words_stay_text_on_paper():
    paper = printed(Deck((SceneRef("", "<script>x</script>"),), "<i>Mine"))
    assert "<script>" not in paper
    assert "<i>" not in paper
