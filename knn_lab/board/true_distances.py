"""The view "As KNN sees it", in which a unit of distance is equally long on both axes."""

import re
from functools import lru_cache

from datasets.points import Points
from knn_lab.board.spec import Addon
from knn_lab.scenes.model import SCALERS, Model, make_scaler
from knn_lab.scenes.settings import choice
from knn_lab.shell.state import PageState

VIEWS = {"convenient": "Fit to screen", "true": "As KNN sees it"}
AXES = choice("axes", "convenient", VIEWS)


def true_distances(page: PageState, model: Model | None = None, scale: str = "") -> Addon:
    """A switch between the two views, and the morph. The page must have the setting AXES.

    model, scale: what the board shows and its scaler, if they are not the scene's.
    """
    model, scale = model or page.scene.model, scale or page.scene.scale
    titles, origin = list(model.points.axes), [0.0, 0.0]
    if scale != "none" and len(model.points):
        name = SCALERS[scale][0].lower()
        titles = [f"{re.sub(r' \([^(]*\)$', '', title)} ({name})" for title in titles]
        origin = _origin(model.points, scale)
    data = {
        "options": VIEWS,
        "value": page[AXES.name],
        "axes": titles,
        "units": [1 / stretch for stretch in model.stretch],
        "origin": origin,
    }
    return Addon("true_distances", data, spoils=False, follows_rules=False)


@lru_cache(maxsize=64)
def _origin(points: Points, scale: str) -> list[float]:
    """The spot that the scaler moves to (0, 0)."""
    return list(make_scaler(scale).fit(points.X).inverse_transform([[0.0, 0.0]])[0].tolist())
