"""The charts of the lesson on choosing k. Each is cached on the few values that decide it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from datasets.builtin import REAL
from knn_core import Floats
from knn_lab.lessons.choosing_k.compute import tuning
from knn_lab.lessons.choosing_k.compute.tuning import WAVE_POSITIVE
from knn_lab.lessons.choosing_k.scoring_addons import ENDS
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.scoring.validation import MEASURES, Validation
from knn_lab.shell.charts import figure
from knn_lab.shell.palette import BLUE, GRAY, PURPLE, styles
from knn_lab.shell.score_charts import add_error_band, bars, confusion, tint
from knn_lab.shell.score_colors import HELD_OUT, TRAINING, VALIDATED

HEIGHT = 440


@shared_cache(128)
def curve(seed: int, shuffle: int | None, measure: str, k: int, revealed: bool) -> go.Figure:
    """Once revealed, the curves of several shuffles lie behind it, each with its best k starred."""
    how = measure, WAVE_POSITIVE
    of = "" if measure in ("accuracy", "error") else f" for {WAVE_POSITIVE}"
    chart = _scores(MEASURES[measure] + of)
    _banded(chart, tuning.wave_trial(seed, shuffle).validation, "Cross-validated", *how)
    if revealed:
        curves = [found.mean(*how) for found in tuning.shuffles(seed)]
        winners = tuning.winners_of_shuffles(seed, measure)
        chart.add_scatter(
            x=np.tile([*tuning.WAVE_KS, np.nan], len(curves)),
            y=np.ravel([[*each, np.nan] for each in curves]),
            mode="lines",
            line={"color": tint(PURPLE, 0.3), "width": 1},
            zorder=-1,
            showlegend=False,
            hoverinfo="skip",
        )
        chart.add_scatter(
            x=winners,
            y=[each[tuning.WAVE_KS.index(won)] for each, won in zip(curves, winners, strict=True)],
            mode="markers",
            marker={"symbol": "star", "size": 14, "color": PURPLE},
            name="Each shuffle's best k",
            hoverinfo="skip",
        )
    chart.add_annotation(
        text="your k",
        x=k,
        y=0,
        yref="paper",
        xanchor="left" if k < tuning.WAVE_KS[-1] * 0.7 else "right",
        yanchor="bottom",
        showarrow=False,
    )
    return _pointing_at(chart, k)


@shared_cache(128)
def iris_scan(seed: int, k: int | None, revealed: bool, scored: bool) -> go.Figure:
    trial = tuning.iris_trial(seed)
    chart = _scores("Accuracy").update_xaxes(type="log", tickvals=trial.ks)
    _banded(chart, trial.validation, "Cross-validated")
    if revealed:
        _line(chart, trial.training, "Training", TRAINING, "dash")
    if scored:
        _line(chart, trial.testing, "Test set", HELD_OUT, "dot")
    return _pointing_at(chart.update_traces(mode="lines+markers", selector={"mode": "lines"}), k)


@shared_cache(128)
def iris_flowers(seed: int) -> go.Figure:
    trial = tuning.iris_trial(seed)
    return _classes(trial.X[trial.train], trial.y[trial.train], REAL["iris"].features, (2, 3))


@shared_cache(128)
def iris_grid(seed: int, column: int, row: int) -> go.Figure:
    """With one cell outlined. The best have a star, and those unlike scikit-learn's a dagger."""
    columns = [trial.validation for trial in tuning.iris_grid(seed)]
    scores = tuning.grid_scores(columns)
    best = np.isclose(scores, scores.max())
    tied = ~np.isclose(scores, tuning.their_grid_scores(columns))
    words = [
        (f"<b>★ {score:.1%}</b>" if top else f"{score:.1%}") + "†" * bool(dagger)
        for score, top, dagger in zip(scores.flat, best.flat, tied.flat, strict=True)
    ]
    chart = figure("", "k", HEIGHT + 40)
    chart.add_heatmap(
        z=scores,
        zmin=scores.min(),
        zmax=scores.max(),
        colorscale=[[0, tint(VALIDATED, 0.03)], [1, tint(VALIDATED, 0.4)]],
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    down, across = np.indices(scores.shape).reshape(2, -1)
    chart.add_scatter(x=across, y=down, text=words, mode="text", hoverinfo="skip")
    outline = {"color": PURPLE, "width": 4}
    chart.add_shape(x0=column - 0.5, x1=column + 0.5, y0=row - 0.5, y1=row + 0.5, line=outline)
    names = [
        f"{metric_name(rules.p)}<br>{weighting_name(rules.weight_power)}"
        for rules in tuning.IRIS_GRID_RULES
    ]
    chart.update_xaxes(_cells(names), side="top", tickangle=0)
    chart.update_yaxes(_cells([str(k) for k in tuning.IRIS_GRID_KS], downward=True))
    return chart.update_layout(showlegend=False)


@shared_cache(128)
def cancer_tumors() -> go.Figure:
    trial = tuning.cancer_trial()
    X, y = trial.X[trial.train], trial.y[trial.train]
    first, second = np.argsort(-tuning.correlations(X, y))[:2]
    return _classes(X, np.array(tuning.DIAGNOSES)[y], REAL["cancer"].features, (first, second))


@shared_cache(128)
def cancer_features() -> go.Figure:
    trial = tuning.cancer_trial()
    strengths = tuning.correlations(trial.X[trial.train], trial.y[trial.train])
    ranked = pd.Series(strengths, REAL["cancer"].features).sort_values(ascending=False)
    chart = bars(ranked, "Correlation with the diagnosis", ".3f", most=10)
    colors = [BLUE] * tuning.CANCER_FEATURES + [GRAY] * (10 - tuning.CANCER_FEATURES)
    chart.update_traces(marker_color=colors).update_xaxes(range=[0, 1.15])
    return chart.update_layout(height=HEIGHT)


@shared_cache(128)
def cancer_curve() -> go.Figure:
    found = tuning.cancer_trial().validation
    chart = _scores("Cross-validated accuracy")
    _banded(chart, found, "Three features")
    everything = tuning.cancer_trial(every_feature=True).validation
    _line(chart, everything, f"All {len(REAL['cancer'].features)}", GRAY, "dot")
    return _pointing_at(chart, tuning.cancer_result().k)


@shared_cache(128)
def cancer_confusion() -> go.Figure:
    chart = confusion(tuning.cancer_result().confusion, tuning.DIAGNOSES)
    return chart.update_traces(textfont_size=32, selector={"mode": "text"}).update_layout(
        height=HEIGHT
    )


def _classes(
    X: Floats, labels: NDArray[Any], features: Sequence[str], columns: tuple[int, int]
) -> go.Figure:
    """Rows by two of their features, so that it shows how far the classes overlap."""
    across, up = columns
    chart = figure(features[across], features[up], HEIGHT, hovermode=False)
    names = sorted(set(labels.tolist()))
    for name, style in zip(names, styles(names), strict=True):
        rows = X[labels == name]
        marker = {"color": style.color, "symbol": style.shape, "size": 9, "opacity": 0.75}
        chart.add_scatter(
            x=rows[:, across], y=rows[:, up], mode="markers", marker=marker, name=name
        )
    return chart.update_xaxes(zeroline=False).update_yaxes(zeroline=False)


def _scores(y_title: str) -> go.Figure:
    chart = figure("k", y_title, HEIGHT, hovermode="x unified")
    # Each starts with an empty line, which clears the ticks at any size of text.
    for x, side, text in (0, "left", f"← {ENDS[0]}"), (1, "right", f"{ENDS[1]} →"):
        corner = {
            "x": x,
            "xref": "paper",
            "xanchor": side,
            "y": 0,
            "yref": "paper",
            "yanchor": "top",
        }
        chart.add_annotation(corner, text=f" <br><b>{text}</b>", yshift=-8, showarrow=False)
    return chart.update_yaxes(tickformat=".1~%", zeroline=False).update_xaxes(zeroline=False)


def _line(chart: go.Figure, found: Validation, name: str, color: str, dash: str, *how: Any) -> None:
    line = {"color": color, "dash": dash, "width": 3}
    chart.add_scatter(x=found.ks, y=found.mean(*how), mode="lines", name=name, line=line)


def _banded(chart: go.Figure, found: Validation, name: str, *how: Any) -> None:
    add_error_band(chart, found.ks, found.scores(*how), name="± 1 standard error", legendrank=1001)
    _line(chart, found, name, VALIDATED, "solid", *how)
    chart.update_layout(legend_traceorder="normal")


def _pointing_at(chart: go.Figure, k: int | None) -> go.Figure:
    if k is not None:
        chart.add_shape(
            type="line", x0=k, x1=k, y0=0, y1=1, yref="paper", line={"color": GRAY, "width": 2}
        )
    return chart


def _cells(names: list[str], downward: bool = False) -> dict[str, Any]:
    edges = [-0.55, len(names) - 0.45]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "range": edges[::-1] if downward else edges,
        "showgrid": False,
        "zeroline": False,
    }
