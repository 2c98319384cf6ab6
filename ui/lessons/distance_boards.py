"""Boards on how the metric and the weights change a vote."""

from dataclasses import replace

from datasets.distance import BANDS, COIN_FLIPS, NEAR_AND_FAR
from experiments.comparing import disputed
from experiments.rulers import conflicting_spots
from experiments.scores import Scores, scores
from scenes.lattice import lattice_over
from scenes.model import Model
from scenes.wording import metric_name
from ui.blobs.overlays import dispute
from ui.board import Addon, Board, Panel, Slider
from ui.lessons.comparing import Gauge, changed, gauges, shares
from ui.lessons.rings import rings
from ui.state import Page

FEATURE_WEIGHTS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
_WEIGHT_SLIDERS = [
    Slider(f"w{axis}", f"Weight on {axis}", FEATURE_WEIGHTS, "× {:g}".format) for axis in "xy"
]


def two_metrics(page: Page) -> tuple[Model, Model]:
    return page.scene.model.with_rules(p=2.0), page.scene.model


def disputed_share(page: Page) -> float:
    points = page.scene.points
    return float(disputed(*two_metrics(page), lattice_over(points.window)).mean()) if points else 0


def disagree(page: Page) -> Board:
    models = two_metrics(page)
    area = [Addon("dispute", lookup=dispute, args=models)] if len(page.scene.points) else []
    panels = [Panel(model, metric_name(model.rules.p)) for model in models]
    return Board(panels, ["p"], table="none", addons=[*area, *changed(page, *models)])


def weights(page: Page) -> Board:
    return Board(sliders=["w"], snap=NEAR_AND_FAR.snap, table="none" if page["present"] else "open")


def own_scores(model: Model) -> Scores:
    return scores(model) if len(model.points) else Scores(0, None, 0)


def zero(page: Page) -> Board:
    found = own_scores(page.scene.model)
    rows = [Gauge("Training accuracy", found.training), *_left_out(found)]
    return replace(weights(page), snap=COIN_FLIPS.snap, addons=[gauges(*rows)])


def twins(page: Page) -> Board:
    model = page.scene.model
    spots = conflicting_spots(model) if page.revealed else ()
    marks = [rings(spot, 0.062) for spot in spots]
    return replace(zero(page), panels=[Panel(model, marks=marks)], snap=(0.1, 0.1), table="closed")


def custom(page: Page) -> Board:
    model = replace(page.scene.model, stretch=(page["wx"], page["wy"]))
    formula = f"d = √(({page['wx']:g} Δx)² + ({page['wy']:g} Δy)²)" if model.rules.p == 2 else ""
    score = gauges(*_left_out(own_scores(model)), caption=formula)
    addons = [score, *shares(page, [model], ("x", "y"))]
    return Board([Panel(model)], _WEIGHT_SLIDERS, snap=BANDS.snap, table="none", addons=addons)


def _left_out(found: Scores) -> list[Gauge]:
    if found.leave_one_out is None:
        return []
    return [Gauge("Leave-one-out accuracy", found.leave_one_out)]
