"""A lesson: a run of steps, each a question, a guess, something to try and a takeaway."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Setting, Values
from knn_lab.shell import address
from knn_lab.shell.attention import attend_to
from knn_lab.shell.header import header
from knn_lab.shell.menu import TITLES, page_link, switch_page
from knn_lab.shell.state import PageState, open_page


@dataclass(frozen=True)
class Guess:
    options: tuple[str, ...]
    answer: Callable[[PageState], str]  # worked out from the scene as it stands at the guess
    proof: Callable[[PageState], Values] | None = None  # settings that put the answer on the screen


@dataclass(frozen=True)
class Step:
    slug: str  # in links, so never rename one
    title: str  # a word or two, for the row of steps
    question: str
    body: Callable[[PageState], None]  # must hide what gives the answer away until `page.revealed`
    takeaway: str | Callable[[PageState], str]  # one line
    guess: Guess | None = None
    scene: Scene | None = None
    settings: tuple[Setting, ...] = ()
    keeps: tuple[str, ...] = ()  # settings taken over from the step just left, if it keeps them too

    def proof(self, page: PageState) -> Values:
        return self.guess.proof(page) if self.guess and self.guess.proof else {}


def lesson(route: str, steps: Sequence[Step]) -> None:
    """Show the step that the address names."""
    onward = list(TITLES)[list(TITLES).index(route) + 1]
    by_slug = {step.slug: step for step in steps}
    chosen = f"{route}:step"
    linked = (address.visit().incoming or {}).get("step")
    if linked is not None:
        st.session_state[chosen] = linked if linked in by_slug else steps[0].slug
    step = by_slug[st.session_state.setdefault(chosen, steps[0].slug)]

    page = open_page(f"{route}/{step.slug}", step.scene, step.settings, fixed={"step": step.slug})
    kept = st.session_state.pop("kept", {})
    page.set(**{name: kept[name] for name in step.keeps if name in kept})
    page.write_address()
    page.asks = step.guess is not None
    if linked is not None and linked not in by_slug:
        st.toast("The link's “step” is not in this lesson, so it starts at the beginning.")

    def go(slug: str, from_below: bool = False) -> None:
        st.session_state["came-from-below"] = from_below and slug
        st.session_state[chosen] = slug
        st.session_state["kept"] = {name: page[name] for name in step.keeps}

    at = steps.index(step)
    before, after = (
        steps[at - 1].slug if at else None,
        next((s.slug for s in steps[at + 1 :]), None),
    )

    def lead_on(key: str) -> None:
        if page.revealed and after:
            st.button("Next", key, on_click=go, args=(after, key == "next-below"), type="primary")
        elif page.revealed:
            with st.container(key=key, width="content"):
                page_link(onward, f"Next: {TITLES[onward]}", icon=":material/arrow_forward:")

    if page["present"]:
        with header(page):
            st.header(step.question, anchor=False)
            _clicker(step, page, go, before, after, onward)
        _prompt(step, page)
    else:
        with header(page):
            st.title(TITLES[route], anchor=False, width="content")
            picker = f"{route}:picker"
            st.session_state[picker] = step.slug
            st.pills(
                "Step",
                by_slug,
                format_func=lambda slug: by_slug[slug].title,
                required=True,
                key=picker,
                on_change=lambda: go(st.session_state[picker]),
                label_visibility="collapsed",
                wrap=False,
            )
        asked = st.container(gap=None, key="asked")
        asked.header(step.question, anchor=False)
        with asked.container(horizontal=True, vertical_alignment="center", key="prompt"):
            _prompt(step, page)
            lead_on("next")
    with st.container(key=f"step-{route}-{step.slug}"):
        step.body(page)
    if not page["present"]:
        lead_on("next-below")  # layout.css shows one of the two: on a phone, the evidence is first
        if st.session_state.get("came-from-below") == step.slug:
            attend_to("asked", at)


def _prompt(step: Step, page: PageState) -> None:
    """The guess before the reveal, and the takeaway after it."""
    if page.revealed:
        takeaway = step.takeaway if isinstance(step.takeaway, str) else step.takeaway(page)
        st.markdown(page.remark + takeaway, width="stretch")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        for option in step.guess.options if step.guess else ():
            st.button(option, on_click=_reveal, args=(step, page, option))
        st.button(
            "Reveal",
            on_click=_reveal,
            args=(step, page),
            type="tertiary",
            icon=":material/visibility:",
        )


def _reveal(step: Step, page: PageState, option: str | None = None) -> None:
    answer = step.guess and step.guess.answer(page)
    proof = step.proof(page)
    page.before_proof = {name: page[name] for name in proof}
    page.set(reveal=True, **proof)
    if option is None:
        page.remark = f":blue-badge[Answer: {answer}] " if answer else ""
    elif option == answer:
        page.remark = ":green-badge[:material/check: Good guess] "
    else:
        page.remark = f":orange-badge[Not quite. Answer: {answer}] "


def _clicker(
    step: Step,
    page: PageState,
    go: Callable[[str], None],
    before: str | None,
    after: str | None,
    onward: str,
) -> None:
    """Page Down reveals, then moves on, as slides do. Page Up undoes each."""
    can_hide = page.asks and page.revealed

    def backward() -> None:
        if can_hide:
            defaults = {name: page.table[name].default for name in step.proof(page)}
            page.set(reveal=False, **(page.before_proof or defaults))
        elif before:
            go(before)

    def forward() -> None:
        if not page.revealed:
            _reveal(step, page)
        elif after:
            go(after)
        else:
            st.session_state["leaving"] = True

    with st.container(horizontal=True, width="content", wrap=False):
        st.button(
            "Back",
            on_click=backward,
            disabled=not (before or can_hide),
            shortcut="PageUp",
            type="tertiary",
        )
        st.button("Next", on_click=forward, shortcut="PageDown", type="tertiary")
    if st.session_state.pop("leaving", False):
        switch_page(onward, {"present": "1"})
