"""Questions on paper: a worksheet or an exam, and its key. Each is one HTML file."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path
from string import ascii_lowercase

import segno

from knn_lab.classroom.drawing import svgs
from knn_lab.classroom.homework.compute.assignment import EXAM, Item, variant
from knn_lab.quiz.questions.question import Picture, Question, Table
from knn_lab.quiz.questions.quiz import Quiz
from knn_lab.quiz.questions.tasks import Choice, Number

CONVENTIONS = (
    "The ring with a question mark is the test point. Distance is Euclidean and votes are equal, "
    "unless a question says otherwise."
)
_STYLE = Path(__file__).with_name("paper.css").read_text("utf-8")
_BLANK = "_" * 16
_NAME = f"<p>Name: {_BLANK * 2}</p>"
_BY_PEN = {
    "pick": "Circle them.",
    "move": "Mark the spot with a cross.",
    "add": "Draw the point on a crossing of the grid, in its class's shape.",
    "k": f"k = {_BLANK}",
    "shade": "Shade them.",
}

type Sheet = Sequence[tuple[str, Question]]  # each with its heading


def worksheet(quiz: Quiz, link: str) -> str:
    opening = f"{_NAME}<p>{CONVENTIONS}</p>"
    return _document("KNN worksheet", opening, map(_asked, _sheet(quiz)), link)


def answer_key(quiz: Quiz, link: str) -> str:
    return _document("KNN worksheet: key", "", map(_solved, _sheet(quiz)), link)


def exams(items: Sequence[Item], title: str, source: str) -> bytes:
    """Versions A to D and their keys, in one zip so that they always match."""
    total = sum(item.points for item in items)
    opening = f"{_NAME}<p>ID: {_BLANK} Score: ______ of {total}</p><p>{CONVENTIONS}</p>"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, letter in enumerate("ABCD"):
            sheet = [
                (item.heading(n, question), question)
                for n, item in enumerate(items)
                for question in [variant(item.kind, source, n, number, EXAM)]
            ]
            name = f"{title}, version {letter}"
            archive.writestr(f"exam-{letter}.html", _document(name, opening, map(_asked, sheet)))
            archive.writestr(
                f"key-{letter}.html", _document(f"{name}: key", "", map(_solved, sheet))
            )
    return packed.getvalue()


def html_table(table: Table, escaped: Callable[[str], str] = escape) -> str:
    rows = (
        "".join(f"<{tag}>{escaped(cell)}</{tag}>" for cell in row)
        for i, row in enumerate(table)
        for tag in ["td" if i else "th"]
    )
    lines = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="6">{lines}</table>' if table else ""


def _sheet(quiz: Quiz) -> Sheet:
    questions = map(quiz.question, range(len(quiz)))
    return [(f"{n}. {question.prompt}", question) for n, question in enumerate(questions, start=1)]


def _asked(entry: tuple[str, Question]) -> str:
    task, picture = entry[1].task, entry[1].picture
    if isinstance(task, Choice):
        options = "".join(f"<li>{escape(option)}</li>" for option in task.options)
        return _section(*entry, f"<ol>{options}</ol>", picture)
    words = f"{task.wanted}: {_BLANK}" if isinstance(task, Number) else _BY_PEN[task.gesture]
    return _section(*entry, f'<p class="blank">{escape(words)}</p>', picture)


def _solved(entry: tuple[str, Question]) -> str:
    question = entry[1]
    task = question.task
    working, answer = question.grade(task.key).working, task.say(task.key)
    if isinstance(task, Choice):
        answer = f"({ascii_lowercase[int(task.key[0])]}) {answer}"
    lead = "One right answer" if question.has_many_answers else "Answer"
    words = f"<p><b>{lead}: {escape(answer)}</b></p><p>{escape(working.text)}</p>"
    return _section(*entry, words, working.picture)


def _section(heading: str, question: Question, words: str, picture: Picture | None) -> str:
    exhibit = "".join(svgs(picture)) if picture else html_table(question.table)
    figure = f"<figure>{exhibit}</figure>" if exhibit else ""
    return f"<section><div><h2>{escape(heading)}</h2>{words}</div>{figure}</section>"


def _document(title: str, opening: str, sections: Iterable[str], link: str = "") -> str:
    code = ""
    if link:
        opening += f"<p><small>The same questions, with feedback: {escape(link)}</small></p>"
        source = segno.make_qr(link).svg_data_uri(omitsize=True)
        code = f'<img src="{escape(source)}" alt="QR code of that link">'
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style><header>'
        f"<div><h1>{escape(title)}</h1>{opening}</div>{code}</header>{''.join(sections)}</html>"
    )
