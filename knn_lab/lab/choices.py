"""The tabs that change the plan: features, scaler and split, and the search."""

from dataclasses import replace
from typing import Any

import streamlit as st

from knn_lab.lab import charts
from knn_lab.lab.compute.columns import is_numeric
from knn_lab.lab.compute.plan import POWERS, WEIGHT_POWERS
from knn_lab.lab.compute.problem import Problem
from knn_lab.lab.compute.study import Study
from knn_lab.lab.result import amount
from knn_lab.lab.work import Work, bind
from knn_lab.scenes.model import SCALERS
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.shell.charts import show_chart
from knn_lab.shell.score_charts import bars
from knn_lab.shell.text import plain

MOST_BARS = 12
SCALER_CAPTIONS = {
    "zscore": "Mean 0, standard deviation 1",
    "minmax": "From 0 to 1",
    "robust": "By quartiles, so outliers matter less",
    "none": "The largest units decide",
}


def features_tab(work: Work, problem: Problem, study: Study | None) -> None:
    plan = work.plan

    def use(names: list[str]) -> None:
        work.change(features=tuple(name for name in problem.candidates if name in names))

    controls, chart = st.columns(2, gap="medium")
    with controls:
        chosen = bind("features", [*plan.features], use)
        st.multiselect("Features", problem.candidates, wrap=True, **chosen)
        for at, (name, reason) in enumerate(problem.left_out.items()):
            if name not in plan.features:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.markdown(f":small[**{plain(name)}** {reason}.]", width="stretch")
                    back = [*plan.features, name]
                    st.button("Put back", f"lab:back{at}", on_click=use, args=(back,))
        with st.expander("More options"):
            numeric = [name for name in plan.features if is_numeric(work.data.table[name])]
            st.multiselect(
                "Numbers that are only codes",
                numeric,
                help="They are one-hot encoded, as text columns are.",
                **bind(
                    "codes",
                    [name for name in plan.as_categories if name in numeric],
                    lambda names: work.change(as_categories=tuple(names)),
                ),
            )
            st.number_input(
                "Keep only the strongest",
                min_value=1,
                max_value=10_000,
                value=None,
                placeholder="All",
                help="How many columns to keep, chosen afresh in each fold. Each category is one.",
                **work.choice("keep_best"),
            )
    if study:
        with chart:
            title = "Correlation with the target, on training rows"
            show_chart(bars(study.ranking, "", ".2f", MOST_BARS), title)
            shown = f" The strongest {MOST_BARS} of {len(study.ranking)}."
            st.caption(f"{title}.{shown if len(study.ranking) > MOST_BARS else ''}")


def split_tab(work: Work, study: Study | None) -> None:
    scaling, splitting = st.columns(2, gap="large")
    scaling.radio(
        "Scaler",
        list(SCALER_CAPTIONS),
        format_func=lambda scale: SCALERS[scale][0],
        captions=list(SCALER_CAPTIONS.values()),
        **work.choice("scaler"),
    )
    with splitting:
        share = bind(
            "share", round(100 * work.plan.held_out), lambda n: work.change(held_out=n / 100)
        )
        st.slider("Held-out share", 10, 50, step=5, format="%d%%", **share)
        st.number_input("Seed", 0, MAX_SEED, **work.choice("seed"))
        if not work.regression:
            same = "Each class gets the same share of held-out rows."
            st.toggle("Stratified", help=same, **work.choice("stratified"))
        copies = "Otherwise a held-out row can be predicted from its own copy."
        st.toggle("Keep duplicates together", help=copies, **work.choice("twins_together"))
        if study:
            split = study.split
            st.caption(f"{len(split.train):,} training rows and {len(split.held_out):,} held-out.")


def search_tab(work: Work, study: Study) -> None:
    search, rules = study.search, study.rules

    def rule(name: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            work.change(rules=replace(work.plan.rules or rules, **{name: value}))

        return bind(name, getattr(rules, name), change)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("k", 1, int(search.ks[-1]), width=140, **rule("k"))
        for title, name, options, words in (
            ("Weighting", "weight_power", WEIGHT_POWERS, weighting_name),
            ("Metric", "p", POWERS, metric_name),
        ):
            st.segmented_control(title, options, format_func=words, required=True, **rule(name))
        if work.plan.rules:
            st.button("Use the best", on_click=lambda: work.change(rules=None))
    show_chart(
        charts.search_curves(study), "Cross-validated score for each k, weighting and metric"
    )
    score = search.score(rules)
    st.caption(
        f"{study.split.folds}-fold cross-validation on the training rows gives these settings "
        f"{amount(score) if search.regression else format(score, '.1%')}; the band is one standard "
        "error. Choose by this chart: choosing by the held-out score flatters it."
    )
