"""A scene as a scikit-learn script. Users' names enter it only as quoted literals."""

import math
import textwrap

from knn_lab.scenes.scene import Scene
from knn_lab.scenes.wording import DISTANCE_RULES, VOTE_RULES
from knn_lab.scoring.sklearn_code import knn, pipeline, preamble, scaler


def script(scene: Scene) -> str:
    points = scene.points
    model = pipeline(*scaler(scene.scale), knn(scene.model.rules))
    lines = [
        "import numpy as np",
        preamble([model]),
        "",
        f"X = np.array([\n{_wrapped(points.X.tolist())}\n])",
        f"classes = np.array({list(points.classes)!r})",
        f"y = classes[[\n{_wrapped(points.y.tolist())}\n]]",
        f"test_point = {list(scene.query)!r}",
        "",
        f"model = {model.expression}",
        "model.fit(X, y)",
        *(f"# {line}" for text in _caveats(scene) for line in textwrap.wrap(text, 86)),
        'print("Predicted:", model.predict([test_point])[0])',
    ]
    return "\n".join(lines) + "\n"


def _wrapped(values: list[object]) -> str:
    text = " ".join(f"{value},".replace(" ", "_") for value in values)
    return textwrap.indent(textwrap.fill(text, 84, break_on_hyphens=False), "    ").replace(
        "_", " "
    )


def _caveats(scene: Scene) -> list[str]:
    rules, found = scene.model.rules, scene.model.explain(scene.query)
    notes = []
    if found.distance_tie_matters:
        notes.append(
            "This may differ from the board: several points tie for the last place. On the board "
            f"{DISTANCE_RULES[rules.distance_ties][1]}; scikit-learn takes exactly k, in the "
            "order that its search meets them."
        )
    if found.vote_tie and rules.vote_ties != "first-label":
        notes.append(
            f"This may differ from the board: the vote is tied. On the board "
            f"{VOTE_RULES[rules.vote_ties][1]}; scikit-learn takes the label that sorts first."
        )
    elif found.vote_tie and rules.weight_power:
        notes.append(
            "This may differ from the board: the weighted vote is tied, and in scikit-learn "
            "rounding can decide it."
        )
    if rules.p > 10 and rules.p != math.inf:
        notes.append(
            "This may differ from the board: so high a power can overflow in scikit-learn."
        )
    return notes
