"""An assignment, its link, and the variant of each question that a student gets.

Links and codes that people hold depend on all that is worked out here, so none of it may change.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from knn_lab.quiz.questions.pool import KINDS, question_of
from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.quiz import MAX_LENGTH
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import Setting, read_link, whole, write_link

VERSION = 1
VARIANTS = 20  # of each question. Making one takes milliseconds, and grading needs them all.
MAX_POINTS, MAX_TITLE = 100, 60
# No quiz or deck link can name these rounds, so none opens their variants as practice.
HOMEWORK, EXAM, BANK = 10_000, 10_001, 10_002


class Item(NamedTuple):
    kind: str
    points: int = 1

    def heading(self, position: int, question: Question) -> str:
        return f"{position + 1}. {question.prompt} ({self.points} point{'s' * (self.points > 1)})"


def digest(*parts: object) -> str:
    return hashlib.sha256("/".join(map(str, parts)).encode()).hexdigest()


def variant(kind: str, source: str, position: int, number: int, round: int) -> Question:
    """`source` is a digest. Neighboring numbers get different wordings of a concept question."""
    return question_of(kind, int(source[:7], 16) + number, position, round)


def student_id(typed: str) -> str:
    """As it was typed, less spaces and invisible characters. Raises ValueError if it is no ID."""
    text = tidied(typed)
    if not re.fullmatch(r"[^\W_][\w.@+/'-]{0,63}", text):
        raise ValueError(
            "A student ID starts with a letter or a digit, and has up to 64 letters, digits and "
            "the signs . - _ @ + / '"
        )
    return text


def tidied(text: str) -> str:
    kept = unicodedata.normalize("NFKC", text)
    return "".join(c for c in kept if not c.isspace() and unicodedata.category(c) != "Cf")


def _read_items(text: str) -> tuple[Item, ...]:
    parts = [each.partition("-") for each in text.split(".")] if text != "none" else []
    items = tuple(Item(kind, int(points or 1)) for kind, _, points in parts)
    known = all(kind in KINDS and 1 <= points <= MAX_POINTS for kind, points in items)
    if len(items) > MAX_LENGTH or not known:
        raise ValueError(text)
    return items


def _write_items(items: tuple[Item, ...]) -> str:
    return ".".join(f"{kind}-{points}".removesuffix("-1") for kind, points in items) or "none"


def _matching(name: str, pattern: str, wanted: str) -> Setting:
    def read(text: str) -> str:
        if not (re.fullmatch(pattern, text) and text.isprintable()):
            raise ValueError(text)
        return text

    return Setting(name, "", wanted, read)


QUESTIONS = Setting("questions", None, "a list of kinds of question", _read_items, _write_items)
TITLE = _matching("title", f".{{0,{MAX_TITLE}}}", f"up to {MAX_TITLE} printable characters")
# `set` comes last and has one length, so a link that is cut off anywhere is refused.
LINK = (
    whole("v", None, 1, VERSION),
    TITLE,
    QUESTIONS,
    whole("seed", None, 0, MAX_SEED),
    _matching("key", "[0-9a-f]{20}", "whole"),
    _matching("set", "[0-9a-f]{12}", "whole"),
)


@dataclass(frozen=True)
class Assignment:
    items: tuple[Item, ...]
    title: str
    seed: int
    set: str  # public: it decides the variants
    key: str = ""  # the instructor's, until the review: it opens the answers

    @classmethod
    def made(cls, items: tuple[Item, ...], title: str, seed: int, secret: str) -> Self:
        """`secret` is the instructor's own. One assignment's key tells nothing of another's."""
        key = digest(secret, seed, *(item.kind for item in items))[:20]
        return cls(items, title, seed, digest(key)[:12], key)

    @classmethod
    def read(cls, params: Mapping[str, str]) -> Self:
        values, notices = read_link(params, LINK)
        key, named = values["key"], values["set"]
        complete = values["v"] and values["questions"] and named and values["seed"] is not None
        if notices or not complete or (key and digest(key)[:12] != named):
            raise ValueError("This link is cut off or changed. Copy the whole of it again.")
        return cls(values["questions"], values["title"], values["seed"], named, key)

    @property
    def link(self) -> dict[str, str]:
        return write_link(vars(self) | {"v": VERSION, "questions": self.items}, LINK)

    @property
    def for_students(self) -> Self:
        return replace(self, key="")

    @property
    def name(self) -> str:
        return self.title.strip() or "KNN homework"

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items)

    @property
    def fingerprint(self) -> bytes:
        """Of all that answers depend on, so the title and the points can still be changed."""
        return bytes.fromhex(digest(self.set, *(item.kind for item in self.items))[:8])

    def question(self, student: str, position: int) -> Question:
        number = int(digest(self.set, student.casefold(), position), 16) % VARIANTS
        return variant(self.items[position].kind, self.set, position, number, HOMEWORK)
