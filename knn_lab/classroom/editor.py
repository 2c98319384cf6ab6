"""Making a deck of one's own: its stops in order, and the ways to add one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from knn_lab.classroom import deck as decks
from knn_lab.classroom.deck import Deck, QuestionRef, Ref, SceneRef, StepRef, SurveyRef
from knn_lab.classroom.notes import asked_by, title_of
from knn_lab.classroom.stops import stops_of
from knn_lab.lessons.stop import steps_of
from knn_lab.quiz.questions.pool import KINDS, LATEST
from knn_lab.scenes.edits import MAX_NAME
from knn_lab.scenes.scene import MAX_SEED, SETTINGS
from knn_lab.shell import address, record
from knn_lab.shell.menu import LESSONS, TITLES
from knn_lab.shell.state import PageState
from knn_lab.shell.text import plain


def _read(text: str) -> Deck:
    try:
        stops_of(deck := decks.read_deck(text))
    except KeyError:
        raise ValueError("The deck names a step that this release does not have.") from None
    return deck


DECK = replace(decks.DECK, read=_read)


def stored_deck() -> Deck:
    """The one that this browser last edited."""
    with suppress(ValueError):
        return _read(record.get("deck", ""))
    return Deck()


@dataclass(frozen=True)
class Editor:
    page: PageState  # with the settings `deck` and `part`

    @property
    def deck(self) -> Deck:
        found: Deck = self.page["deck"] or stored_deck()
        return found

    @property
    def history(self) -> list[Deck]:
        return address.kept("earlier decks", list[Deck]())

    def change(self, make: Callable[[], Deck]) -> None:
        """Undo leads back to the deck in view, and then to the browser's own, if that differs."""
        before = dict.fromkeys([stored_deck(), self.deck])
        try:
            self._keep(make())
            self.history.extend(before)
        except ValueError as problem:
            st.toast(plain(problem), icon=":material/error:", duration="long")

    def undo(self) -> None:
        if self.history:
            self._keep(self.history.pop())

    def add(self, make: Callable[[], Ref]) -> None:
        self.change(lambda: replace(self.deck, stops=(*self.deck.stops, make())))

    def move(self, at: int, to: int | None) -> None:
        """To None removes the stop."""
        stops = list(self.deck.stops)
        moved, stops[at : at + 1] = stops[at : at + 1], []
        if to is not None:
            stops[to:to] = moved
        self.change(lambda: replace(self.deck, stops=tuple(stops)))

    def _keep(self, deck: Deck) -> None:
        self.page.set(deck=deck, part="deck")
        record.put("deck", decks.write_deck(deck))


def stop_list(deck: Deck, editor: Editor | None = None) -> None:
    """Titles and questions only, since this page may be on the projector."""
    for at, ref in enumerate(deck.stops):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{at + 1}\\. {plain(title_of(ref))}**  \n{plain(asked_by(ref))}", width="stretch"
            )
            if not editor:
                continue
            with st.container(horizontal=True, width="content", gap="xsmall", wrap=False):
                for label, to in ("Up", at - 1), ("Down", at + 1), ("Remove", None):
                    move, off = partial(editor.move, at, to), to in (-1, len(deck.stops))
                    st.button(label, f"once-{label.lower()}-{at}", on_click=move, disabled=off)


def add_a_stop(editor: Editor) -> None:
    ways = {"Lesson step": _step, "Quiz question": _question, "Scene": _scene, "Survey": _survey}
    way = st.segmented_control("Add a stop", ways, default="Lesson step", required=True)
    ways[way](editor)


def _add_button(
    editor: Editor, make: Callable[[], Ref], button: Callable[..., bool] = st.button
) -> None:
    button(
        "Add to the deck", key="once-add", on_click=editor.add, args=(make,), icon=":material/add:"
    )


def _step(editor: Editor) -> None:
    titles = {
        f"{route}/{slug}": f"{lesson}: {step.title}"
        for route, lesson in LESSONS.items()
        for slug, step in steps_of(route).items()
    }
    key = st.selectbox("Step", titles, format_func=titles.__getitem__, key="new-step")
    st.caption(plain(asked_by(StepRef(key))))
    _add_button(editor, lambda: StepRef(st.session_state["new-step"]))


def _question(editor: Editor) -> None:
    def chosen() -> QuestionRef:
        return QuestionRef(LATEST, st.session_state["new-kind"], st.session_state["new-seed"])

    kinds = sorted(KINDS, key=lambda name: list(TITLES).index(KINDS[name].topic))
    titles = {name: f"{TITLES[KINDS[name].topic]}: {KINDS[name].title}" for name in kinds}
    st.selectbox("Question", titles, format_func=titles.__getitem__, key="new-kind")
    st.number_input("Variant", 0, MAX_SEED, 1, key="new-seed", width=160, required=True)
    st.caption(plain(asked_by(chosen())))
    _add_button(editor, chosen)


def scene_link(pasted: str) -> str:
    """The scene's own settings out of a playground address."""
    parts = urlsplit(pasted.strip())
    page = parts.path.rstrip("/").rpartition("/")[2]
    if not (parts.netloc or parts.query) or page in TITLES.keys() - {"playground"}:
        raise ValueError("That is not a playground link. Press Share in the playground to get one.")
    names = {"hide", *(setting.name for setting in SETTINGS)}
    return urlencode([pair for pair in parse_qsl(parts.query) if pair[0] in names])


def _scene(editor: Editor) -> None:
    def chosen() -> SceneRef:
        pasted, question, answer = (st.session_state[f"new-{n}"] for n in ("link", "ask", "answer"))
        own = str(record.get("page:playground", {}).get("link", ""))
        link = scene_link(pasted) if pasted.strip() else own
        return SceneRef(link, " ".join(question.split()), answer)

    with st.form("new-scene", border=False):
        st.text_input(
            "Playground link", key="new-link", placeholder="Empty: your playground as you left it"
        )
        st.text_input(
            "Your question",
            key="new-ask",
            max_chars=decks.MAX_QUESTION,
            placeholder="Empty: only show the scene",
        )
        answers = decks.SCENE_ANSWERS
        st.selectbox(
            "How phones answer", answers, format_func=answers.__getitem__, key="new-answer"
        )
        _add_button(editor, chosen, st.form_submit_button)


def _survey(editor: Editor) -> None:
    usual, names = SurveyRef(), ("across", "across_most", "up", "up_most")

    def chosen() -> SurveyRef:
        groups = (name.strip() for name in st.session_state["new-groups"].split(","))
        fields = {name: st.session_state[f"new-{name}"] for name in names}
        return SurveyRef(**fields, groups=tuple(filter(None, groups)))

    with st.form("new-survey", border=False):
        st.caption("Every student gives two numbers and picks a group, and becomes a point.")
        for name, label in ("across", "First number"), ("up", "Second number"):
            with st.container(horizontal=True, wrap=False):
                st.text_input(label, getattr(usual, name), MAX_NAME, f"new-{name}")
                most = getattr(usual, f"{name}_most")
                st.number_input(
                    "From 0 up to", 1, 10**6, most, key=f"new-{name}_most", width=140, required=True
                )
        st.text_input("Groups, with commas between", ", ".join(usual.groups), key="new-groups")
        _add_button(editor, chosen, st.form_submit_button)
