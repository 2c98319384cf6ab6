"""For an instructor with five minutes to prepare: decks, a checklist, homework and exams."""

import streamlit as st

from knn_lab.classroom import builder
from knn_lab.classroom.deck_page import overview, run_deck, show_notes
from knn_lab.classroom.editor import DECK, Editor
from knn_lab.classroom.live.host import host
from knn_lab.classroom.plans import DECKS
from knn_lab.scenes.settings import choice, flag, read_link
from knn_lab.shell.address import visit
from knn_lab.shell.header import header
from knn_lab.shell.menu import TITLES, run
from knn_lab.shell.state import PageState, open_page

PARTS = {
    "short": "15-minute deck",
    "long": "50-minute deck",
    "deck": "Your deck",
    "checklist": "Before class",
    "quiz": "Homework and exams",
}

CHECKLIST = {
    "awake": (
        "Wake the app",
        "On Community Cloud it sleeps after 12 hours without a visitor. Open it ten minutes "
        "early, press the button that wakes it, and click through your deck once.",
    ),
    "projector": (
        "Try the projector and the clicker",
        "Page Down goes forward and Page Up goes back. ↑ and ↓ change a board's k, V starts a "
        "second vote, and Esc leaves.",
    ),
    "code": (
        "Join from the back row",
        "Press **Go live** and scan the code with your own phone, on the Wi-Fi that students use.",
    ),
    "laptop": (
        "Install it on your laptop, in case the network fails",
        "Run the first command in a copy of the project while you are online. The second then "
        "needs no network, and every link works with `http://localhost:8501` as its start.",
    ),
    "paper": (
        "Print your notes",
        "**Your notes** on a deck gives what to ask, what to expect and the usual wrong beliefs.",
    ),
}

WHICH = choice("part", None, PARTS), DECK
SETTINGS = (*WHICH, flag("notes"), *map(flag, CHECKLIST), *builder.SETTINGS)


def show() -> None:
    incoming = visit().incoming
    linked = visit().recent[-1] if incoming is None else incoming
    if "room" in linked:
        return host(linked["room"][:10])
    if "step" in linked:
        values, _ = read_link(linked, WHICH)
        if (deck := values["deck"] or DECKS.get(values["part"])) and deck.stops:
            return run_deck(deck)

    page = open_page("teach", None, SETTINGS)
    page.personal = CHECKLIST.keys()
    part, editor = page["part"] or ("deck" if page["deck"] else "short"), Editor(page)
    if page["notes"]:
        show_notes(DECKS.get(part, editor.deck))
        st.button("Back to the deck", on_click=page.setter(notes=False))
        return None
    with header(page, presentable=False):
        st.title(TITLES["teach"], anchor=False, width="content")
        st.pills(
            "Part",
            PARTS,
            format_func=PARTS.__getitem__,
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **page.bind("part", part),
        )
    if part == "quiz":
        return builder.builder(page)
    if part == "checklist":
        return checklist(page)
    return overview(DECKS.get(part, editor.deck), editor, editing=part == "deck")


def checklist(page: PageState) -> None:
    for name, (task, how) in CHECKLIST.items():
        with st.container(border=True, gap="xsmall", width=760):
            st.checkbox(f"**{task}**", **page.bind(name))
            st.markdown(how)
            if name == "laptop":
                st.code("pip install .\nknn-lab", language=None)


if __name__ == "__main__":
    run()
