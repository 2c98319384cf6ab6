"""What the clicker does to one stop of a live class: close, show, reveal, and each of them back."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from knn_lab.classroom.deck import QuestionRef, Ref, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.live.forms import Form, form_of
from knn_lab.classroom.live.lecture import Lecture, Poll
from knn_lab.classroom.live.results import Tally
from knn_lab.classroom.live.room import Phase, Room
from knn_lab.classroom.questions import bare, guess_task, is_graded, question_of, step_of, step_page
from knn_lab.classroom.survey import finding, survey_scene
from knn_lab.lessons.attempt import Attempt
from knn_lab.quiz.questions.tasks import Response, Task
from knn_lab.scenes.edits import rows_of
from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import write_link
from knn_lab.shell.state import PageState


def playground_link(scene: Scene) -> str:
    return urlencode(write_link(vars(scene), SETTINGS))


@dataclass(frozen=True)
class Conductor:
    lecture: Lecture
    room: Room
    step: str  # in the address

    @property
    def ref(self) -> Ref:
        return self.lecture.deck.stops[int(self.step) - 1]

    @property
    def form(self) -> Form:
        return form_of(self.ref)

    @property
    def poll(self) -> Poll:
        return self.lecture.poll(self.step)

    @property
    def phases(self) -> tuple[Phase, ...]:
        if self.form.kind == "survey":
            return "open", "closed", "revealed"
        if self.form.kind == "watch":
            return ("open", "revealed") if self.form.picture else ("open",)
        return "open", "closed", "shown", "revealed"

    def advance(self, page: PageState) -> None:
        """Raises `StoreDown`, with nothing changed, if the votes cannot be read."""
        coming = self.phases[self.phases.index(self.poll.phase) + 1]
        if coming == "closed":
            self._close(page)
        elif coming == "revealed":
            self._reveal(page)
        self.poll.phase = coming

    def retreat(self, page: PageState) -> None:
        poll, ref = self.poll, self.ref
        if poll.phase == "open":  # "vote again" is taken back
            poll.phase = "shown"
            return
        if poll.phase == "closed":
            counted = poll.rounds.pop().responses
            if isinstance(ref, SurveyRef):  # they stay removed when the survey closes again
                before = Counter(rows_of(survey_scene(ref, counted).points))
                poll.removed = [*(before - Counter(rows_of(SceneRef(poll.asked).scene.points)))]
        if poll.phase == "revealed" and isinstance(ref, StepRef):
            Attempt(step_of(ref), page).hide()
        poll.phase = self.phases[self.phases.index(poll.phase) - 1]

    def vote_again(self) -> None:
        if self.poll.phase == "shown":
            self.poll.phase = "open"

    def kept(self, votes: dict[str, str]) -> list[Response]:
        """The responses, without a survey's points that the instructor has removed."""
        responses = (tuple(json.loads(vote)[1]) for vote in votes.values())
        return [each for each in responses if each not in self.poll.removed]

    def _close(self, page: PageState) -> None:
        poll, ref, task = self.poll, self.ref, self._task(page)
        present = self.room.members()
        votes = self.room.close(self.lecture.ballot(self.step))
        responses = [tuple(json.loads(vote)[1]) for vote in votes.values()]

        def mistake(response: Response) -> str | None:
            if task:
                return task.mistake(response) if is_graded(task) else None
            if isinstance(ref, StepRef):
                return "" if response[-1] else self._miss(ref, response)
            return None

        say = task.say if task else self._say
        poll.rounds.append(Tally.of(responses, len(present | votes.keys()), say, mistake))
        poll.answer = task.say(task.key) if task and is_graded(task) else ""
        if isinstance(ref, QuestionRef) and ref.question.has_many_answers:
            poll.answer += ", for example"
        poll.asked = _settings(page)
        if isinstance(ref, SurveyRef):
            poll.asked = playground_link(survey_scene(ref, self.kept(votes)))

    def _reveal(self, page: PageState) -> None:
        poll, ref = self.poll, self.ref
        if isinstance(ref, StepRef):
            step = step_of(ref)
            if step.guess:  # the class was graded on the picture as it stood at the close
                page.adopt(dict(parse_qsl(poll.asked)) | {"present": "1"})
            Attempt(step, page).reveal()
            poll.link, poll.takeaway = _settings(page), bare(step.takeaway, page)
        elif isinstance(ref, SurveyRef):
            poll.link, poll.takeaway = poll.asked, finding(SceneRef(poll.asked).scene)
        elif question := question_of(ref):
            poll.takeaway = question.grade(()).working.text

    def _task(self, page: PageState) -> Task | None:
        ref = self.ref
        if isinstance(ref, StepRef):
            guess = step_of(ref).guess
            return guess_task(guess, page) if guess else None
        question = None if isinstance(ref, SurveyRef) else question_of(ref)
        return question.task if question else None

    def _say(self, response: Response) -> str:
        """For a goal, or a survey."""
        if self.form.kind == "survey":
            x, y, group = response
            return f"{x:g}, {y:g}, {self.form.choices[int(group)][1]}"
        pairs = zip(self.form.reached, response, strict=False)
        return ", ".join(f"{name} = {value:g}" for name, value in pairs) or "Reached the goal"

    def _miss(self, ref: StepRef, response: Response) -> str:
        """What the step says to someone who has stopped short of its goal there."""
        step, pairs = step_of(ref), zip(self.form.reached, response, strict=False)
        page = step_page(step)
        with suppress(ValueError):
            page.set(**{name: page.table[name].read(f"{value:.10g}") for name, value in pairs})
        return (step.goal and bare(step.goal.hint, page)) or "That does not meet the goal."


def _settings(page: PageState) -> str:
    shown = page.values | {"present": False, "reveal": False, "hide": ()}
    return urlencode(write_link(shown, page.table.values()))
