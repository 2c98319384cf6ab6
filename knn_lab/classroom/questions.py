"""Any stop as a question, so that a class's answers and the notes are graded in one way."""

import html
import re
from collections import Counter

from knn_core import Explanation
from knn_lab.classroom.deck import QuestionRef, SceneRef, StepRef
from knn_lab.lessons.step import Guess, Step, Words, worded
from knn_lab.lessons.stop import StepStop
from knn_lab.quiz.questions.question import Picture, Question, Working
from knn_lab.quiz.questions.tasks import Choice, OnBoard, Response, Task
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.wording import tie_notice
from knn_lab.shell.prose import marked_up
from knn_lab.shell.state import PageState

_NO_WINNER = "No class: it is a tie"
_KS = (1, 3, 5, 9, 15, 25, 51, 101)


def step_of(ref: StepRef) -> Step:
    return StepStop.named(ref.key).step


def step_page[Page: PageState](step: Step, page: Page | None = None) -> Page | PageState:
    """The step's state at its defaults, outside any visit."""
    found = page or PageState("unseen")
    found.declare(step.scene, step.settings)
    found.asks = step.guess is not None
    return found


def bare(words: Words, page: PageState) -> str:
    """A step's words as plain text."""
    return html.unescape(re.sub("<[^>]*>", "", marked_up(worded(words, page))))


def guess_task(guess: Guess, page: PageState) -> Choice:
    """A step's options as its picture now stands. A wrong one's reply names its mistake."""
    answer = guess.answer(page)
    mistakes = (
        ""
        if text == answer
        else bare(option.reply, page.previewing(reveal=True, **option.shows))
        or "The picture shows otherwise."
        for text, option in guess.options.items()
    )
    return Choice(tuple(guess.options), tuple(mistakes))


@shared_cache(256)
def question_of(ref: SceneRef | QuestionRef) -> Question | None:
    """None for a scene that asks nothing. A task without a key has no right answer."""
    if isinstance(ref, QuestionRef):
        return ref.question
    scene = ref.scene
    if not (ref.question and len(scene.points)):
        return None
    found = scene.model.explain(scene.query)
    working = f"{_vote(scene, found)} {tie_notice(found, scene.model.rules)}".strip()
    task = _scene_task(ref.answer, scene, found)
    return Question(ref.question, task, Working(working), Picture(scene, grid=None))


def is_graded(task: Task) -> bool:
    return bool(task.key)


def _vote(scene: Scene, found: Explanation) -> str:
    shares = Counter({label: round(100 * share) for label, share in found.shares.items()})
    tally = Counter({label: round(votes) for label, votes in found.tally.items()})
    counts, unit = (shares, "%") if scene.w else (tally, "")
    votes = ", ".join(f"{label} {count}{unit}" for label, count in counts.most_common())
    return f"With k = {scene.model.rules.k}, the vote at the test point is {votes}."


def _scene_task(answer: str, scene: Scene, found: Explanation) -> Task:
    if answer == "class":
        return _class_task(scene, found)
    if answer == "pick":
        return _pick_task(scene, found)
    if answer == "k":
        ks = tuple(k for k in _KS if k <= len(scene.points))
        return OnBoard("k", (), lambda _: "", lambda response: f"k = {response[0]:g}", ks)
    return OnBoard("move", (), lambda _: "", lambda response: "({:g}, {:g})".format(*response))


def _class_task(scene: Scene, found: Explanation) -> Choice:
    points = scene.points
    present = [name for name in points.classes if name in points.labels]
    options = (*present, *[_NO_WINNER] * (scene.vties == "abstain"))
    winner = _NO_WINNER if found.prediction is None else found.prediction

    def mistake(label: str) -> str:
        if label == _NO_WINNER:
            return "The vote is not tied."
        if label in found.vote_tie:
            return f"{label} only ties the vote, and the tie rule does not choose it."
        if label == points.labels[found.neighbors[0]]:
            return f"The nearest point is {label}, but all {len(found.neighbors)} neighbors vote."
        if label in found.tally:
            return f"{label} is among the neighbors, but it is outvoted."
        return f"No {label} point is near enough to vote."

    return Choice(options, tuple("" if each == winner else mistake(each) for each in options))


def _pick_task(scene: Scene, found: Explanation) -> OnBoard:
    """Any of the points that tie for last place will do."""
    points, tied = scene.points, set(found.distance_tie)
    sure = set(found.neighbors.tolist()) - tied

    def mistake(response: Response) -> str:
        picked = set(map(int, response))
        if sure <= picked <= sure | tied:
            return ""
        if len(picked) > 1 and len(set(points.y[list(picked)])) == 1:
            return "Those are all of one class, but class plays no part in who is near."
        return "That passes over a nearer point."

    def say(response: Response) -> str:
        labels = Counter(points.labels[list(map(int, response))].tolist())
        return ", ".join(f"{count} {label}" for label, count in labels.most_common())

    return OnBoard("pick", tuple(found.neighbors[: scene.model.rules.k].tolist()), mistake, say)
