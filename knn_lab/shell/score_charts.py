"""Charts of scores that the lessons and the lab share. Names pass through here as text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from knn_core import Floats, Ints
from knn_lab.scoring.validation import standard_error
from knn_lab.shell.charts import figure
from knn_lab.shell.palette import BLUE
from knn_lab.shell.score_colors import VALIDATED
from knn_lab.shell.text import chart_text


def label(text: str, longest: int = 32) -> str:
    return chart_text(text if len(text) <= longest else text[: longest - 1] + "…")


def tint(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity:g})"


def add_error_band(
    chart: go.Figure, ks: Ints, scores: Floats, highest: float = 1, **trace: Any
) -> None:
    """One standard error either side of each k's mean. `scores` is (ks, folds)."""
    mean, error = scores.mean(axis=1), standard_error(scores)
    chart.add_scatter(
        x=np.r_[ks, ks[::-1]],
        y=np.r_[mean + error, (mean - error)[::-1]].clip(0, highest),
        mode="none",
        fill="toself",
        fillcolor=tint(VALIDATED, 0.18),
        hoverinfo="skip",
        **trace,
    )


def bars(values: pd.Series, title: str, number_format: str, most: int = 12) -> go.Figure:
    """The first `most` of some values between 0 and 1, one bar per name."""
    values = values.head(most)
    places = list(range(len(values)))
    chart = figure(title, height=90 + 26 * len(values))
    chart.add_bar(
        x=values.to_numpy(),
        y=places,
        orientation="h",
        marker_color=BLUE,
        text=[format(value, number_format) for value in values],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    chart.update_xaxes(range=[0, 1.18 * (values.max() or 1)], showticklabels=False, showgrid=False)
    chart.update_yaxes(_named(list(values.index)), autorange="reversed")
    return chart.update_layout(margin_t=4)


def confusion(counts: Ints, names: Sequence[str]) -> go.Figure:
    chart = figure("Predicted", "True class", min(720, max(310, 26 * len(names))))
    chart.add_heatmap(
        z=counts,
        colorscale=[[0, tint(BLUE, 0.06)], [1, tint(BLUE, 1)]],
        showscale=False,
        xgap=2,
        ygap=2,
        hovertemplate="%{y} predicted as %{x}: %{z}<extra></extra>",
    )
    if len(names) <= 30:
        dark = counts > counts.max() * 0.7
        for cells, color in ((dark, "white"), (~dark & (counts > 0), None)):
            y, x = np.nonzero(cells)
            text = [str(count) for count in counts[cells]]
            chart.add_scatter(
                x=x, y=y, text=text, mode="text", textfont_color=color, hoverinfo="skip"
            )
    edges = [-0.5, len(names) - 0.5]
    chart.update_xaxes(_named(names, 16), range=edges)
    chart.update_yaxes(_named(names, 16), range=edges[::-1])
    return chart.update_layout(showlegend=False, margin_t=4)


def _named(names: Sequence[str], longest: int = 32) -> dict[str, Any]:
    """An axis by position, so that Plotly never takes a name for a number or a date."""
    ticks = [label(name, longest) for name in names]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": ticks,
        "showgrid": False,
        "zeroline": False,
    }
