"""Every kind of question, by name. Names are in links, so never rename or remove one."""

import tomllib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.random import RandomState

from knn_lab.quiz.questions.kinds import (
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
    # A concept question has one maker per wording, and a practice round moves on to the next.
    makers: tuple[Callable[[RandomState], Question], ...]
    concept: bool = False

    def question(self, seed: int, position: int = 0, round: int = 0) -> Question:
        # RandomState is the one stream that NumPy promises to keep.
        rng = RandomState([seed, position, round, zlib.crc32(self.name.encode())])
        return self.makers[(seed + round) % len(self.makers)](rng)


_GENERATED = (
    Kind("predict", 1, "how_it_works", "vote", (voting.predict,)),
    Kind("neighbors", 1, "how_it_works", "take", (voting.neighbors,)),
    Kind("euclidean", 1, "how_it_works", "measure", (measuring.euclidean,)),
    Kind("probability", 1, "how_it_works", "probability", (voting.probability,)),
    Kind("add_point", 1, "how_it_works", "vote", (voting.add_point,)),
    Kind("tie_spot", 1, "ties", "distance", (ties.tie_spot,)),
    Kind("tie_rule", 1, "ties", "voting", (ties.tie_rule,)),
    Kind("dominant", 1, "scaling", "units", (scaling.dominant,)),
    Kind("rescale", 1, "scaling", "scalers", (scaling.rescale,)),
    Kind("flip_k", 1, "choosing_k", "scrub", (choosing.flip_k,)),
    Kind("regions", 1, "choosing_k", "scrub", (choosing.regions,)),
    Kind("curve", 1, "choosing_k", "curve", (choosing.curve,)),
    Kind("other_metric", 1, "distance", "paths", (measuring.other_metric,)),
    Kind("disagree", 1, "distance", "disagree", (measuring.disagree,)),
    Kind("weighted_vote", 1, "distance", "weights", (measuring.weighted_vote,)),
    Kind("average", 1, "regression", "average", (regression.average,)),
    Kind("weighted_average", 1, "regression", "weighted", (regression.weighted_average,)),
    Kind("beyond", 1, "regression", "beyond", (regression.beyond,)),
    Kind("confusion", 1, "limits", "rare", (limits.confusion,)),
    Kind("outvoted", 1, "limits", "rare", (limits.outvoted,)),
)


def _concept(name: str, entry: dict[str, Any]) -> Kind:
    options = [(entry["right"], ""), *map(tuple, entry["wrong"])]

    def worded(prompt: str) -> Callable[[RandomState], Question]:
        return lambda rng: Question(prompt, Choice.shuffled(rng, options), Working(entry["why"]))

    topic, step = entry["lesson"].split("/")
    return Kind(name, entry["since"], topic, step, tuple(map(worded, entry["ask"])), concept=True)


_CONCEPTS = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text("utf-8"))
KINDS = {kind.name: kind for kind in (*_GENERATED, *(_concept(*c) for c in _CONCEPTS.items()))}
LATEST = max(kind.since for kind in KINDS.values())


@shared_cache(2000)
def question_of(kind: str, seed: int, position: int, round: int) -> Question:
    return KINDS[kind].question(seed, position, round)
