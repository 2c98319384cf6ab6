"""The scaling lesson's charts of real data."""

import numpy as np
import plotly.graph_objects as go

from datasets.builtin import REAL
from knn_lab.lessons.scaling.boards import FITTED
from knn_lab.lessons.scaling.compute.scalers import KS, TERMS, learned_spreads, trial
from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.charts import figure
from knn_lab.shell.palette import BLUE, GRAY, ORANGE
from knn_lab.shell.score_colors import VALIDATED

LOUDEST_SHOWN = 4
HEIGHT = 340


def _loudest(data: str) -> tuple[list[int], list[str]]:
    found = trial(data, "none")
    order = np.argsort(-found.shares)[:LOUDEST_SHOWN].tolist()
    return order, [found.features[i].replace("_", " ").removesuffix(" (cm)") for i in order]


def _sideways(title: str, longest: float) -> go.Figure:
    chart = figure(title, height=HEIGHT)
    chart.update_xaxes(range=[0, 1.25 * longest], showticklabels=False, showgrid=False)
    return chart.update_yaxes(autorange="reversed", ticksuffix=" ")


_LABELED = {"textposition": "outside", "constraintext": "none", "hoverinfo": "skip"}


@shared_cache(4)
def widest_ranges(data: str) -> go.Figure:
    order, names = _loudest(data)
    columns = REAL[data].table[[REAL[data].features[i] for i in order]]
    low, high = columns.min().to_numpy(), columns.max().to_numpy()
    text = [f"{a:,g} to {b:,g}" for a, b in zip(low, high, strict=True)]
    chart = _sideways("Range of the widest features", 1.4 * (high - low).max())
    return chart.add_bar(
        x=high - low, y=names, text=text, orientation="h", marker_color=GRAY, **_LABELED
    )


@shared_cache(8)
def distance_shares(data: str, scale: str) -> go.Figure:
    order, names = _loudest(data)
    count = len(REAL[data].features)
    which = f" (top {len(order)} of {count})" if len(order) < count else ""
    chart = _sideways(f"Share of the distance{which}", 1)
    for each, name, color in ("none", "Raw", GRAY), (scale, FITTED[scale], BLUE):
        shares = trial(data, each).shares[order]
        text = [f"{share:.1%}" for share in shares]
        chart.add_bar(
            x=shares, y=names, text=text, name=name, orientation="h", marker_color=color, **_LABELED
        )
    return chart


def _by_fold(title: str, honest: np.ndarray, leaky: np.ndarray, form: str) -> go.Figure:
    chart = figure("Validation fold", title, HEIGHT)
    folds = [str(fold + 1) for fold in range(len(honest))]
    looks = (
        ("Honest", honest, {"color": VALIDATED, "size": 13}),
        (
            "Peeking",
            leaky,
            {"color": ORANGE, "size": 22, "symbol": "diamond-open", "line_width": 2.5},
        ),
    )
    for name, values, marker in looks:
        chart.add_scatter(x=folds, y=values, name=name, mode="markers", marker=marker)
    return chart.update_xaxes(type="category").update_yaxes(tickformat=form, hoverformat=form)


@shared_cache(12)
def spreads_by_fold(data: str, scale: str) -> go.Figure:
    feature, by_fold, overall = learned_spreads(data, scale)
    title = f"{TERMS[scale][1].capitalize()}<br>of {feature}"
    chart = _by_fold(title, by_fold, np.full(len(by_fold), overall), ",.3~r")
    return chart.update_yaxes(range=[0, 1.15 * max(*by_fold, overall)], zeroline=False)


@shared_cache(64)
def accuracy_by_fold(data: str, scale: str, k: int, revealed: bool) -> go.Figure:
    found, at = trial(data, scale), KS.index(k)
    leaky = found.leaky.scores()[at] if revealed else np.empty(0)
    return _by_fold("Accuracy", found.honest.scores()[at], leaky, ".0%")
