"""The tabs that show two features at a time: the preview and the board."""

import numpy as np
import streamlit as st

from datasets.points import Points
from knn_core import Rules
from knn_lab.board import Board, Panel, board
from knn_lab.lab import charts
from knn_lab.lab.compute.export import beside
from knn_lab.lab.compute.plane import Plane, as_points, plane
from knn_lab.lab.compute.study import Study
from knn_lab.lab.tables import show_table
from knn_lab.lab.work import Work
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene
from knn_lab.shell.charts import show_chart
from knn_lab.shell.state import PageState, scratch_page

PREVIEW_ROWS = 1000
SCATTER_ROWS = 2000
BOARD_ROWS = 400


def data_tab(work: Work, study: Study | None) -> None:
    if study and len(study.ranking) > 1:
        seen = _choose_plane(work, study, SCATTER_ROWS)
        show_chart(charts.scatter(study, seen), "Training rows on two features, by target")
        st.caption(" ".join(seen.notes))
    table = work.data.table
    first = table.head(PREVIEW_ROWS)
    show_table(beside({"row": first.index + 1}, first), "The table as it was read", height=250)
    st.caption(
        f"{len(table):,} rows, {table.shape[1]} columns. "
        + (f"The first {PREVIEW_ROWS:,} are listed. " if len(table) > PREVIEW_ROWS else "")
        + work.data.credit
    )


def board_tab(work: Work, study: Study) -> None:
    if len(study.ranking) < 2:
        st.info("The board needs two features.")
        return
    seen = _choose_plane(work, study, BOARD_ROWS)
    if not len(seen.rows) or np.abs(seen.X).max() > 1e12:
        st.info("The board needs rows that have both values, each within ±1e12.")
        return
    thirds = ", with the target cut into thirds" if study.problem.regression else ""
    st.markdown(
        f"**This is a two-feature model**{thirds}. Its neighbors are not the scored model's."
    )
    points, rules = as_points(study, seen), study.rules

    def spec(page: PageState) -> Board:
        now = Rules(min(page["k"], len(points)), page["p"], page["w"])
        return Board([Panel(Model(points, now, seen.stretch))], private=True, max_height=390)

    # Scenes pass through caches that all visitors share, so this one has a window and no points.
    frame = Points.of([], [], window=points.window)
    scene = Scene(given=frame, k=rules.k, p=float(rules.p), w=float(rules.weight_power))
    board(scratch_page("lab/board", scene), spec)
    st.caption(" ".join(seen.notes))


def _choose_plane(work: Work, study: Study, most_rows: int) -> Plane:
    """It opens on the two strongest features, numbers before categories."""
    names = sorted(study.ranking.index, key=lambda name: name in study.recipe.categories)
    chosen = []
    with st.container(horizontal=True, wrap=False):
        for title, default in zip(("Across", "Up"), names, strict=False):
            if work.view.get(title) not in names:
                work.view.pop(title, None)
            chosen.append(st.selectbox(title, names, **work.viewing(title, default)))
    return plane(study, (chosen[0], chosen[1]), most_rows)
