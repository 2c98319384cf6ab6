"""For an instructor with five minutes to prepare: plans, a checklist and a quiz builder."""

import streamlit as st

from knn_lab.classroom import builder
from knn_lab.classroom.plans import PLANS, Stop, minutes
from knn_lab.scenes.settings import choice, flag
from knn_lab.shell.header import header
from knn_lab.shell.menu import HOME, TITLES, page_link, run
from knn_lab.shell.share import public_link
from knn_lab.shell.state import PageState, open_page

PARTS = {
    **{name: f"{minutes(plan)}-minute plan" for name, plan in PLANS.items()},
    "checklist": "Before class",
    "quiz": "Quiz builder",
}

CHECKLIST = {
    "awake": (
        "Wake the app",
        "On Community Cloud it sleeps after 12 hours without a visitor. Open it ten minutes "
        "early, press the button that wakes it, and open each scene of your plan once.",
    ),
    "projector": (
        "Try the projector and the clicker",
        "Press **Present** on any scene. Page Down reveals and moves on, Page Up goes back, ↑ and "
        "↓ change a board's k, and Esc leaves.",
    ),
    "code": (
        "Put a QR code on a slide",
        "**Share** gives the code for the scene in view, and can hide the answer until Reveal. "
        "Scan it from the back row.",
    ),
    "laptop": (
        "Install it on your laptop, in case the network fails",
        "Run the first command in a copy of the project while you are online. The second then "
        "needs no network, and every link works with `http://localhost:8501` as its start.",
    ),
    "paper": (
        "Print a worksheet",
        "For students without a device. The quiz builder makes one, with a separate key.",
    ),
}

SETTINGS = (
    choice("part", "short", PARTS),
    flag("slides", True),
    *map(flag, CHECKLIST),
    *builder.SETTINGS,
)


def show() -> None:
    page = open_page("teach", None, SETTINGS)
    page.personal = CHECKLIST.keys()
    with header(page, presentable=False):
        st.title(TITLES["teach"], anchor=False, width="content")
        st.pills(
            "Part",
            PARTS,
            format_func=PARTS.__getitem__,
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **page.bind("part"),
        )
    if page["part"] == "quiz":
        builder.builder(page)
    elif page["part"] == "checklist":
        checklist(page)
    else:
        plan(page, PLANS[page["part"]])


def plan(page: PageState, stops: tuple[Stop, ...]) -> None:
    st.markdown(
        "At each scene: ask, take a show of hands, then reveal. Ctrl-click or ⌘-click the "
        "scenes to line them up in tabs, and this plan stays open."
    )
    view = {"present": "1"} if page["slides"] else {}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.toggle("Open scenes in presenter mode", **page.bind("slides"))
        st.download_button(
            "Download the plan with its links",
            _notes(PARTS[page["part"]], stops, view),
            f"knn-plan-{minutes(stops)}-minutes.txt",
            "text/plain",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
    for i, stop in enumerate(stops):
        start = minutes(stops[:i])
        with st.container(border=True):
            scene, ask, expect, belief = st.columns((4, 5, 5, 4))
            with scene, st.container(gap=None):
                label, icon = f":blue[**{stop.title}**]", ":material/play_circle:"
                if stop.route == HOME:  # Streamlit's link to it fails to open in a new tab
                    address = public_link(stop.route, stop.params | view)
                    st.link_button(label, address, icon=icon, type="tertiary")
                else:
                    page_link(stop.route, label, stop.params | view, icon=icon)
                st.caption(f"Minutes {start} to {start + stop.minutes}")
            ask.markdown(f"**Ask.** {stop.ask}")
            expect.markdown(f"**Expect.** {stop.expect}")
            belief.markdown(f"**Wrong belief.** {stop.belief}")


def _notes(title: str, stops: tuple[Stop, ...], view: dict[str, str]) -> str:
    parts = [
        f"{n}. {stop.title} ({stop.minutes} minutes)\n"
        f"{public_link(stop.route, stop.params | view)}\n"
        f"Ask: {stop.ask}\nExpect: {stop.expect}\nWrong belief: {stop.belief}\n"
        for n, stop in enumerate(stops, start=1)
    ]
    return "\n".join([f"KNN Lab: {title}\n", *parts])


def checklist(page: PageState) -> None:
    for name, (task, how) in CHECKLIST.items():
        with st.container(border=True, gap="xsmall", width=760):
            st.checkbox(f"**{task}**", **page.bind(name))
            st.markdown(how)
            if name == "laptop":
                st.code("pip install .\nknn-lab", language=None)


if __name__ == "__main__":
    run()
