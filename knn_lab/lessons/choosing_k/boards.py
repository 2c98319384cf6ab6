"""The boards that show samples of the wave."""

from dataclasses import replace

import numpy as np

from datasets import wave
from datasets.points import Points
from knn_core import Rules
from knn_lab.board import Addon, Board
from knn_lab.board.spec import Mark, Panel, Slider
from knn_lab.lessons.choosing_k.compute import bias_variance
from knn_lab.lessons.choosing_k.compute.season import only
from knn_lab.lessons.choosing_k.compute.wave_scores import fold_mistakes, fold_turns, k_curves
from knn_lab.lessons.choosing_k.scoring_addons import ENDS, judged, rounds
from knn_lab.lessons.readouts import Series, figures, k_stops, trend
from knn_lab.lessons.rings import rings
from knn_lab.scenes.model import Model
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.shell.palette import GOLD, PURPLE
from knn_lab.shell.score_colors import TRAINING, VALIDATED
from knn_lab.shell.state import PageState

SEED = 5
# Odd, so that two classes cannot tie, and then everyone.
K = Slider("k", "k", (*range(1, 22, 2), 25, 31, 35, 41, 51, 61, 75, 101, wave.ROWS))
FOLD_K = replace(K, stops=K.stops[:-1])
ROUND = Slider("round", "Round", (1, 2, 3, 4, 5))
K_TICKS = (1, 3, 10, 30, 100)
SIDE_BY_SIDE = 3

_XS = np.linspace(0, 8, 81)
BAYES = Mark(np.column_stack([_XS, wave.height(_XS)]).tolist(), width=3, dashed=True)


def scrub_board(page: PageState) -> Board:
    model = _model(page, wave.sample(SEED))
    ks = k_stops(model, K)
    training, validated = k_curves(SEED, rules_of(page), ks)
    curves = trend(
        "k",
        ks,
        Series("Training accuracy", training, color=TRAINING),
        Series("Validation accuracy", validated, color=VALIDATED),
        title="k",
        x_ticks=K_TICKS,
        y_ticks=(0.5, 0.75, 1),
        ends=ENDS,
    )
    X, y = model.points.X, model.points.y
    mislabeled = rings(X[y != wave.side(X)], 0.14, width=1.2)
    return _board(Panel(model, marks=[mislabeled]), [K] if page.revealed else [], curves)


def variance_board(page: PageState) -> Board:
    """The newest of the samples side by side, so that a fresh one pushes the oldest out."""
    first = page["sample"]
    newest = range(first, first + bias_variance.SAMPLES)[-SIDE_BY_SIDE:]
    panels = [
        Panel(_model(page, wave.sample(seed)), f"Sample {number}", [BAYES])
        for number, seed in enumerate(newest, first)
    ]
    addons = []
    if page.revealed:
        ks = k_stops(panels[0].model, K)
        found = bias_variance.areas(first, rules_of(page), ks)
        addons = trend(
            "k",
            ks,
            Series("Variance: the maps disagree", found.variance, color=PURPLE),
            Series("Bias: most maps are wrong", found.bias, color=GOLD),
            Series("Error on new points", found.error),
            title="k",
            x_ticks=K_TICKS,
            y_ticks=(0, 0.25, 0.5),
            ends=ENDS,
        )
        addons.append(Addon("samples", {"next": first % MAX_SEED + 1}))
    sliders = [K] if page.revealed else []
    return Board(panels, sliders, handle="none", table="none", legend=False, addons=addons)


def folds_board(page: PageState) -> Board:
    points, folds = wave.sample(SEED), fold_turns(SEED)
    known, asked = folds[page["round"] - 1]
    model = _model(page, only(points, known))
    ks = k_stops(model, FOLD_K)
    mistakes = fold_mistakes(SEED, rules_of(page), ks)
    shown = mistakes if page.revealed else None
    average = Series("Average accuracy", (1 - mistakes.mean(axis=1)).tolist())
    addons = [
        judged(points, asked, f"Fold {page['round']}", ks, shown),
        rounds(folds, page["round"], ks, shown),
        figures("k", ks, average),
    ]
    return replace(_board(Panel(model), [ROUND, FOLD_K], addons), legend=not page["present"])


def _board(panel: Panel, sliders: list[Slider], addons: list[Addon]) -> Board:
    return Board([panel], sliders, handle="none", table="none", addons=addons)


def rules_of(page: PageState) -> Rules:
    """With k left out, so that one cached result serves the whole slider."""
    return replace(page.scene.model.rules, k=1)


def _model(page: PageState, points: Points) -> Model:
    """Both features have one unit, so nothing is scaled."""
    return Model(points, replace(rules_of(page), k=min(page["k"], len(points))))
