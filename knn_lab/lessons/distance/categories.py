"""One category, coded as an integer and as one-hot columns, side by side."""

import plotly.graph_objects as go
import streamlit as st

from datasets.distance import COMMUTERS, NEWCOMER
from knn_lab.lessons.distance.compute.rulers import COMMUTER_RULES, coded
from knn_lab.lessons.widgets import reset_button, segments
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.charts import figure, show_chart
from knn_lab.shell.palette import GRAY, styles
from knn_lab.shell.state import PageState

ORDERS = {"bus": ("Bike", "Bus", "Car"), "car": ("Bike", "Car", "Bus")}  # by who is coded 1
YEARS = 0.0, 4.0

_PLANS = sorted({plan for *_, plan in COMMUTERS})
_STYLES = dict(zip(_PLANS, styles(_PLANS), strict=True))


def categories(page: PageState) -> None:
    order, years = ORDERS[page["second"]], page["years"]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        codes = {key: " before ".join(each[1:]) for key, each in ORDERS.items()}
        segments(page, "second", "Codes", codes)
        st.slider(
            "The new customer's years with us",
            *YEARS,
            step=0.1,
            format="%.1f",
            **page.bind("years"),
        )
        reset_button(page)
    for one_hot, column in zip((False, True), st.columns(2, gap="medium"), strict=True):
        with column:
            title, result = "One-hot" if one_hot else "Integers", coded(order, years, one_hot)
            found = result.found
            verdict = found.prediction if page.revealed else "?"
            tie = " (a tie, given to the first row)" if found.distance_tie_matters else ""
            swapped = coded((order[0], order[2], order[1]), years, one_hot).found.prediction
            other = "either way" if swapped == verdict else f"but {swapped} with {order[2]} first"
            told = f"{tie}, {other}" if page.revealed else ""
            st.subheader(f"{title}: {verdict}{told}", anchor=False)
            st.text(
                ",  ".join(
                    f"{name} = {code if one_hot else code[0]}"
                    for name, code in result.codes.items()
                )
            )
            alt = f"{title}: customers by commute and years, and the {COMMUTER_RULES.k} nearest"
            show_chart(_chart(order, years, one_hot, page.revealed), alt)


@shared_cache(128)
def _chart(order: tuple[str, ...], years: float, one_hot: bool, revealed: bool) -> go.Figure:
    """Across is how far each commute is from the newcomer's, by its code."""
    result = coded(order, years, one_hot)
    gaps, start = result.gaps, result.gaps[NEWCOMER]
    labels = [
        f" {commute}: {distance:.2f}" if revealed else f" {commute}"
        for (commute, *_), distance in zip(COMMUTERS, result.distances, strict=True)
    ]
    traces: list[dict[str, object]] = [
        {
            "x": [start, gaps[commute]],
            "y": [years, stay],
            "mode": "lines",
            "line": {"color": _STYLES[plan].color, "width": 3},
            "showlegend": False,
        }
        for commute, stay, plan in (COMMUTERS[row] for row in result.found.neighbors if revealed)
    ]
    for plan, style in _STYLES.items():
        rows = [row for row, commuter in enumerate(COMMUTERS) if commuter[2] == plan]
        traces.append(
            {
                "x": [gaps[COMMUTERS[row][0]] for row in rows],
                "y": [COMMUTERS[row][1] for row in rows],
                "text": [labels[row] for row in rows],
                "textposition": "middle right",
                "mode": "markers+text",
                "marker": {"color": style.color, "symbol": style.shape, "size": 16},
                "name": f"{plan} plan",
            }
        )
    ring = {"color": GRAY, "symbol": "circle-open-dot", "size": 20, "line": {"width": 4}}
    traces.append(
        {"x": [start], "y": [years], "mode": "markers", "marker": ring, "name": "New customer"}
    )
    ticks = sorted(set(gaps.values()))
    chart = figure(
        f"Commute: its code's gap from {NEWCOMER}", "Years with us", 302, hovermode=False
    )
    chart.update_xaxes(tickvals=ticks, tickformat=".2~f", range=[-0.25, 2.9], zeroline=False)
    return chart.update_yaxes(range=[-0.3, 4.3], dtick=1, zeroline=False).add_traces(traces)
