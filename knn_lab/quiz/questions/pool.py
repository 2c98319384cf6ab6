"""Every kind of question, by name. Names are in links, so never rename or remove one."""

import tomllib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.random import RandomState

from knn_lab.quiz.questions.kinds import (
    by_hand,
    choosing,
    limits,
    measuring,
    regression,
    scaling,
    ties,
    voting,
)
from knn_lab.quiz.questions.question import Question, Working
from knn_lab.quiz.questions.tasks import Choice
from knn_lab.scenes.caching import shared_cache

# A topic is a lesson's route.
TOPICS = ("how_it_works", "ties", "scaling", "choosing_k", "distance", "regression", "limits")


@dataclass(frozen=True)
class Kind:
    name: str
    since: int  # the first version of the pool that deals it
    topic: str
    step: str  # of the topic's lesson
    title: str
    # A concept question has one maker per wording, and a practice round moves on to the next.
    makers: tuple[Callable[[RandomState], Question], ...]
    concept: bool = False

    def question(self, seed: int, position: int = 0, round: int = 0) -> Question:
        # RandomState is the one stream that NumPy promises to keep.
        rng = RandomState([seed, position, round, zlib.crc32(self.name.encode())])
        return self.makers[(seed + round) % len(self.makers)](rng)


def _made(make: Callable[[RandomState], Question], since: int, lesson: str, title: str) -> Kind:
    """The kind has its function's name."""
    topic, step = lesson.split("/")
    return Kind(make.__name__, since, topic, step, title, (make,))


_GENERATED = (
    _made(voting.predict, 1, "how_it_works/vote", "Predict a class"),
    _made(voting.neighbors, 1, "how_it_works/take", "Pick the k nearest points"),
    _made(measuring.euclidean, 1, "how_it_works/measure", "Work out a Euclidean distance"),
    _made(voting.probability, 1, "how_it_works/probability", "Estimate a probability"),
    _made(voting.add_point, 1, "how_it_works/vote", "Add a point that flips the verdict"),
    _made(ties.tie_spot, 1, "ties/distance", "Find a spot that ties"),
    _made(ties.tie_rule, 1, "ties/voting", "Name a tie and apply its rule"),
    _made(scaling.dominant, 1, "scaling/units", "Find the feature that decides"),
    _made(scaling.rescale, 1, "scaling/scalers", "Find the nearest row after min-max scaling"),
    _made(choosing.flip_k, 1, "choosing_k/scrub", "Find the k that flips the verdict"),
    _made(choosing.regions, 1, "choosing_k/scrub", "Match a map to its k"),
    _made(choosing.curve, 1, "choosing_k/curve", "Read a validation curve"),
    _made(
        measuring.other_metric, 1, "distance/paths", "Work out a Manhattan or Chebyshev distance"
    ),
    _made(measuring.disagree, 1, "distance/disagree", "Find where two metrics disagree"),
    _made(measuring.weighted_vote, 1, "distance/weights", "Count a weighted vote"),
    _made(regression.average, 1, "regression/average", "Predict a number"),
    _made(
        regression.weighted_average, 1, "regression/weighted", "Predict a number with 1/d weights"
    ),
    _made(regression.beyond, 1, "regression/beyond", "Predict beyond the data"),
    _made(limits.confusion, 1, "limits/rare", "Read a confusion matrix"),
    _made(limits.outvoted, 1, "limits/rare", "Find the k that outvotes a rare class"),
    _made(by_hand.leave_one_out, 2, "choosing_k/folds", "Work out a leave-one-out error"),
    _made(by_hand.shade_region, 2, "how_it_works/paint", "Shade a decision region"),
)


def _concept(name: str, entry: dict[str, Any]) -> Kind:
    options = [(entry["right"], ""), *map(tuple, entry["wrong"])]

    def worded(prompt: str) -> Callable[[RandomState], Question]:
        return lambda rng: Question(prompt, Choice.shuffled(rng, options), Working(entry["why"]))

    topic, step = entry["lesson"].split("/")
    makers = tuple(map(worded, entry["ask"]))
    return Kind(name, entry["since"], topic, step, entry["ask"][0], makers, concept=True)


_CONCEPTS = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text("utf-8"))
KINDS = {kind.name: kind for kind in (*_GENERATED, *(_concept(*c) for c in _CONCEPTS.items()))}
LATEST = max(kind.since for kind in KINDS.values())


@shared_cache(2000)
def question_of(kind: str, seed: int, position: int, round: int) -> Question:
    return KINDS[kind].question(seed, position, round)
