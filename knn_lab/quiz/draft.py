"""What has been entered for a question so far. The record keeps it, and the address never does."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from knn_lab.quiz.questions.question import Question
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number, OnBoard, Response
from knn_lab.scenes.settings import Setting, Values, whole, words
from knn_lab.shell import address, record
from knn_lab.shell.state import PageState

MAX_TYPED = 40
_SETTINGS = (
    whole("chosen", None, 0, 9),
    Setting("typed", "", "a short text", lambda text: text[:MAX_TYPED]),
    words("picked"),
)


class Draft(PageState):
    """It is also the state of the board that takes the answer, if there is one."""

    def __init__(self, key: str, question: Question) -> None:
        super().__init__(key)
        self.question, self.linked = question, True
        by_hand = question.picture if isinstance(question.task, OnBoard) else None
        self.declare(by_hand.scene if by_hand else None, _SETTINGS)
        self.on_press: Callable[[Draft], object] = lambda _: None
        self._refused: tuple[str, Values] = "", {}

    @property
    def entries(self) -> address.Params:
        return self.link(present=False, reveal=False)

    @property
    def complaint(self) -> str:
        """Why the last press was refused, until the entry changes."""
        why, values = self._refused
        return why if values == self.values else ""

    def response(self) -> Response:
        """Raises `NoAttempt` if it cannot be read. It may still be one that cannot be graded."""
        task = self.question.task
        if isinstance(task, Choice):
            return () if self["chosen"] is None else (self["chosen"],)
        if isinstance(task, Number):
            return task.read(self["typed"])
        picked = tuple(sorted(int(each) for each in self["picked"] if each.isdecimal()))
        match task.gesture:
            case "pick" | "shade":
                return picked
            case "add":
                return tuple(number for point in self.scene.edits.added for number in point)
            case "k":
                return (self.scene.k,)
        if self.start and self.scene.query == self.start.query:
            raise NoAttempt("Move the test point first.")
        return self.scene.query

    def press(self) -> None:
        try:
            self.on_press(self)
        except NoAttempt as problem:
            self._refused = str(problem), self.values

    def write_address(self) -> None:
        """An entry is no part of the quiz's link."""

    def store(self) -> None:
        """The board calls this at rest. Its button arrives as a reveal, after the last gesture."""
        if self.touched:
            record.put(self.key, urlencode(self.entries) or None)
        if self["reveal"]:
            self.set(reveal=False)
            self.press()

    def discard(self) -> None:
        self.adopt({})
        self.history.clear()
        record.put(self.key, None)


def draft_of(key: str, question: Question) -> Draft:
    drafts: dict[str, Draft] = address.kept("drafts", {})
    if key not in drafts:
        drafts[key] = Draft(f"draft:{key}", question)
    draft = drafts[key]
    if not draft.touched:  # after a restart of the server, the record arrives a run late
        present = {"present": "1"} if address.presenting() else {}
        draft.adopt(dict(parse_qsl(record.get(draft.key, ""))) | present)
    return draft
