"""One run of a deck before a class. The host's browser keeps it; docs/links.md has the format."""

import csv
import io
import json
import secrets
from dataclasses import dataclass, field
from typing import Any, Self

from knn_lab.classroom.deck import Deck, read_deck, write_deck, write_ref
from knn_lab.classroom.homework.compute.gradebook import as_text
from knn_lab.classroom.live.forms import form_of
from knn_lab.classroom.live.results import Tally
from knn_lab.classroom.live.room import Phase, Screen, code_of
from knn_lab.quiz.questions.tasks import Response

VERSION = 1
LOBBY = "join"  # the `step` before the first stop


@dataclass
class Poll:
    """Where one stop stands."""

    phase: Phase = "open"
    rounds: list[Tally] = field(default_factory=list)  # those that have closed
    asked: str = ""  # the projector's settings when the vote closed
    link: str = ""  # and those that the phones get
    answer: str = ""
    takeaway: str = ""
    removed: list[Response] = field(default_factory=list)  # a survey's silly points

    @property
    def round(self) -> int:
        return len(self.rounds) + (self.phase == "open")

    @classmethod
    def from_json(cls, parts: dict[str, Any]) -> Self:
        if parts["phase"] not in ("open", "revealed", *("closed", "shown") * bool(parts["rounds"])):
            raise ValueError("There is no such phase.")
        return cls(
            parts["phase"],
            [Tally.from_json(**each) for each in parts["rounds"]],
            removed=[tuple(map(float, each)) for each in parts["removed"]],
            **{name: str(parts[name]) for name in ("asked", "link", "answer", "takeaway")},
        )


@dataclass
class Lecture:
    deck: Deck
    secret: str = field(default_factory=secrets.token_urlsafe)
    at: str = LOBBY
    polls: dict[str, Poll] = field(default_factory=dict)  # by `step`
    ended: bool = False

    @property
    def code(self) -> str:
        return code_of(self.secret)

    def poll(self, step: str) -> Poll:
        return self.polls.setdefault(step, Poll())

    def ballot(self, step: str) -> str:
        return f"votes-{step}-{self.poll(step).round}"

    def screen(self) -> Screen:
        if self.ended or self.at == LOBBY:
            return Screen("ended" if self.ended else "open")
        poll, stop = self.poll(self.at), write_ref(self.deck.stops[int(self.at) - 1])
        asked = stop, f"{self.at} of {len(self.deck.stops)}", self.ballot(self.at)
        if poll.phase != "revealed":
            return Screen("open" if poll.phase == "open" else "closed", *asked)
        answers = poll.rounds[-1].answers if poll.rounds else ()
        mistakes = {
            json.dumps(each.response): each.mistake for each in answers if each.mistake is not None
        }
        return Screen("revealed", *asked, poll.link, poll.answer, poll.takeaway, mistakes)

    def write(self) -> str:
        parts = vars(self) | {"version": VERSION, "deck": write_deck(self.deck)}
        return json.dumps(parts, default=vars, separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        try:
            parts = json.loads(text)
            deck, at = read_deck(parts["deck"]), parts["at"]
            steps = [str(number + 1) for number in range(len(deck.stops))]
            if parts["version"] != VERSION or not {at, *parts["polls"]} <= {LOBBY, *steps}:
                raise ValueError("This release cannot read that class.")
            polls = {step: Poll.from_json(each) for step, each in parts["polls"].items()}
            return cls(deck, str(parts["secret"]), at, polls, bool(parts["ended"]))
        except (TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
            raise ValueError("That class is damaged.") from error

    def summary(self) -> list[dict[str, int | str]]:
        """A row for each round of each question."""
        rows: list[dict[str, int | str]] = []
        for step, poll in sorted(self.polls.items(), key=lambda item: int(item[0])):
            for number, tally in enumerate(poll.rounds, start=1):
                wrong = tally.commonest_wrong
                counts = (f"{each.said} ({each.students})" for each in tally.answers)
                rows.append(
                    {
                        "Stop": int(step),
                        "Question": form_of(self.deck.stops[int(step) - 1]).prompt,
                        "Round": number,
                        "Present": tally.present,
                        "Answered": tally.answered,
                        "Right": tally.right if tally.is_graded else "",
                        "Right answer": poll.answer,
                        "Commonest wrong answer": wrong.said if wrong else "",
                        "Students who gave it": wrong.students if wrong else "",
                        "Its mistake": (wrong and wrong.mistake) or "",
                        "All answers": "; ".join(counts),
                    }
                )
        return rows

    def summary_csv(self) -> bytes:
        rows, text = self.summary(), io.StringIO()
        writer = csv.writer(text)
        writer.writerows(
            [*rows[:1], *((as_text(str(cell)) for cell in row.values()) for row in rows)]
        )
        return text.getvalue().encode("utf-8-sig")  # Excel needs the byte-order mark
