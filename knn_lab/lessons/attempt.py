"""A visitor's guesses at one step, and what they lead to."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from knn_lab.lessons.step import Step, worded
from knn_lab.scenes.settings import Values
from knn_lab.shell import record
from knn_lab.shell.state import PageState


@dataclass(frozen=True)
class Attempt:
    """The guesses live in the record, under the page's key."""

    step: Step
    page: PageState

    @property
    def guesses(self) -> list[str]:
        """In the order tried."""
        options, tried = (
            self.step.guess.options if self.step.guess else {},
            self._entry("tried", []),
        )
        return [text for text in tried if isinstance(text, str) and text in options]

    @property
    def answer(self) -> str:
        """As it was when the visitor found it or asked for it. Empty until then."""
        return str(self._entry("answer", ""))

    @property
    def solved(self) -> bool:
        """Whether the takeaway is due. After a wrong guess the picture shows, but not yet that."""
        if self.step.goal:
            return bool(self.page["reveal"])
        return self.page.revealed and bool(self.answer or not self.guesses)

    @property
    def in_view(self) -> str | None:
        """The option whose picture is on the screen, until a control is moved."""
        chosen = self._entry("chosen", "")
        unmoved = self._entry("link", "") == self._link()
        return chosen if unmoved and self.step.guess and chosen in self.step.guess.options else None

    def reply(self) -> str:
        chosen, guess = self.in_view, self.step.guess
        return worded(guess.options[chosen].reply, self.page) if chosen and guess else ""

    def choose(self, text: str) -> None:
        """Try an option. Once the answer is known, that only shows what the option does."""
        guess = self.step.guess
        assert guess
        tried, answer = self.guesses, self.answer
        if self.in_view:  # the last option's picture is not the visitor's own setting
            self.page.set(**self.page.before_proof)
        right = guess.answer(self.page)
        if not answer:
            tried = list(dict.fromkeys([*tried, text]))
            if text == right or len(guess.options.keys() - tried) <= 1:
                answer = right
        shows = guess.options[text].shows
        self._show(shows | self.step.proof(self.page) if text == right or not shows else shows)
        self._keep(tried=tried, answer=answer, chosen=text)

    def reveal(self) -> None:
        """Skip to the answer, or have the goal met."""
        if self.in_view:
            self.page.set(**self.page.before_proof)
        answer = self.step.guess.answer(self.page) if self.step.guess else ""
        self._show(self.step.proof(self.page))
        self._keep(tried=self.guesses, answer=answer)

    def hide(self) -> None:
        """Ask again, with the settings as they were before the reveal."""
        defaults = {name: self.page.table[name].default for name in self.step.proof(self.page)}
        self.page.set(reveal=False, **(self.page.before_proof or defaults))
        record.put(f"guess:{self.page.key}", None)

    def _show(self, settings: Values) -> None:
        self.page.before_proof = {name: self.page[name] for name in settings}
        self.page.set(reveal=True, **settings)

    def _link(self) -> str:
        return urlencode({k: v for k, v in self.page.link().items() if k not in self.page.fixed})

    def _keep(self, **entry: Any) -> None:
        record.put(f"guess:{self.page.key}", entry | {"link": self._link()})

    def _entry(self, name: str, default: Any) -> Any:
        """A link that holds the answer back asks afresh, whatever was guessed before."""
        entry = record.get(f"guess:{self.page.key}", {}) if self.page["reveal"] else {}
        return entry[name] if type(entry.get(name)) is type(default) else default
