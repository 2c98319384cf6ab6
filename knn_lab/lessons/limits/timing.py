"""The timing experiment: its controls, its progress bar and its three charts."""

import time
from math import floor, log10

import plotly.graph_objects as go
import streamlit as st

from knn_lab.lessons.limits.compute.cost import (
    FEATURES,
    QUERIES,
    SEARCHES,
    SIZES,
    Cost,
    cost,
)
from knn_lab.lessons.widgets import slider_row, small_print, stop_setting
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.charts import figure, show_chart
from knn_lab.shell.palette import BLUE, GRAY, ORANGE
from knn_lab.shell.state import PageState

SETTINGS = stop_setting("rows", SIZES, SIZES[-1]), stop_setting("features", FEATURES, FEATURES[0])

# A field of Cost -> its title, its unit, and how many of that unit make one of the field's.
QUANTITIES = {
    "fit": ("Fitting", "ms", 1e3),
    "predict": (f"Predicting {QUERIES} points", "ms", 1e3),
    "memory": ("Memory", "MB", 1e-6),
}
LINES = {"brute": (BLUE, "circle"), "kd_tree": (ORANGE, "triangle-up")}


def measured(features: int) -> dict[str, dict[int, Cost]]:
    """By search and size. The first visitor waits for them, with a progress bar."""
    costs: dict[str, dict[int, Cost]] = {search: {} for search in SEARCHES}
    bar, start = st.empty(), time.monotonic()
    for done, rows in enumerate(SIZES):
        if time.monotonic() > start + 0.1:
            bar.progress(done / len(SIZES), "Timing scikit-learn on this server…")
        for search in SEARCHES:
            costs[search][rows] = cost(search, rows, features)
    bar.empty()
    return costs


def cost_step(page: PageState) -> None:
    features, rows = page["features"], page["rows"]
    if not page.revealed:
        _two_jobs()
        measured(features)  # while the visitor thinks
        return
    with slider_row(page, "features", {each: f"{each} features" for each in FEATURES}):
        st.select_slider("Training rows", SIZES, format_func="{:,}".format, **page.bind("rows"))
    costs = measured(features)
    for column, (name, (title, unit, times)) in zip(st.columns(3), QUANTITIES.items(), strict=True):
        with column:
            lines = [f"**{title}**"]
            for search, mark in zip(SEARCHES, (":blue[●]", ":orange[▲]"), strict=True):
                value = f"{_short(getattr(costs[search][rows], name) * times)} {unit}"
                lines.append(f"{mark} {SEARCHES[search]}: **{value}**")
            st.markdown("  \n".join(lines))
            chart = _chart(name, features, rows, 250 if page["present"] else 300)
            show_chart(chart, f"{title}, in {unit}, against the number of training rows", name)
    small_print(
        page,
        "scikit-learn on random rows, timed on one core of this server. Memory is the size of "
        "the fitted model. Both axes are logarithmic, and the two time charts share a scale.",
    )


def _two_jobs() -> None:
    jobs = {
        "Fitting": f"Take in {SIZES[-1]:,} rows and their labels, once.",
        "Predicting": f"Find the nearest of those rows to each of {QUERIES} new points, and vote.",
    }
    for column, (name, job) in zip(st.columns(2, border=True), jobs.items(), strict=True):
        column.markdown(f"**{name}**  \n{job}")


def _short(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


@shared_cache(128)
def _chart(name: str, features: int, rows: int, height: int) -> go.Figure:
    _, unit, times = QUANTITIES[name]
    costs = {search: {size: cost(search, size, features) for size in SIZES} for search in SEARCHES}
    chart = figure("training rows", unit, height, showlegend=False, margin={"t": 8})
    sizes = [16 if size == rows else 8 for size in SIZES]
    for search, (color, symbol) in LINES.items():
        values = [getattr(costs[search][size], name) * times for size in SIZES]
        chart.add_scatter(
            x=SIZES,
            y=values,
            name=SEARCHES[search],
            mode="lines+markers",
            line={"color": color, "width": 3},
            marker={"symbol": symbol, "size": sizes, "opacity": 1, "line": {"width": 0}},
            hoverinfo="skip",
        )
    line = {"color": GRAY, "width": 1}
    chart.add_shape(type="line", x0=rows, x1=rows, y0=0, y1=1, yref="paper", line=line)
    across = {"tickvals": (500, 5000, 50_000), "tickformat": "~s", "range": (2.6, 4.85)}
    alike = [
        log10(getattr(each, other) * times)
        for other in QUANTITIES
        for by_size in costs.values()
        for each in by_size.values()
        if QUANTITIES[other][1] == unit
    ]
    up = {"dtick": 1, "tickformat": ",~r", "range": (floor(min(alike)), max(alike) + 0.3)}
    return chart.update_layout(xaxis={"type": "log"} | across, yaxis={"type": "log"} | up)
