"""Boards on how the metric and the weights change a vote."""

from dataclasses import replace

from datasets.distance import BANDS, COIN_FLIPS, NEAR_AND_FAR
from knn_lab.board import Addon, Board, Panel, Slider
from knn_lab.lessons.comparing import Gauge, changed, gauges, shares
from knn_lab.lessons.compute.checked import tie_note
from knn_lab.lessons.compute.comparing import disputed
from knn_lab.lessons.distance.compute.dispute import dispute
from knn_lab.lessons.distance.compute.rulers import conflicting_spots, scikit_accuracies
from knn_lab.lessons.rings import rings
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import metric_name
from knn_lab.scoring.scores import Scores, scores
from knn_lab.shell.state import PageState

FEATURE_WEIGHTS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
_WEIGHT_SLIDERS = [
    Slider(f"w{axis}", f"Weight on {axis}", FEATURE_WEIGHTS, "× {:g}".format) for axis in "xy"
]


def two_metrics(page: PageState) -> tuple[Model, Model]:
    return page.scene.model.with_rules(p=2.0), page.scene.model


def disputed_share(page: PageState) -> float:
    points = page.scene.points
    return float(disputed(*two_metrics(page), lattice_over(points.window)).mean()) if points else 0


def disagree(page: PageState) -> Board:
    models = two_metrics(page)
    area = (
        [Addon("dispute", lookup=dispute, args=models, runs="in the worker")]
        if len(page.scene.points)
        else []
    )
    panels = [Panel(model, metric_name(model.rules.p)) for model in models]
    return Board(
        panels, ["p"], table="none", explained=["p"], addons=[*area, *changed(page, *models)]
    )


def weights(page: PageState) -> Board:
    return Board(sliders=["w"], snap=NEAR_AND_FAR.snap, table="none" if page["present"] else "open")


def own_scores(model: Model) -> Scores:
    return scores(model) if len(model.points) else Scores(0, None, 0)


def zero(page: PageState) -> Board:
    model = page.scene.model
    found = own_scores(model)
    rows = [Gauge("Training accuracy", found.training), *_left_out(found)]
    theirs = scikit_accuracies(model) if page.revealed and len(model.points) else ()
    for i, (row, score) in enumerate(zip(rows, theirs, strict=False)):
        rows[i] = row._replace(note=tie_note(row.value, score, brief=page["present"]))
    return replace(weights(page), snap=COIN_FLIPS.snap, table="none", addons=[gauges(*rows)])


def twins(page: PageState) -> Board:
    model = page.scene.model
    spots = conflicting_spots(model) if page.revealed else ()
    marks = [rings(spot, 0.062) for spot in spots]
    return replace(zero(page), panels=[Panel(model, marks=marks)], snap=(0.1, 0.1), table="closed")


def custom(page: PageState) -> Board:
    model = replace(page.scene.model, stretch=(page["wx"], page["wy"]))
    formula = f", d = √(({page['wx']:g} Δx)² + ({page['wy']:g} Δy)²)" if model.rules.p == 2 else ""
    score = gauges(*_left_out(own_scores(model)), caption=f"k = {model.rules.k}{formula}")
    addons = [score, *shares(page, [model], ("x", "y"))]
    return Board(
        [Panel(model)],
        _WEIGHT_SLIDERS,
        snap=BANDS.snap,
        table="none",
        addons=addons,
        explained=("k",),
    )


def _left_out(found: Scores) -> list[Gauge]:
    if found.leave_one_out is None:
        return []
    return [Gauge("Leave-one-out accuracy", found.leave_one_out)]
