"""A deck: a list of stops that fits in a link. docs/links.md gives the format.

A reference only names a stop. `stops.py` turns it into something to show.
"""

import base64
import json
import zlib
from dataclasses import astuple, dataclass
from typing import Any
from urllib.parse import parse_qsl

from datasets.points import MAX_CLASSES
from knn_lab.quiz.questions.pool import KINDS, LATEST
from knn_lab.quiz.questions.question import Question
from knn_lab.scenes.edits import MAX_NAME
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Setting, read_link

VERSION = 1
MAX_STOPS, MAX_QUESTION = 40, 140
MAX_WRITTEN = 5000  # characters, which leaves room in the address for a stop's own settings
_MAX_JSON = 100_000

# How a live class answers a scene. The first two have a right answer.
SCENE_ANSWERS = {
    "class": "Choose the predicted class",
    "pick": "Pick the k nearest neighbors",
    "tap": "Tap a place on the board",
    "k": "Choose a k",
}


def _check_text(text: str, what: str, most: int, least: int = 1) -> None:
    if not (least <= len(text.strip()) and len(text) <= most and text.isprintable()):
        raise ValueError(f"{what} needs {least} to {most} printable characters.")


@dataclass(frozen=True)
class StepRef:
    key: str  # "route/slug"

    def __post_init__(self) -> None:
        _check_text(self.key, "A step's name", 80)


@dataclass(frozen=True)
class SceneRef:
    link: str = ""  # what follows the "?" in the playground's address
    question: str = ""  # without one, the scene is only shown
    answer: str = "class"  # one of SCENE_ANSWERS

    def __post_init__(self) -> None:
        _check_text(self.question, "A question", MAX_QUESTION, least=0)
        if self.answer not in SCENE_ANSWERS:
            raise ValueError("That is no way to answer a scene.")
        self.scene.points  # noqa: B018 (raises if the edits do not fit the data)

    @property
    def scene(self) -> Scene:
        values, notices = read_link(dict(parse_qsl(self.link)), Scene().settings())
        if notices:
            raise ValueError("That scene's link is cut off or changed.")
        return Scene(**values)


@dataclass(frozen=True)
class QuestionRef:
    version: int  # of the pool
    kind: str
    seed: int
    position: int = 0  # in the quiz that dealt it

    def __post_init__(self) -> None:
        whole = all(type(n) is int and 0 <= n < 2**32 for n in (self.seed, self.position))
        if not (whole and self.kind in KINDS and KINDS[self.kind].since <= self.version <= LATEST):
            raise ValueError("There is no such quiz question.")

    @property
    def question(self) -> Question:
        return KINDS[self.kind].question(self.seed, self.position)


@dataclass(frozen=True)
class SurveyRef:
    """The class is the data set: everyone gives two numbers, from 0 up, and picks a group."""

    across: str = "Minutes to campus"
    across_most: int = 120
    up: str = "Hours of sleep"
    up_most: int = 12
    groups: tuple[str, ...] = ("Early bird", "Night owl")

    def __post_init__(self) -> None:
        for name in self.across, self.up, *self.groups:
            _check_text(name, "A survey's question or group", MAX_NAME)
        if not all(type(n) is int and 1 <= n <= 10**6 for n in (self.across_most, self.up_most)):
            raise ValueError("The largest answer must be a whole number from 1 to 1,000,000.")
        if not 2 <= len(set(self.groups)) == len(self.groups) <= MAX_CLASSES:
            raise ValueError(f"A survey needs 2 to {MAX_CLASSES} groups, each with its own name.")


type Ref = StepRef | SceneRef | QuestionRef | SurveyRef

_KINDS: dict[str, type[Ref]] = {
    "step": StepRef,
    "scene": SceneRef,
    "question": QuestionRef,
    "survey": SurveyRef,
}


@dataclass(frozen=True)
class Deck:
    stops: tuple[Ref, ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        _check_text(self.title, "A deck's title", 60, least=0)
        if len(self.stops) > MAX_STOPS:
            raise ValueError(f"A deck holds up to {MAX_STOPS} stops.")


def write_ref(ref: Ref) -> list[Any]:
    """As JSON: its kind, then its fields in order."""
    return [next(name for name, kind in _KINDS.items() if kind is type(ref)), *astuple(ref)]


def write_deck(deck: Deck) -> str:
    """Safe in an address as it is. Raises ValueError if it would not fit in one."""
    parts = {"title": deck.title, "stops": [write_ref(ref) for ref in deck.stops]}
    packed = zlib.compress(json.dumps(parts, separators=(",", ":")).encode(), 9)
    text = f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(text) > MAX_WRITTEN:
        raise ValueError("The deck would not fit in a link. Remove a scene with many points.")
    return text


def read_deck(text: str) -> Deck:
    """The inverse of `write_deck`. zlib's checksum tells a cut-off link from a whole one."""
    version, _, packed = text.partition(".")
    if version != str(VERSION) or len(text) > MAX_WRITTEN:
        raise ValueError("This is not a deck that this release can read.")
    try:
        inflater = zlib.decompressobj()
        unpacked = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_JSON)
        if not inflater.eof:
            raise ValueError("This deck is cut off.")
        parts = json.loads(unpacked)
        return Deck(tuple(read_ref(*each) for each in parts["stops"]), parts["title"])
    except (zlib.error, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("This deck is damaged.") from error


def read_ref(kind: str, *fields: Any) -> Ref:
    frozen: list[Any] = [tuple(each) if isinstance(each, list) else each for each in fields]
    return _KINDS[kind](*frozen)


DECK = Setting("deck", None, "whole, not cut off or changed", read_deck, write_deck)
