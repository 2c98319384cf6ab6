"""The instructor's notes for a deck, worked out from its stops. They never go on the projector."""

from collections.abc import Iterator
from html import escape

from knn_lab.classroom.deck import Deck, QuestionRef, Ref, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.plans import BELIEFS, PLANS, built_in
from knn_lab.classroom.questions import (
    bare,
    guess_task,
    is_graded,
    question_of,
    step_of,
    step_page,
)
from knn_lab.classroom.stops import stop_of
from knn_lab.quiz.questions.pool import KINDS
from knn_lab.quiz.questions.tasks import Choice, Number, Task
from knn_lab.scenes.caching import shared_cache

type Note = tuple[tuple[str, str], ...]  # each line's heading and words

_STYLE = (
    "body{font:11pt/1.35 sans-serif;max-width:46em;margin:2em auto}h2{font-size:1.1em}"
    "section{break-inside:avoid}p{margin:.3em 0}"
)


def title_of(ref: Ref) -> str:
    return KINDS[ref.kind].title if isinstance(ref, QuestionRef) else stop_of(ref).title


def asked_by(ref: Ref) -> str:
    match ref:
        case StepRef():
            return step_of(ref).question
        case SurveyRef():
            return f"{ref.across}? {ref.up}? {' or '.join(ref.groups)}?"
        case SceneRef() | QuestionRef():
            question = question_of(ref)
            return question.prompt if question else "A scene to explore, with no question."


@shared_cache(256)
def note_for(ref: Ref) -> Note:
    lead, expect, task = _worked(ref)
    wrong: list[tuple[str, str]] = []
    if isinstance(task, Choice):
        wrong = list(zip(task.options, task.mistakes, strict=True))
    elif isinstance(task, Number):
        wrong = [(task.say((round(value, 2),)), name) for value, name in task.slips]
    answer = f"{task.say(task.key).rstrip('.')}. " if task and is_graded(task) else ""
    lines = (
        ("Say", lead),
        ("Ask", asked_by(ref)),
        ("Expect", answer + expect),
        ("Wrong belief", BELIEFS.get(ref, "")),
        *((f"If they say “{said}”", mistake) for said, mistake in wrong),
    )
    return tuple(line for line in lines if line[1])


def _worked(ref: Ref) -> tuple[str, str, Task | None]:
    """What leads up to the question, what its reveal shows, and how it is graded."""
    if isinstance(ref, SurveyRef):
        lead = "Close the vote when the points have come in, and tap a silly one to remove it."
        return (
            lead,
            "The question with the larger spread decides who is near, until both are scaled.",
            None,
        )
    if not isinstance(ref, StepRef):
        question = question_of(ref)
        return ("", question.grade(()).working.text, question.task) if question else ("", "", None)
    step = step_of(ref)
    page = step_page(step)
    lead, task = bare(step.intro, page), guess_task(step.guess, page) if step.guess else None
    page.set(reveal=True, **step.proof(page))
    return lead, f"{bare(step.takeaway, page)} {bare(step.explanation, page)}".strip(), task


def notes_for(deck: Deck) -> Iterator[tuple[str, Note]]:
    """Each stop's heading and note."""
    plan = PLANS.get(built_in(deck) or "", {})
    for number, ref in enumerate(deck.stops, start=1):
        minutes = f" ({plan[ref]} minutes)" if plan else ""
        yield f"{number}. {title_of(ref)}{minutes}", note_for(ref)


def printed(deck: Deck) -> str:
    """One HTML file that needs no network."""
    title = escape(f"Notes: {deck.title or 'your deck'}")
    sections = (
        f"<section><h2>{escape(heading)}</h2>"
        + "".join(f"<p><b>{escape(name)}:</b> {escape(text)}</p>" for name, text in note)
        + "</section>"
        for heading, note in notes_for(deck)
    )
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f'<!doctype html><html lang="en">{head}<h1>{title}</h1>{"".join(sections)}</html>'
