"""The lab's charts. Whatever comes from the user's file passes through here as text."""

from itertools import product

import numpy as np
import plotly.graph_objects as go

from knn_core import Rules
from knn_lab.lab.compute.plan import POWERS, WEIGHT_POWERS
from knn_lab.lab.compute.plane import Plane, as_points
from knn_lab.lab.compute.study import Study
from knn_lab.scenes.wording import metric_name, weighting_name
from knn_lab.shell.charts import figure
from knn_lab.shell.palette import BLUE, GRAY, ORANGE, styles
from knn_lab.shell.score_charts import add_error_band, label
from knn_lab.shell.score_colors import TRAINING, VALIDATED

HEIGHT = 340
_DASHES = ("solid", "dot", "dash", "dashdot")  # tell apart the lines that are not in use
_IN_USE, _ALTERNATIVE = {"color": VALIDATED, "width": 3}, {"color": GRAY, "width": 1.5}


def scatter(study: Study, seen: Plane) -> go.Figure:
    across, up = map(label, seen.axes)
    chart = figure(across, up, HEIGHT, showlegend=not study.problem.regression)
    marker = {"size": 8 if len(seen.rows) < 600 else 5, "opacity": 0.8}
    if study.problem.regression:
        scale = {
            "color": study.problem.y[seen.rows],
            "colorscale": [BLUE, GRAY, ORANGE],
            "colorbar": {"title": {"text": label(study.problem.target), "side": "right"}},
        }
        chart.add_scatter(x=seen.X[:, 0], y=seen.X[:, 1], mode="markers", marker=marker | scale)
    else:
        points = as_points(study, seen)
        for code, (name, style) in enumerate(
            zip(points.classes, styles(points.classes), strict=True)
        ):
            x, y = points.X[points.y == code].T
            look = marker | {"color": style.color, "symbol": style.shape}
            chart.add_scatter(x=x, y=y, mode="markers", name=label(name), marker=look)
    return chart.update_xaxes(zeroline=False).update_yaxes(zeroline=False)


def search_curves(study: Study) -> go.Figure:
    """A line per metric and weighting, and a band of one standard error around the one in use."""
    search, used = study.search, study.rules
    measure = "RMSE" if search.regression else "Accuracy"
    chart = figure("k", measure, 300, hovermode="x unified")
    highest = np.inf if search.regression else 1
    if len(study.split.folds) > 1:
        add_error_band(chart, search.ks, search.curve(used), highest, showlegend=False)
    line = {"color": TRAINING, "width": 2}
    chart.add_scatter(x=search.ks, y=study.training_curve, mode="lines", name="Training", line=line)
    for (p, power), dash in zip(product(POWERS, WEIGHT_POWERS), _DASHES, strict=True):
        chosen = (p, power) == (used.p, used.weight_power)
        chart.add_scatter(
            x=search.ks,
            y=search.curve(Rules(p=p, weight_power=power)).mean(axis=1),
            mode="lines",
            name=f"{metric_name(p)}, {weighting_name(power).lower()}",
            line=_IN_USE if chosen else _ALTERNATIVE | {"dash": dash},
        )
    chart.add_scatter(
        x=[used.k],
        y=[search.score(used)],
        mode="markers",
        marker={"size": 14, "symbol": "circle-open", "line_width": 3, "color": VALIDATED},
        showlegend=False,
        hoverinfo="skip",
    )
    return chart if search.regression else chart.update_yaxes(tickformat=".1~%")


def predicted_against_true(study: Study, most: int) -> go.Figure:
    """The first `most` test rows."""
    name, truth = label(study.problem.target), study.truth[:most]
    chart = figure(f"True {name}", f"Predicted {name}", HEIGHT, showlegend=False)
    ends = [truth.min(), truth.max()]
    chart.add_scatter(x=ends, y=ends, mode="lines", line={"color": GRAY, "dash": "dash"})
    marker = {"color": BLUE, "opacity": 0.7}
    chart.add_scatter(x=truth, y=study.predicted[:most], mode="markers", marker=marker, name="")
    return chart.update_layout(margin_t=4)
