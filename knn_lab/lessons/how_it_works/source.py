"""The step that shows KNN as a short program, and what each part of it gives."""

import html
from pathlib import Path

import streamlit as st

from knn_lab.lessons.arithmetic_words import short
from knn_lab.lessons.compute.working import lineup
from knn_lab.lessons.how_it_works.compute import from_scratch
from knn_lab.lessons.how_it_works.compute.plain import PARTS, knn, listing
from knn_lab.lessons.widgets import segments
from knn_lab.scenes.scene import Scene
from knn_lab.shell.state import PageState

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
_NOTES = {
    "measure": "dist gives the Euclidean distance between two points.",
    "sort": "The row numbers, which count from 0, are put in order of their distances.",
    "take": "A slice keeps the first k rows.",
    "vote": "Each neighbor's label is one vote, and max picks the label with the highest count.",
}


def source(page: PageState) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        segments(page, "part", "Part of the program", {part: part.capitalize() for part in PARTS})
        if not page["present"]:
            st.download_button(
                "Write it yourself: get the notebook",
                from_scratch.notebook(),
                from_scratch.FILE_NAME,
                "application/x-ipynb+json",
                on_click="ignore",
                icon=":material/download:",
            )
    (opening, parts), chosen = listing(), page["part"]
    blocks = [_block(opening), *(_block(code, part == chosen) for part, code in parts.items())]
    (x, y), k = page.scene.query, page.scene.model.rules.k
    st.html(
        f'<style>{_STYLE}</style><div class="knn-source"><div>{"".join(blocks)}</div><div>'
        f"<p>{_NOTES[chosen]}</p><p>For the points A to D, the test point ({short(x)}, {short(y)}) "
        f"and k = {k}, with equal votes:</p>{_block(outcome(page.scene, chosen), True)}</div></div>"
    )


def outcome(scene: Scene, part: str) -> str:
    """What the program's variables hold after this part."""
    model, points = scene.model, scene.points
    places, k = lineup(model, scene.query), model.rules.k
    rows = [each.row for each in places]
    names = [points.names[row] for row in rows]
    if part == "measure":
        distances = ", ".join(short(each.distance).replace(",", "") for each in sorted(places))
        return f"d = [{distances}]\n# {', '.join(points.names)}"
    if part == "sort":
        return f"rows = {rows}\n# {', '.join(names)}"
    if part == "take":
        return f"nearest = {rows[:k]}\n# {', '.join(names[:k])}"
    votes = sorted(points.labels[rows[:k]].tolist())
    winner = knn(points.X.tolist(), points.labels.tolist(), scene.query, k)
    return f"votes = {votes}\n# It returns {winner!r}."


def _block(code: str, lit: bool = False) -> str:
    lines = (
        f"<i>{line}</i>" if line.lstrip().startswith("#") else line
        for line in html.escape(code).splitlines()
    )
    return f'<div class="code{" lit" * lit}">{"\n".join(lines)}</div>'
