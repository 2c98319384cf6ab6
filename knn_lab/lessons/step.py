"""What a lesson step is made of.

Its words are plain text with **bold** and [[terms]] from the glossary (see shell/prose.py).
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Setting, Values
from knn_lab.shell.state import PageState

# A function is called again whenever the hand comes to rest, so it can follow the controls.
type Words = str | Callable[[PageState], str]


def worded(words: Words, page: PageState) -> str:
    return words if isinstance(words, str) else words(page)


@dataclass(frozen=True)
class Option:
    text: str
    reply: Words = ""  # answers this guess on its own terms; shown until a control is moved
    shows: Values = field(default_factory=dict)  # settings that try this guess out on the screen


@dataclass(frozen=True)
class Guess:
    """A multiple choice. The board holds its answers back until the first guess."""

    choices: tuple[Option | str, ...]
    answer: Callable[[PageState], str]  # worked out from the scene as it stands at the guess
    proof: Callable[[PageState], Values] | None = None  # settings that put the answer on the screen

    @property
    def options(self) -> dict[str, Option]:
        listed = (Option(each) if isinstance(each, str) else each for each in self.choices)
        return {option.text: option for option in listed}


@dataclass(frozen=True)
class Goal:
    """Something to bring about on a board that is live from the start."""

    met: Callable[[PageState], bool]
    solution: Callable[[PageState], Values]  # settings that meet it, for "Show me"
    hint: Words = ""  # how it is going, until it is met


@dataclass(frozen=True)
class Step:
    slug: str  # in links, so never rename one
    title: str  # says its topic in a few words
    question: str  # or the goal; no terms or bold
    body: Callable[[PageState], None]  # hides what gives the answer away until `page.revealed`
    takeaway: Words  # a sentence, true at every setting of the controls
    guess: Guess | None = None
    scene: Scene | None = None
    settings: tuple[Setting, ...] = ()
    keeps: tuple[str, ...] = ()  # settings taken over from the step just left, if it keeps them too
    intro: Words = ""  # sets the scene before the question
    explanation: Words = ""  # follows the takeaway, and names the idea
    goal: Goal | None = None  # in place of a guess

    def proof(self, page: PageState) -> Values:
        if self.goal:
            return {} if self.goal.met(page) else self.goal.solution(page)
        return self.guess.proof(page) if self.guess and self.guess.proof else {}
