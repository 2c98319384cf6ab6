"""Question banks for a course's platform, which then deals the variants and grades them."""

import base64
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

lazy from text2qti.config import Config
lazy from text2qti.qti import QTI
lazy from text2qti.quiz import Quiz

from knn_lab.classroom.drawing import svgs
from knn_lab.classroom.homework.compute.assignment import BANK, VARIANTS, Item, variant
from knn_lab.classroom.paper import CONVENTIONS, html_table
from knn_lab.quiz.questions.pool import KINDS, question_of
from knn_lab.quiz.questions.question import Picture, Question
from knn_lab.quiz.questions.tasks import Choice, Number, OnBoard


def needs_the_board(item: Item) -> bool:
    return isinstance(question_of(item.kind, 0, 0, BANK).task, OnBoard)


def canvas_qti(items: Sequence[Item], title: str, source: str) -> bytes:
    """A zip with one quiz, and a group for each question. `source` decides the numbers."""
    lines = [f"Quiz title: {title}", f"Quiz description: {_p(CONVENTIONS)}"]
    with tempfile.TemporaryDirectory() as folder:  # text2qti takes pictures only from files

        def shown(picture: Picture | None, name: str) -> str:
            links = []
            for file, svg, alt in _images(picture, name):
                (path := Path(folder, file)).write_text(svg, "utf-8")
                links.append(f"![{_escaped(alt)}](<{path.as_posix()}>)")
            return "\n\n    " + " ".join(links) if links else ""

        for item, group, questions in _groups(items, source):
            lines += ["GROUP", "pick: 1", f"points per question: {item.points}"]
            for name, question in questions:
                task, working = question.task, question.grade(()).working
                # text2qti refuses two questions with one text, as a concept's variants have.
                text = f'<div id="knn-{name}">{_asked(question)}</div>'
                lines += [f"Title: {group}", f"1.  {text}{shown(question.picture, name)}"]
                lines.append(f"... {_p(working.text)}{shown(working.picture, f'{name}-key')}")
                if isinstance(task, Choice):
                    for option, mistake in zip(task.options, task.mistakes, strict=True):
                        lines.append(f"{'' if mistake else '*'}a) {_p(option)}")
                        lines += [f"... {_p(mistake)}"] if mistake else []
                elif isinstance(task, Number):
                    margin = f" +- {_margin(task)}" if _margin(task) else ""
                    lines += [f"- {_p(task.otherwise)}", f"= {task.value:.6g}{margin}"]
            lines.append("END_GROUP")
        return bytes(QTI(Quiz("\n".join(lines), config=Config())).zip_bytes())


def moodle_xml(items: Sequence[Item], title: str, source: str) -> bytes:
    """A category for each question, to take one random question from."""
    bank = Element("quiz")
    for item, group, questions in _groups(items, source):
        # A slash would start a subcategory.
        path = "/".join(("$course$/top", *(part.replace("/", "∕") for part in (title, group))))
        _field(SubElement(bank, "question", type="category"), "category", path)
        for name, question in questions:
            task, working = question.task, question.grade(()).working
            kind = "multichoice" if isinstance(task, Choice) else "numerical"
            entry = SubElement(bank, "question", type=kind)
            _field(entry, "name", f"{group} ({name})")
            conventions = (
                _p(CONVENTIONS) if question.picture and question.picture.test_point else ""
            )
            _rich(entry, "questiontext", _asked(question) + conventions, question.picture, name)
            _rich(entry, "generalfeedback", _p(working.text), working.picture, f"{name}-key")
            SubElement(entry, "defaultgrade").text = str(item.points)
            if isinstance(task, Choice):
                SubElement(entry, "single").text = "true"
                SubElement(entry, "shuffleanswers").text = "false"
                for option, mistake in zip(task.options, task.mistakes, strict=True):
                    _answer(entry, _p(option), mistake).set("format", "html")
            elif isinstance(task, Number):
                for value, mistake in (task.value, ""), *task.slips:
                    answer = _answer(entry, f"{value:.6g}", mistake)
                    SubElement(answer, "tolerance").text = str(_margin(task))
                _answer(entry, "*", task.otherwise)
    return bytes(tostring(bank, "utf-8", xml_declaration=True))


def _groups(
    items: Sequence[Item], source: str
) -> Iterator[tuple[Item, str, list[tuple[str, Question]]]]:
    """Each question that a platform can ask, with its name and its named variants."""
    for position, item in enumerate(items):
        if not needs_the_board(item):
            variants = [
                (f"{position + 1:02}-{n + 1:02}", variant(item.kind, source, position, n, BANK))
                for n in range(VARIANTS)
            ]
            yield item, f"{position + 1:02} {KINDS[item.kind].title[:80]}", variants


def _margin(task: Number) -> float:
    """The platforms accept an answer that is off by the whole margin, and KNN Lab does not."""
    return round(0.99 * task.tolerance, 4)


def _escaped(text: str) -> str:
    """Plain text for HTML, Markdown and LaTeX alike."""
    return re.sub(r"[^\w ,.]|_", lambda found: f"&#{ord(found[0])};", text)


def _p(text: str) -> str:
    return f"<p>{_escaped(text)}</p>"


def _asked(question: Question) -> str:
    task = question.task
    sign = ", without the % sign" if isinstance(task, Number) and task.form == "percent" else ""
    wanted = _p(f"{task.wanted}{sign}:") if isinstance(task, Number) else ""
    return _p(question.prompt) + html_table(question.table, _escaped) + wanted


def _images(picture: Picture | None, name: str) -> list[tuple[str, str, str]]:
    """The file name, SVG and description of each."""
    drawn = svgs(picture) if picture else []
    return [(f"knn-{name}-{n}.svg", svg, picture.alt) for n, svg in enumerate(drawn) if picture]


def _field(parent: Element, tag: str, text: str) -> Element:
    field = SubElement(parent, tag)
    SubElement(field, "text").text = text
    return field


def _rich(parent: Element, tag: str, text: str, picture: Picture | None, name: str) -> None:
    images = _images(picture, name)
    tags = (f'<img src="@@PLUGINFILE@@/{file}" alt="{_escaped(alt)}">' for file, _, alt in images)
    field = _field(parent, tag, text + "".join(tags))
    field.set("format", "html")
    for file, svg, _ in images:
        embedded = SubElement(field, "file", name=file, path="/", encoding="base64")
        embedded.text = base64.b64encode(svg.encode()).decode()


def _answer(parent: Element, text: str, mistake: str) -> Element:
    answer = _field(parent, "answer", text)
    answer.set("fraction", "0" if mistake else "100")
    _rich(answer, "feedback", _p(mistake or "Right."), None, "")
    return answer
