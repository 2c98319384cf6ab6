"""From a deck's references to the stops that `play` takes."""

import hashlib
from dataclasses import astuple
from urllib.parse import parse_qsl

from knn_lab.classroom.deck import Deck, QuestionRef, Ref, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.survey import SurveyStop
from knn_lab.lessons.stop import StepStop
from knn_lab.playground.stop import SceneStop
from knn_lab.quiz.stop import QuestionStop
from knn_lab.shell.stepping import Stop


def stop_of(ref: Ref) -> Stop:
    """Raises KeyError for a step that this release does not have."""
    key = f"deck/{hashlib.sha256(repr(astuple(ref)).encode()).hexdigest()[:12]}"
    match ref:
        case StepRef():
            return StepStop.named(ref.key)
        case SceneRef():
            return SceneStop.linked(key, dict(parse_qsl(ref.link)), ref.question)
        case QuestionRef():
            return QuestionStop(*astuple(ref))
        case SurveyRef():
            return SurveyStop(key, ref)


def stops_of(deck: Deck) -> dict[str, Stop]:
    """By their `step` in the address, which counts from 1."""
    return {str(number): stop_of(ref) for number, ref in enumerate(deck.stops, start=1)}
