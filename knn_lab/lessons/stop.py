"""A lesson step on the screen: its words on one side, and its picture on the other."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Self

import streamlit as st

from knn_lab.lessons.attempt import Attempt
from knn_lab.lessons.step import Step, worded
from knn_lab.shell import address
from knn_lab.shell.clicker import Action
from knn_lab.shell.menu import LESSONS
from knn_lab.shell.prose import say
from knn_lab.shell.state import PageState, open_page
from knn_lab.shell.stepping import mark_done
from knn_lab.shell.text import plain


def steps_of(route: str) -> dict[str, Step]:
    """A lesson's steps by slug, in order. Raises KeyError if there is no such lesson."""
    if route not in LESSONS:
        raise KeyError(route)
    return {step.slug: step for step in import_module(f"knn_lab.lessons.{route}.steps").STEPS}


@dataclass(frozen=True)
class StepStop:
    route: str
    step: Step

    @classmethod
    def named(cls, key: str) -> Self:
        """From "route/slug". Raises KeyError if there is no such step."""
        route, _, slug = key.partition("/")
        return cls(route, steps_of(route)[slug])

    @property
    def key(self) -> str:
        return f"{self.route}/{self.step.slug}"

    @property
    def title(self) -> str:
        return self.step.title

    def open(self, fixed: address.Params) -> PageState:
        step, incoming = self.step, address.visit().incoming or {}
        page = open_page(self.key, step.scene, step.settings, fixed=fixed)
        page.asks = step.guess is not None
        last: list[tuple[Step, PageState]] = address.kept("last step", [])
        if last and last[0][1] is not page and not address.visit().returning:
            left, its = last[0]
            shared = set(step.keeps) & set(left.keeps) - incoming.keys()
            if its.key.startswith(f"{self.route}/"):
                page.set(**{name: its[name] for name in shared})
        last[:] = [(step, page)]
        if step.goal and step.goal.met(page) and page.touched and not page["present"]:
            page.set(reveal=True)
        if page["reveal"] and page.touched and Attempt(step, page).solved:
            mark_done(self.key)
        page.save()
        return page

    def question(self, page: PageState) -> str:
        return self.step.question

    def forward(self, page: PageState) -> Action | None:
        attempt = Attempt(self.step, page)
        return None if attempt.solved else attempt.reveal

    def backward(self, page: PageState) -> Action | None:
        asks = self.step.guess or self.step.goal
        return Attempt(self.step, page).hide if asks and page["reveal"] else None

    def show(self, page: PageState, next_button: Callable[[], None]) -> None:
        step, attempt = self.step, Attempt(self.step, page)
        page.watched = lambda: (_words(attempt), step.goal and step.goal.met(page))
        words = _words(attempt)
        if page["present"]:
            with st.container(horizontal=True, vertical_alignment="center", key="prompt"):
                _presented(attempt, words)
            self._picture(page)
            return
        with st.container(key="step", gap=None):
            with st.container(key="asked", gap=12):
                say(words["intro"], "intro")
                st.header(plain(step.question), anchor=False)
                with st.container(horizontal=True, gap="xsmall", key="prompt"):
                    if step.goal:  # in one row, so that reaching it does not move the picture
                        say(words["reply"], "reply")
                    _options(attempt)
                with st.container(key="reply"):
                    if words["reply"] and not step.goal:
                        say(words["reply"], "reply")
            self._picture(page)
            with st.container(key="told", gap=12):
                for kind in "takeaway", "explanation":
                    if words.get(kind):
                        say(words[kind], kind)
                if page["reveal"] or attempt.solved:
                    next_button()

    def _picture(self, page: PageState) -> None:
        with st.container(key=f"picture-{self.route}-{self.step.slug}"):
            self.step.body(page)


def _words(attempt: Attempt) -> dict[str, str]:
    """All that the step says as things stand."""
    step, page = attempt.step, attempt.page
    words = {"intro": worded(step.intro, page), "reply": _reply(attempt)}
    if attempt.solved:
        words["takeaway"] = worded(step.takeaway, page)
        words["explanation"] = worded(step.explanation, page)
    return words


def _reply(attempt: Attempt) -> str:
    goal, chosen, answer = attempt.step.goal, attempt.in_view, attempt.answer
    if goal:
        if not attempt.solved:
            return worded(goal.hint, attempt.page)
        return "**Goal reached.**" if goal.met(attempt.page) else ""
    if not attempt.solved and attempt.guesses:
        return f"**Not quite.** {attempt.reply()} Look at the picture, and guess again."
    if chosen:
        return f"**{'Right' if chosen == answer else 'Not quite'}.** {attempt.reply()}"
    return ""


def _options(attempt: Attempt) -> None:
    """They stay in place after a guess, marked as right or wrong."""
    step = attempt.step
    for number, text in enumerate(step.guess.options if step.guess else ()):
        mark = "right" if text == attempt.answer else "wrong" if text in attempt.guesses else ""
        icon = {"right": ":material/check:", "wrong": ":material/close:"}.get(mark)
        with st.container(key=f"option-{number}-{mark}", width="content"):
            st.button(
                plain(text),
                f"guess-{attempt.page.key}-{number}",
                on_click=attempt.choose,
                args=(text,),
                icon=icon,
            )
    if not attempt.solved:
        label = "Show me" if step.goal else "Reveal"
        st.button(label, on_click=attempt.reveal, type="tertiary", icon=":material/visibility:")


def _presented(attempt: Attempt, words: dict[str, str]) -> None:
    """A projector keeps to the options, and then to the takeaway."""
    if not attempt.solved:
        _options(attempt)
        return
    answer = f"**Answer: {attempt.answer}.** " if attempt.answer else ""
    say(answer + words["takeaway"], "presented")
