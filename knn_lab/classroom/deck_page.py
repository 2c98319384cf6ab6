"""A deck on /teach: its stops and the ways to run it, its notes, and a run without a room."""

from dataclasses import replace

import streamlit as st

from knn_lab.classroom import notes
from knn_lab.classroom.deck import Deck, write_deck
from knn_lab.classroom.editor import Editor, add_a_stop, stop_list
from knn_lab.classroom.live.host import class_to_return_to, go_live
from knn_lab.classroom.plans import built_in
from knn_lab.classroom.saving import download
from knn_lab.classroom.stops import stops_of
from knn_lab.shell import address
from knn_lab.shell.share import public_link, show_qr
from knn_lab.shell.stepping import Place, play, step_pills
from knn_lab.shell.text import plain

HOW = (
    "**Go live** puts a QR code on the projector, and your students answer each stop on their "
    "phones. The clicker's Page Down closes the vote, shows the answers, reveals and moves on."
)


def link_to(deck: Deck) -> address.Params:
    name = built_in(deck)
    return {"part": name} if name else {"deck": write_deck(deck)}


def overview(deck: Deck, editor: Editor, editing: bool) -> None:
    stops, side = st.columns((3, 2), gap="large")
    with stops:
        _ways_to_run(deck)
        with st.container(border=True, gap="small", key="stops"):
            stop_list(deck, editor if editing else None)
            if not deck.stops:
                st.markdown("This deck is empty. Add a stop, or edit a copy of a built-in deck.")
    with side:
        if editing:
            _editing(editor)
        else:
            st.markdown(HOW)
            copy = replace(deck, title=f"{deck.title}, my way")
            st.button(
                "Edit a copy", on_click=editor.change, args=(lambda: copy,), icon=":material/edit:"
            )
        if code := class_to_return_to():
            label = f"Back to your live class {plain(code)}"
            st.button(label, on_click=address.go, args=({"room": code},), icon=":material/undo:")


def _ways_to_run(deck: Deck) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        empty, link = not deck.stops, link_to(deck)
        st.button(
            "Go live",
            "once-go-live",
            on_click=go_live,
            args=(deck,),
            type="primary",
            icon=":material/sensors:",
            disabled=empty,
        )
        st.button(
            "Present without phones",
            on_click=address.go,
            args=(link | {"step": "1", "present": "1"},),
            icon=":material/co_present:",
            disabled=empty,
        )
        if st.button("Your notes", icon=":material/speaker_notes:", disabled=empty):
            _ways_to_notes(deck)


@st.dialog("Your notes", width="medium")
def _ways_to_notes(deck: Deck) -> None:
    code, words = st.columns(2)
    link = public_link("teach", link_to(deck) | {"notes": "1"})
    with code:
        show_qr(link)
    with words:
        st.markdown(
            "They hold the answers, so keep them off the projector. Scan the code with your "
            "phone, or print them."
        )
        st.link_button("Open the notes", link, icon=":material/open_in_new:")
        download("Download to print", "knn-notes.html", lambda: notes.printed(deck))


def _editing(editor: Editor) -> None:
    def rename() -> None:
        title = " ".join(st.session_state["deck-title"].split())
        editor.change(lambda: replace(editor.deck, title=title))

    add_a_stop(editor)
    st.divider()
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.session_state["deck-title"] = editor.deck.title
        st.text_input("Title", key="deck-title", max_chars=60, on_change=rename)
        st.button("Undo", on_click=editor.undo, disabled=not editor.history, icon=":material/undo:")
    st.markdown("**This link is your deck.** It opens in every later release.")
    st.code(public_link("teach", {"deck": write_deck(editor.deck)}), language=None)


def show_notes(deck: Deck) -> None:
    st.title(plain(f"Notes: {deck.title or 'your deck'}"), anchor=False)
    for heading, note in notes.notes_for(deck):
        with st.container(border=True, gap="xsmall", width=760):
            st.header(plain(heading), anchor=False)
            lines = (f"**{plain(name)}:** {plain(text)}" for name, text in note)
            st.markdown("\n\n".join(lines))


def run_deck(deck: Deck) -> None:
    """Without a room: on a projector, or for a student alone."""
    link = link_to(deck)

    def lead(place: Place) -> None:
        st.button(
            "Deck", on_click=address.go, args=(link,), icon=":material/arrow_back:", type="tertiary"
        )
        step_pills(place)

    def finish() -> None:
        address.go(link)
        st.rerun()

    play("deck", stops_of(deck), lead, fixed=link, ending=("Back to the deck", finish))
