"""The boards of the lesson on choosing k. All three show samples of the wave."""

from dataclasses import replace
from typing import Any

import numpy as np

from datasets import wave
from datasets.points import Points
from knn_core import Rules
from knn_lab.board import Addon, Board
from knn_lab.board.spec import Mark, Panel, Slider
from knn_lab.lessons.choosing_k.compute import bias_variance
from knn_lab.lessons.choosing_k.compute.wave_scores import fold_mistakes, fold_turns, k_curves
from knn_lab.lessons.readouts import Series, k_stops, trend
from knn_lab.lessons.rings import rings
from knn_lab.scenes.lattice import Lattice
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
        Series("Cross-validated accuracy", validated, color=VALIDATED),
        title="k",
        x_ticks=K_TICKS,
        y_ticks=(0.5, 0.75, 1),
    )
    X, y = model.points.X, model.points.y
    mislabeled = rings(X[y != wave.side(X)], 0.14, width=1.2)
    return _board(Panel(model, marks=[mislabeled]), [K] if page.revealed else [], curves)


def variance_board(page: PageState) -> Board:
    newest = page["sample"] + bias_variance.OVERLAID - 1
    model = _model(page, wave.sample(newest))
    asked = page["sample"], rules_of(page), k_stops(model, K)
    addons = []
    if page.revealed:
        found = bias_variance.areas(*asked)
        addons = trend(
            "k",
            asked[-1],
            Series("Variance: samples disagree", found.variance, color=PURPLE),
            Series("Bias: most samples miss", found.bias, color=GOLD),
            title="k",
            x_ticks=K_TICKS,
            y_ticks=(0, 0.25, 0.5),
        )
        errors = [
            f"Error on new points: {error:.0%}\nLowest possible (Bayes): {wave.FLIPPED:.0%}"
            for error in found.error
        ]
        data = {"next": page["sample"] % MAX_SEED + 1, "color": PURPLE, "errors": errors}
        addons.append(Addon("boundaries", data, _boundaries, asked))
    board = _board(Panel(model, marks=[BAYES]), [K] if page.revealed else [], addons)
    return replace(board, answers=False, legend=not page["present"])


def folds_board(page: PageState) -> Board:
    points = wave.sample(SEED)
    turns = fold_turns(SEED)
    known = turns[page["round"] - 1][0]
    model = _model(page, replace(points, X=points.X[known], y=points.y[known]))
    asked = page.revealed, rules_of(page), k_stops(model, FOLD_K)
    data = {"round": page["round"] - 1, "color": VALIDATED}
    picture = Addon("folds", data, _folds, asked, spoils=False)
    return replace(_board(Panel(model), [ROUND, FOLD_K], [picture]), legend=not page["present"])


def _board(panel: Panel, sliders: list[Slider], addons: list[Addon]) -> Board:
    return Board([panel], sliders, handle="none", table="none", addons=addons)


def rules_of(page: PageState) -> Rules:
    """With k left out, so that one cached result serves the whole slider."""
    return replace(page.scene.model.rules, k=1)


def _model(page: PageState, points: Points) -> Model:
    """Both features have one unit, so nothing is scaled."""
    return Model(points, replace(rules_of(page), k=min(page["k"], len(points))))


def _boundaries(_: Lattice, seed: int, rules: Rules, ks: tuple[int, ...]) -> dict[str, Any]:
    lattice = bias_variance.LATTICE
    orange = bias_variance.verdicts(seed, rules, ks) == 1
    return {"xs": lattice.x.values, "ys": lattice.y.values, "ks": ks, "orange": orange}


def _folds(_: Lattice, revealed: bool, rules: Rules, ks: tuple[int, ...]) -> dict[str, Any]:
    points = wave.sample(SEED)
    found = {"X": points.X, "y": points.y, "folds": [asked for _, asked in fold_turns(SEED)]}
    if not revealed:
        return found
    wrong = fold_mistakes(SEED, rules, ks)
    scores = np.array([1 - wrong[:, asked].mean(axis=1) for _, asked in fold_turns(SEED)])
    texts = [[f"{score:.0%}" for score in (*each, each.mean())] for each in scores.T]
    return found | {"ks": ks, "wrong": wrong, "scores": texts}
