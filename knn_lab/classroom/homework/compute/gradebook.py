"""Scores as CSV for Canvas or Moodle: a new file, or their own with a column filled in."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from knn_lab.classroom.homework.compute.assignment import tidied
from knn_lab.classroom.homework.compute.grading import Grades, Marked, Problem
lazy from datasets.reading import delimited

# Canvas refuses a file that does not begin with these. It finds a student by either SIS column.
_CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_POINTS_ROW = "Points Possible"


def as_text(cell: str) -> str:
    """So that no spreadsheet runs it. A plain number stays, and so does Moodle's "-" for none."""
    if re.fullmatch(r"[-+]?[\d.,]*", cell):
        return cell
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)


def new_gradebook(grades: Grades) -> bytes:
    rows = (
        (each.student, "", each.student, each.student, "", each.score) for each in grades.students
    )
    text = io.StringIO()
    heads = (*_CANVAS, as_text(grades.assignment.name))
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows((heads, *rows))
    return text.getvalue().encode()  # Canvas cannot read a byte-order mark before a quote


@dataclass(frozen=True)
class Roster:
    """A gradebook that the platform exported."""

    heads: list[str]
    rows: list[list[str]]
    separator: str
    encoding: str

    @classmethod
    def read(cls, data: bytes) -> Self:
        if data.startswith(b"PK"):
            raise ValueError("This is a workbook. Export the gradebook as CSV (plain text).")
        separator, numbered = delimited.split(delimited.decoded(data))
        filled = [row for _, row in numbered if any(row)]
        width = max(map(len, filled), default=0)
        rows = [row + [""] * (width - len(row)) for row in filled]
        # A title may stand above the names of the columns.
        top = next((n for n, row in enumerate(rows) if sum(map(bool, row)) > (width > 1)), 0)
        if len(rows) < top + 2:
            raise ValueError("This file has no rows of students below the names of its columns.")
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
        return cls(rows[top], rows[top + 1 :], separator.strip(" ") or ",", encoding)

    def likeliest_ids(self, students: Sequence[Marked]) -> int:
        """The column that holds most of these students' IDs. Canvas's own numbers come last."""
        wanted = {_loosely(each.student) for each in students}

        def merit(column: int) -> tuple[int, bool]:
            found = wanted & {_loosely(row[column]) for row in self.rows}
            return len(found), self.heads[column] != "ID"

        return max(range(len(self.heads)), key=merit)

    def filled(self, grades: Grades, ids: int, column: int | None) -> tuple[bytes, list[Problem]]:
        """The file with scores in `column`, or in a new one, and the hand-ins that found no row."""
        heads, rows = list(self.heads), [list(row) for row in self.rows]
        if column is None:
            column, total = len(heads), str(grades.assignment.points)
            heads.append(grades.assignment.name)
            rows = [[*row, total if row[0].strip() == _POINTS_ROW else ""] for row in rows]
        places, claims = defaultdict(list), defaultdict(list)
        for row in rows:
            places[_loosely(row[ids])].append(row)
        for each in grades.students:
            claims[_loosely(each.student)].append(each)
        problems = []
        for each in grades.students:
            found = places[_loosely(each.student)]
            if len(found) > 1 or len(claims[_loosely(each.student)]) > 1:
                found = [row for row in found if _exactly(row[ids]) == _exactly(each.student)]
            if len(found) == 1:
                found[0][column] = str(each.score)
            else:
                where = f"in {len(found)} rows of" if found else "not on"
                why = f"The ID is {where} the roster. Its score, {each.score}, is not filled in."
                problems.append(Problem(each.source, each.student, why))
        return self._written((heads, *rows)), problems

    def _written(self, rows: Iterable[list[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(map(as_text, row) for row in rows)
        return text.getvalue().encode(self.encoding)


def _exactly(name: str) -> str:
    return tidied(name).casefold()


def _loosely(name: str) -> str:
    """A spreadsheet drops the zeros at the start of an ID, and so do students."""
    return re.sub(r"^0+(?=\d)", "", _exactly(name))
