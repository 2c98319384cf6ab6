"""A quiz: a few numbers that stand for the same questions, for everyone and for good."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Self

from numpy.random import RandomState

from knn_lab.quiz.questions.pool import KINDS, TOPICS, Kind, question_of
from knn_lab.quiz.questions.question import Question

MAX_LENGTH, MAX_ROUND = 40, 9999


@dataclass(frozen=True)
class Quiz:
    seed: int
    topics: tuple[str, ...] = ()  # none: all of the version's
    length: int = 10
    version: int = 1
    redo: tuple[str, ...] = ()  # these kinds, in place of dealt ones
    round: int = 0  # of practice

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        if self.redo:
            return tuple(KINDS[name] for name in self.redo)
        return tuple(islice(self._deal(), self.length))

    def __len__(self) -> int:
        return len(self.redo) or self.length

    def question(self, position: int) -> Question:
        return question_of(self.kinds[position].name, self.seed, position, self.round)

    def practice(self, positions: list[int]) -> Self:
        """Fresh variants of some of the questions."""
        redo = tuple(self.kinds[position].name for position in positions)
        return replace(self, redo=redo, round=(self.round + 1) % (MAX_ROUND + 1))

    def _deal(self) -> Iterator[Kind]:
        """Topics take turns. Two turns in five go to a concept question, while those last."""
        rng = RandomState(self.seed)
        pool = [kind for _, kind in sorted(KINDS.items()) if kind.since <= self.version]
        known = [topic for topic in TOPICS if any(kind.topic == topic for kind in pool)]
        topics = [topic for topic in known if topic in self.topics] or known
        decks = []
        for t in rng.permutation(len(topics)):
            own = [kind for kind in pool if kind.topic == topics[t]]
            deck = [own[i] for i in rng.permutation(len(own))]
            decks.append(([k for k in deck if not k.concept], [k for k in deck if k.concept]))
        for turn in count():
            for seat, (generated, concepts) in enumerate(decks):
                if concepts and (turn + seat) % 5 in (1, 3):
                    yield concepts.pop()
                else:
                    generated.append(generated.pop(0))
                    yield generated[-1]
