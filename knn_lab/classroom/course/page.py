"""The course as a student meets it: the map, and the row above each stop."""

from pathlib import Path

import streamlit as st

from knn_lab.classroom.course.chapters import CHAPTERS, COURSE, PARTS, QUESTIONS, Chapter
from knn_lab.classroom.course.recap import Recap
from knn_lab.classroom.stops import stops_of
from knn_lab.lessons.stop import steps_of
from knn_lab.quiz.stop import QuestionStop
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell import address, record
from knn_lab.shell.header import header
from knn_lab.shell.menu import LESSONS, page_link
from knn_lab.shell.state import open_page
from knn_lab.shell.stepping import Place, Stop, is_done, mark_done, play

_STYLE = Path(__file__).with_name("course.css").read_text("utf-8")
_WELCOME = (
    "How can a computer learn from examples? One answer is to find the few examples most like the "
    "new case, and let them vote. That is k-nearest neighbors, or KNN, and k is how many get a "
    "vote. You need no background, and your place is kept if you take a break."
)


def screens(chapter: Chapter) -> list[str]:
    """A chapter's `step` values in the address, so never rename one."""
    if chapter.steps:
        return [key.partition("/")[2] for key in chapter.steps]
    return ["recap", *(f"question_{number}" for number in range(1, len(QUESTIONS) + 1))]


@shared_cache(1)
def course_stops() -> dict[str, Stop]:
    stops = list(stops_of(COURSE).values())
    stops.insert(-len(QUESTIONS), Recap())
    return dict(zip((name for each in CHAPTERS for name in screens(each)), stops, strict=True))


def course() -> None:
    """With no `step` in the address, the map."""
    st.html(f"<style>{_STYLE}</style>")
    if (incoming := address.visit().incoming) is not None:
        st.session_state["on the map"] = "step" not in incoming and not address.presenting()
    if st.session_state.get("on the map", True):
        _map()
    else:
        play("course", course_stops(), _lead, ending=("Finish", _finish), beside_next=_go_deeper)


def _finish() -> None:
    address.go({})
    st.rerun()


def _is_done(chapter: Chapter) -> bool:
    return all(is_done(course_stops()[name].key) for name in screens(chapter))


def _open(name: str) -> None:
    address.go({"step": name})


def _resume_at() -> str | None:
    """The first screen without a tick, from where the student left off."""
    names, left_at = list(course_stops()), record.get("at:course", "")
    start = names.index(left_at) if left_at in names else 0
    to_do = (
        name for name in names[start:] + names[:start] if not is_done(course_stops()[name].key)
    )
    return next(to_do, None)


def _map() -> None:
    page = open_page("course")
    done, resume = sum(map(_is_done, CHAPTERS)), _resume_at()
    with header(page, presentable=False):
        st.title(
            "Learn KNN in 20 minutes" if resume else "You have finished the course", anchor=False
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="welcome"):
        if resume:
            st.markdown(_WELCOME, width=700)
            label = "Continue" if done or record.get("at:course") else "Start"
            st.button(
                label,
                "once-continue",
                on_click=_open,
                args=(resume,),
                type="primary",
                icon=":material/arrow_forward:",
                icon_position="right",
            )
            st.caption(f"{done} of {len(CHAPTERS)} stops done", width="content")
        else:
            mark_done("course")
            right = f"You got {_right_answers()} of the {len(QUESTIONS)} questions right."
            st.markdown(f"{right} Now make it stick, or go deeper below.", width="content")
            page_link("quiz", "Practice with the quiz", icon=":material/quiz:")
            page_link("lab", "Try KNN on other data", icon=":material/science:")
    with st.container(key="map"):
        for title, chapters in PARTS.items():
            with st.container(gap="xsmall"):
                st.header(title, anchor=False)
                for chapter in chapters:
                    _card(chapter, resume)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**Go deeper:**", width="content")
        for route, title in LESSONS.items():
            page_link(route, title, icon=":material/check_circle:" if is_done(route) else None)


def _right_answers() -> int:
    questions = (stop for stop in course_stops().values() if isinstance(stop, QuestionStop))
    return sum(stop.was_right() for stop in questions)


def _card(chapter: Chapter, resume: str | None) -> None:
    number, done = CHAPTERS.index(chapter) + 1, _is_done(chapter)
    look = "done" if done else "next" if resume in screens(chapter) else "to-do"
    with st.container(key=f"card-{number}-{look}"):
        st.button(
            f"**{number}\\. {chapter.title}**{' ✓' * done}  \n{chapter.teaches}",
            f"once-chapter-{number}",
            on_click=_open,
            args=(screens(chapter)[0],),
            icon=f":material/{chapter.icon}:",
            width="stretch",
            wrap=True,
        )


def _chapter_at(place: Place) -> Chapter:
    return next(chapter for chapter in CHAPTERS if place.name in screens(chapter))


def _lead(place: Place) -> None:
    chapter = _chapter_at(place)
    names, number = screens(chapter), CHAPTERS.index(chapter) + 1
    at = names.index(place.name)
    if chapter.steps:
        part = f" ({at + 1} of {len(names)})" if len(names) > 1 else ""
    else:
        part = f": question {at} of {len(QUESTIONS)}" if at else ": the recap"
    st.title(f"{number}\\. {chapter.title}{part}", anchor=False, width="content")
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, width="content", key="trail"
    ):
        dots = "".join(
            f'<i class="{"here" if each is chapter else "done" * _is_done(each)}"></i>'
            for each in CHAPTERS
        )
        said = f"Stop {number} of {len(CHAPTERS)}"
        st.html(f'<span class="dots" role="img" aria-label="{said}">{dots}</span>', width="content")
        st.button("All stops", "once-map", on_click=address.go, args=({},), type="tertiary")
        for label, name in ("Back", place.beside(-1)), ("Skip ahead", place.beside(1)):
            key = f"once-{label.split()[0]}"
            st.button(
                label, key, on_click=place.go, args=(name,), disabled=not name, type="tertiary"
            )


def _go_deeper(place: Place) -> None:
    """To the first step of this stop's lesson that the course leaves out."""
    route = place.stops[place.name].key.partition("/")[0]
    if route in LESSONS:
        taken = {stop.key for stop in place.stops.values()}
        slug = next(slug for slug in steps_of(route) if f"{route}/{slug}" not in taken)
        page_link(route, f"Go deeper: {LESSONS[route]}", {"step": slug})
