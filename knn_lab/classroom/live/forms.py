"""The form in which phones answer a stop. It holds nothing that gives the answer away."""

from dataclasses import dataclass, replace
from typing import Literal

from knn_lab.classroom.deck import QuestionRef, Ref, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.questions import bare, question_of, step_of, step_page
from knn_lab.quiz.questions.question import Picture, Question, Table
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number, Response
from knn_lab.scenes.caching import shared_cache

# What a phone sends: the text typed for a "number", and otherwise the response itself.
type Entry = str | list[float]
type Kind = Literal["watch", "option", "number", "k", "move", "add", "pick", "goal", "survey"]


@dataclass(frozen=True)
class Form:
    kind: Kind
    prompt: str
    how: str = ""  # to answer
    choices: tuple[tuple[float, str], ...] = ()  # each button's value and words
    picks: int = 0  # how many points
    picture: Picture | None = None
    table: Table = ()
    intro: str = ""
    reached: tuple[str, ...] = ()  # a goal's response is these settings, then 1 if it is met


@shared_cache(256)
def form_of(ref: Ref) -> Form:
    match ref:
        case SurveyRef():
            how = "Your answers are anonymous. They become one point on the projector."
            return Form("survey", "You are the data set.", how, tuple(enumerate(ref.groups)))
        case StepRef():
            return _step_form(ref)
        case SceneRef() | QuestionRef():
            question = question_of(ref)
            return _question_form(question) if question else Form("watch", "Try it on your board.")


def _step_form(ref: StepRef) -> Form:
    step = step_of(ref)
    page = step_page(step)
    form = Form("watch", step.question, intro=bare(step.intro, page))
    if step.guess:
        return replace(form, kind="option", choices=tuple(enumerate(step.guess.options)))
    if not step.goal:
        return form
    moved = {name for name, value in step.goal.solution(page).items() if value != page[name]}
    reached = next((names for names in (("x", "y"), ("k",)) if moved == set(names)), ())
    return replace(
        form, kind="goal", how="Work on the picture below. It counts as you go.", reached=reached
    )


def _question_form(question: Question) -> Form:
    task, picture = question.task, question.picture
    form = Form("option", question.prompt, picture=picture, table=question.table)
    if isinstance(task, Choice):
        return replace(form, choices=tuple(enumerate(task.options)))
    if isinstance(task, Number):
        return replace(form, kind="number", how=task.wanted)
    assert picture
    match task.gesture:
        case "k":
            return replace(form, kind="k", choices=tuple((k, f"k = {k}") for k in task.stops))
        case "pick":
            how = f"Tap {len(task.key)} of the points. Tap one again to let it go."
            return replace(form, kind="pick", how=how, picks=len(task.key))
        case "move":
            return replace(form, kind="move", how="Tap the board, or drag the ringed point.")
        case "add":
            how = "Choose the new point's class, then tap where it goes."
            classes = tuple(enumerate(picture.scene.points.classes))
            return replace(form, kind="add", how=how, choices=classes)
    return replace(form, kind="watch", how="Work this one out on paper.")


def read_entry(ref: Ref, entry: object) -> Response:
    """Raises `NoAttempt`, with words for the student, if it is no answer to this stop."""
    question = question_of(ref) if isinstance(ref, SceneRef | QuestionRef) else None
    if question and isinstance(question.task, Number):
        return question.task.read(str(entry)[:40])
    if not (isinstance(entry, list) and all(_is_number(each) for each in entry)):
        raise NoAttempt("That answer could not be read. Try again.")
    response = tuple(round(float(number), 6) for number in entry)
    if not _fits(form_of(ref), response):
        raise NoAttempt("That is not an answer to this question.")
    if isinstance(ref, SurveyRef):
        x, y, group = response
        return _measure(x, ref.across, ref.across_most), _measure(y, ref.up, ref.up_most), group
    if question:
        question.task.mistake(response)  # some spots are too close to call
    return tuple(sorted(response)) if form_of(ref).picks else response


def _measure(number: float, name: str, most: int) -> float:
    """A survey's number, with no more digits than the board can show."""
    if not 0 <= number <= most:
        raise NoAttempt(f"“{name}” must be from 0 to {most:,}.")
    return round(number, 4 - len(str(most)))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e13


def _fits(form: Form, response: Response) -> bool:
    choices, points = dict(form.choices), form.picture.scene.points if form.picture else None
    if points and form.kind in ("move", "add") and len(response) >= 2:
        left, right, bottom, top = points.window
        if not (left <= response[0] <= right and bottom <= response[1] <= top):
            return False
    match form.kind, response:
        case ("option" | "k", [choice]) | ("add" | "survey", [_, _, choice]):
            return choice in choices
        case "pick", _:
            rows = {row for row in response if row in range(len(points or ()))}
            return len(rows) == len(response) == form.picks
        case "goal", _:
            return len(response) == len(form.reached) + 1 and response[-1] in (0, 1)
    return form.kind == "move" and len(response) == 2
