"""A quiz on paper: a worksheet and a separate key, each one HTML file that needs no network."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import ascii_lowercase

import segno

from knn_lab.classroom.drawing import svgs
from knn_lab.quiz.questions.question import Picture, Question, Table
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.tasks import Choice, Number

_STYLE = Path(__file__).with_name("paper.css").read_text("utf-8")
_BLANK = "_" * 16
_BY_PEN = {
    "pick": "Circle them.",
    "move": "Mark the spot with a cross.",
    "add": "Draw the point on a crossing of the grid, in its class's shape.",
    "k": f"k = {_BLANK}",
    "shade": "Shade them.",
}


def worksheet(quiz: Quiz, link: str) -> str:
    opening = (
        f"<p>Name: {_BLANK * 2}</p><p>The ring with a question mark is the test point. Distance is "
        "Euclidean and votes are equal, unless a question says otherwise.</p>"
    )
    sections = (
        _section(number, question, _space_to_answer(question), question.picture)
        for number, question in _numbered(quiz)
    )
    return _document("KNN worksheet", opening, link, sections)


def answer_key(quiz: Quiz, link: str) -> str:
    def solved(number: int, question: Question) -> str:
        task = question.task
        working, answer = question.grade(task.key).working, task.say(task.key)
        if isinstance(task, Choice):
            answer = f"({ascii_lowercase[int(task.key[0])]}) {answer}"
        lead = "One right answer" if question.has_many_answers else "Answer"
        words = f"<p><b>{lead}: {escape(answer)}</b></p><p>{escape(working.text)}</p>"
        return _section(number, question, words, working.picture)

    return _document("KNN worksheet: key", "", link, (solved(*each) for each in _numbered(quiz)))


def _numbered(quiz: Quiz) -> Iterable[tuple[int, Question]]:
    return enumerate(map(quiz.question, range(len(quiz))), start=1)


def _space_to_answer(question: Question) -> str:
    task = question.task
    if isinstance(task, Choice):
        return f"<ol>{''.join(f'<li>{escape(option)}</li>' for option in task.options)}</ol>"
    words = f"{task.wanted}: {_BLANK}" if isinstance(task, Number) else _BY_PEN[task.gesture]
    return f'<p class="blank">{escape(words)}</p>'


def _section(number: int, question: Question, words: str, picture: Picture | None) -> str:
    exhibit = "".join(svgs(picture)) if picture else _table(question.table)
    figure = f"<figure>{exhibit}</figure>" if exhibit else ""
    heading = f"<h2>{number}. {escape(question.prompt)}</h2>"
    return f"<section><div>{heading}{words}</div>{figure}</section>"


def _table(table: Table) -> str:
    rows = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for i, row in enumerate(table)
        for tag in ["td" if i else "th"]
    )
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>" if table else ""


def _document(title: str, opening: str, link: str, sections: Iterable[str]) -> str:
    code = segno.make_qr(link).svg_data_uri(omitsize=True)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<header><div><h1>{title}</h1>{opening}"
        f"<p><small>The same questions, with feedback: {escape(link)}</small></p></div>"
        f'<img src="{escape(code)}" alt="QR code of that link"></header>{"".join(sections)}</html>'
    )
