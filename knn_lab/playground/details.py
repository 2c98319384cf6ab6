"""What the playground shows on demand, under the board."""

import streamlit as st

from knn_lab.playground.picker import scaler_picker
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.wording import DISTANCE_RULES, VOTE_RULES
from knn_lab.scoring.scores import scores
from knn_lab.scoring.script import script
from knn_lab.shell.state import PageState


def any_open() -> bool:
    return any(st.session_state.get(title) for title in _PANELS)


def details(page: PageState) -> None:
    for title, show in _PANELS.items():
        with st.expander(title, key=title, on_change="rerun"):
            if st.session_state.get(title):
                show(page)


def _can_answer(page: PageState) -> bool:
    if not len(page.scene.points):
        st.info("Add some training points first.")
    elif not page.revealed:
        st.info("This would give the answer away. Press Reveal first.")
    return page.revealed and len(page.scene.points) > 0


def _rules(page: PageState) -> None:
    for name, label, rules in (
        ("dties", "When points tie for the last place", DISTANCE_RULES),
        ("vties", "When the vote ties", VOTE_RULES),
    ):
        titles = {rule: title for rule, (title, _) in rules.items()}
        st.pills(label, titles, format_func=titles.__getitem__, required=True, **page.bind(name))
    if "random" in (page["dties"], page["vties"]):
        st.button("Draw again", on_click=page.setter(draw=(page["draw"] + 1) % MAX_SEED))
    scaler_picker(page)
    st.caption(
        "Whenever the axes do not show true distances, the board offers the view “As KNN sees it”."
    )


def _accuracy(page: PageState) -> None:
    if not _can_answer(page):
        return
    found = scores(page.scene.model, page["scale"])
    left_out = "–" if found.leave_one_out is None else f"{found.leave_one_out:.1%}"
    honest = (
        "Needs k below the number of points."
        if found.leave_one_out is None
        else "Each point is judged by the others. Trust this one."
    )
    for column, (label, value, meaning) in zip(
        st.columns(3),
        (
            (
                "Training accuracy",
                f"{found.training:.1%}",
                "Flattering: each point votes for itself.",
            ),
            ("Leave-one-out accuracy", left_out, honest),
            ("Baseline", f"{found.baseline:.1%}", "Always guessing the biggest class."),
        ),
        strict=True,
    ):
        column.metric(label, value)
        column.caption(meaning)


def _code(page: PageState) -> None:
    if not _can_answer(page):
        return
    code = script(page.scene)
    st.code(code, height=520 if code.count("\n") > 45 else "content")
    st.download_button("Download the script", code, "knn_scene.py", on_click="ignore")


_PANELS = {
    "Ties and scaling": _rules,
    "Accuracy": _accuracy,
    "Show the code": _code,
}
