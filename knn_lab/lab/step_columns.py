"""Step 1: what was read, and the role of each column."""

import math
from functools import partial
from html import escape

import streamlit as st

from datasets.reading.spelling import quoted
from knn_lab.lab import pictures, settings
from knn_lab.lab.analysis import Analysis
from knn_lab.lab.compute import markup, summary
from knn_lab.lab.compute.plan import FEATURE_ROLES, SPLITTING_ROLES, Role
from knn_lab.lab.compute.problem import doubt, doubtful, task_of, uses_of
from knn_lab.lab.compute.roles import Use, possible_roles, suggested_roles
from knn_lab.lab.compute.targets import suggested_target
from knn_lab.lab.compute.words import listed
from knn_lab.lab.source import files
from knn_lab.lab.widgets import bind, section, spoken

COLUMNS_PER_PAGE = 12


def show(analysis: Analysis) -> None:
    data, study = analysis.data, analysis.study
    uses = uses_of(data, analysis.plan)
    st.markdown(
        "**Check the columns.** The target is what KNN predicts, and the numbers and categories "
        "are the features that it predicts from."
    )
    lines = [summary.row_counts(data, study)]
    if left_out := [name for name, use in uses.items() if use.role == Role.OUT]:
        lines[0] += f" The lab leaves out {listed(left_out)}."
    notes = summary.all_notes(study) if study else data.notes
    st.html(markup.bullets([*lines, *notes]))
    with st.container(gap="xsmall"):
        _doubts(analysis)
    with st.container(horizontal=True):
        _target_boxes(analysis)
        _header_box(analysis)
    _table(analysis, uses)
    with (rows := section("Look at the rows", "rows")):
        if rows.open:
            pictures.preview(analysis)


def _doubts(analysis: Analysis) -> None:
    page, data, gaps = analysis.page, analysis.data, analysis.plan.gaps

    def count_as_missing(names: set[str]) -> None:
        page.set(gaps=".".join(map(str, sorted(settings.position(data, name) for name in names))))

    for value, names in doubtful(data, analysis.plan).items():
        st.html(markup.bullets([doubt(value, names)]))
        with st.container(horizontal=True):
            for name in names[:COLUMNS_PER_PAGE]:
                box = bind(
                    f"gap:{settings.position(data, name)}",
                    name in gaps,
                    partial(
                        lambda name, on: count_as_missing(
                            {*gaps, name} if on else {*gaps} - {name}
                        ),
                        name,
                    ),
                )
                st.toggle(f"Treat {value:g} in {spoken(name)} as missing", **box)


def _predict(analysis: Analysis, target: str) -> None:
    """What was chosen for the split and the scaler stays as it is."""
    usual = target == suggested_target(analysis.data)[0]
    analysis.page.set(
        target=None if usual else settings.position(analysis.data, target),
        **settings.defaults("task", "keep", "k", "p", "w", "positive", "cutoff"),
    )


def _target_boxes(analysis: Analysis) -> None:
    target, regression = task_of(analysis.data, analysis.plan)
    box = bind("target", target, partial(_predict, analysis))
    st.selectbox("Target", list(analysis.data.table), width=190, **box)
    task = analysis.page.bind("task", "regression" if regression else "classification")
    st.selectbox("Task", ("classification", "regression"), format_func=str.title, width=160, **task)


def _header_box(analysis: Analysis) -> None:
    page, upload = analysis.page, files().in_use(analysis.page)
    if upload is None or not upload.opening.lines or upload.data.declared:
        return
    unit = upload.opening.unit
    titles = {number: f"{unit.title()} {number}: {text}" for number, text in upload.opening.lines}
    titles[0] = "None: the file has no header"

    def choose(number: int) -> None:
        page.set(header=number, **settings.defaults("target", "task", "roles", "gaps"))

    box = bind(f"header:{page['file']}:{page['sheet']}", upload.opening.header, choose)
    st.selectbox(f"Header {unit}", titles, format_func=titles.__getitem__, width=400, **box)


def _table(analysis: Analysis, uses: dict[str, Use]) -> None:
    data = analysis.data
    # Columns that need a look come first. The order stays put while the visitor changes roles.
    usual = suggested_roles(data, *task_of(data, settings.plan_of(settings.DEFAULTS, data)))
    names = sorted(
        uses, key=lambda name: (usual[name].role != Role.TARGET, usual[name].role in FEATURE_ROLES)
    )
    pixels = set(data.pixels)
    names = [name for name in names if name not in pixels]
    pages = math.ceil(len(names) / COLUMNS_PER_PAGE)
    start = (min(analysis.view.get("page", 1), pages) - 1) * COLUMNS_PER_PAGE
    with st.container(gap=None, key="lab-columns"):
        for name in names[start : start + COLUMNS_PER_PAGE]:
            _row(analysis, name, uses[name])
    if pixels:
        side = math.isqrt(len(pixels))
        st.caption(
            f"The other {len(pixels):,} columns are the pixels of a {side} × {side} picture."
        )
        pictures.first_pictures(analysis)
    if pages > 1:
        st.pagination(pages, max_visible_pages=5, **analysis.viewing("page", 1))
    st.caption(
        "A **category** is one-hot encoded: each of its values becomes a coordinate. A **group** "
        "column keeps each subject on one side of the split. A **time** column puts the latest "
        "rows in the test set. Leave out anything that is only known after the outcome."
    )


def _row(analysis: Analysis, name: str, use: Use) -> None:
    data = analysis.data
    values = data.table[name].head(500).dropna().unique()[:4].tolist()
    examples = ", ".join(quoted(markup.cell(value))[1:-1] for value in values)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(
            f'<p class="lab-column"><span><b>{escape(name)}</b> {escape(use.reason)}.</span>'
            f"<small>{escape(examples)}</small></p>"
        )
        st.container(width=410).segmented_control(
            f"Role of {spoken(name)}",
            [Role.TARGET] if use.role == Role.TARGET else possible_roles(data, name),
            required=True,
            size="small",
            label_visibility="collapsed",
            **bind(
                f"role:{settings.position(data, name)}", use.role, partial(_assign, analysis, name)
            ),
        )


def _assign(analysis: Analysis, name: str, role: Role) -> None:
    if role == Role.TARGET:
        _predict(analysis, name)
        return
    data = analysis.data
    plan = settings.plan_of(analysis.page.values, data)  # two quick clicks can arrive in one run
    roles = {
        other: chosen
        for other, chosen in plan.roles
        if other != name and not (role in SPLITTING_ROLES and chosen in SPLITTING_ROLES)
    }
    if role != suggested_roles(data, *task_of(data, plan))[name].role:
        roles[name] = role
    analysis.page.set(roles=settings.spell_roles(data, roles))
