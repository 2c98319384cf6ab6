"""A lesson: a run of steps, which leads on to the next page in the menu."""

import streamlit as st

from knn_lab.lessons.stop import StepStop, steps_of
from knn_lab.shell.menu import TITLES, switch_page
from knn_lab.shell.stepping import Place, is_done, mark_done, play, step_pills


def lesson(route: str) -> None:
    stops = {slug: StepStop(route, step) for slug, step in steps_of(route).items()}
    onward = list(TITLES)[list(TITLES).index(route) + 1]

    def tick_if_finished() -> None:
        if all(is_done(stop.key) for stop in stops.values()):
            mark_done(route)

    def lead(place: Place) -> None:
        st.title(TITLES[route], anchor=False, width="content")
        step_pills(place)

    def leave() -> None:
        tick_if_finished()
        switch_page(onward)

    play(route, stops, lead, ending=(f"Next: {TITLES[onward]}", leave))
    tick_if_finished()
