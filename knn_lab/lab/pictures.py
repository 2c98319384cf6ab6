"""Looks at the rows: as a table, as pictures, in a scatter plot and on the board."""

import numpy as np
import streamlit as st

from datasets.points import Points
from knn_core import Rules
from knn_lab.board import Board, Panel, board
from knn_lab.lab import charts
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup
from knn_lab.lab.compute.plane import Plane, as_points, plane
from knn_lab.lab.compute.problem import task_of
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.words import counted
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import Scene
from knn_lab.shell.charts import show_chart
from knn_lab.shell.state import PageState, scratch_page

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 40
PICTURES = 12
SCATTER_ROWS = 2000
BOARD_ROWS = 400


def preview(analysis: Analysis) -> None:
    study, table = analysis.study, analysis.data.table
    first = table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    rows = ([at + 1, *rest] for at, *rest in first.itertuples())
    with st.container(key="lab-preview"):
        st.html(markup.table("The table as it was read", ["Row", *first], rows))
    st.caption(
        f"This shows {len(first):,} of {counted(len(table), 'row')} and {first.shape[1]:,} of "
        f"{counted(table.shape[1], 'column')}. {analysis.data.credit}"
    )
    if study and len(study.ranking) > 1:
        seen = _choose_plane(analysis, study, SCATTER_ROWS)
        show_chart(charts.scatter(study, seen), "Training rows on two features, by target")
        st.caption(" ".join(seen.notes))


def first_pictures(analysis: Analysis) -> None:
    first = analysis.data.table.head(PICTURES)
    labels = map(markup.cell, first[task_of(analysis.data, analysis.plan)[0]])
    st.html(markup.pictures(first[list(analysis.data.pixels)].to_numpy(np.float64), labels))


def two_feature_board(analysis: Analysis, study: Study) -> None:
    if len(study.ranking) < 2:
        st.info("The board needs two features.")
        return
    seen = _choose_plane(analysis, study, BOARD_ROWS)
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


def _choose_plane(analysis: Analysis, study: Study, most_rows: int) -> Plane:
    """It opens on the two strongest features, numbers before categories."""
    names = sorted(study.ranking.index, key=lambda name: name in study.recipe.categories)
    chosen = []
    with st.container(horizontal=True, wrap=False):
        for title, default in zip(("Across", "Up"), names, strict=False):
            if analysis.view.get(title) not in names:
                analysis.view.pop(title, None)
            chosen.append(st.selectbox(title, names, **analysis.viewing(title, default)))
    return plane(study, (chosen[0], chosen[1]), most_rows)
