"""What a class answered, counted once the vote has closed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from knn_lab.quiz.questions.tasks import Response

MAX_BARS = 8


class Answer(NamedTuple):
    response: Response
    students: int
    said: str
    mistake: str | None  # empty if it is right; None if the question has no right answer


@dataclass(frozen=True)
class Tally:
    """One round of one question."""

    present: int
    answers: tuple[Answer, ...]  # the commonest first

    @classmethod
    def of(
        cls,
        responses: Iterable[Response],
        present: int,
        say: Callable[[Response], str],
        mistake: Callable[[Response], str | None],
    ) -> Self:
        counts = Counter(sorted(responses)).most_common()
        return cls(present, tuple(Answer(each, n, say(each), mistake(each)) for each, n in counts))

    @classmethod
    def from_json(cls, present: Any, answers: Any) -> Self:
        read = (
            Answer(tuple(map(float, response)), int(n), str(said), mistake and str(mistake))
            for response, n, said, mistake in answers
        )
        return cls(int(present), tuple(read))

    @property
    def answered(self) -> int:
        return sum(answer.students for answer in self.answers)

    @property
    def is_graded(self) -> bool:
        return any(answer.mistake is not None for answer in self.answers)

    @property
    def right(self) -> int:
        return sum(answer.students for answer in self.answers if answer.mistake == "")

    @property
    def responses(self) -> list[Response]:
        return [answer.response for answer in self.answers for _ in range(answer.students)]

    @property
    def commonest_wrong(self) -> Answer | None:
        """Among equally common answers, such as single taps, the commonest mistake decides."""
        wrong, made = [answer for answer in self.answers if answer.mistake], Counter[str | None]()
        for answer in wrong:
            made[answer.mistake] += answer.students
        return max(wrong, key=lambda each: (each.students, made[each.mistake]), default=None)


class Bar(NamedTuple):
    label: str
    counts: list[int]  # per round
    right: bool


def histogram(
    rounds: Sequence[Tally], choices: Sequence[tuple[float, str]], right: str
) -> list[Bar]:
    """A bar per choice. Where there are none or too many, the commonest answers in order of size.

    right: the right answer's words. They mark its bar, even if nobody chose it.
    """
    labels: dict[Response, str] = {(value,): words for value, words in choices}
    answers = [answer for tally in rounds for answer in tally.answers]
    if not 0 < len(labels) <= MAX_BARS:
        totals = Counter(response for tally in rounds for response in tally.responses)
        commonest = dict(totals.most_common(MAX_BARS - (len(totals) > MAX_BARS)))
        labels = {
            each.response: each.said for each in sorted(answers, key=lambda each: each.response)
        }
        labels = {response: said for response, said in labels.items() if response in commonest}
    rights = {answer.response for answer in answers if answer.mistake == ""}
    counts = [Counter(tally.responses) for tally in rounds]
    bars = [
        Bar(words, [each.pop(response, 0) for each in counts], response in rights or words == right)
        for response, words in labels.items()
    ]
    others = [each.total() for each in counts]
    return [*bars, Bar("Other", others, False)] if any(others) else bars
