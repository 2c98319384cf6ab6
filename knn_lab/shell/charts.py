"""Plotly in the board's look."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from knn_lab.shell.address import presenting
from knn_lab.shell.palette import COLORS


def figure(x_title: str = "", y_title: str = "", height: int = 380, **layout: Any) -> go.Figure:
    """An empty chart. Its axes are fixed, so that a finger on it scrolls the page."""
    chart = go.Figure(
        layout={
            "template": "none",  # Streamlit's theme colors it; a template costs 10 ms and 7 KB
            "height": height,
            "colorway": COLORS,
            "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": {"title": x_title, "fixedrange": True, "automargin": True},
            "yaxis": {"title": y_title, "fixedrange": True, "automargin": True},
        }
    )
    return chart.update_layout(layout) if layout else chart


def show_chart(chart: go.Figure, alt: str, key: str | None = None) -> None:
    """`alt` tells a screen reader what the chart shows."""
    size = 24 if presenting() else 14
    if presenting():
        chart = go.Figure(chart)  # it may be a cached one
        axis = {"tickfont": {"size": size}, "title": {"font": {"size": size}}}
        chart.update_xaxes(axis).update_yaxes(axis).update_annotations(font_size=size)
        chart.update_layout(font_size=size, legend_font_size=size)
    st.plotly_chart(chart, config={"displayModeBar": False}, alt=alt, key=key)
