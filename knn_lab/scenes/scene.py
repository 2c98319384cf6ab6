"""One picture on the board, and its link settings. A field's name is its name in a link."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from datasets import catalog
from datasets.points import Points
from knn_core import DISTANCE_TIES, VOTE_TIES, Rules
from knn_lab.scenes.edits import MAX_POINTS, NO_EDITS, Edits, read_edits, write_edits
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import SCALERS, Model, stretch_of
from knn_lab.scenes.settings import Setting, choice, number, whole

REGIONS = ("on", "share", "off")
MAX_SEED = 999_999


@dataclass(frozen=True)
class Scene:
    """Links leave defaults out, so changing a default here changes links that people keep."""

    data: str = "blobs"
    n: int = 60
    noise: int = 0
    seed: int = 103
    fx: int | None = None
    fy: int | None = None
    edits: Edits = NO_EDITS
    k: int = 5
    p: float = 2.0
    w: float = 0.0
    dties: str = "first"
    vties: str = "first-label"
    draw: int = 0
    scale: str = "none"
    x: float | None = None  # None: the middle of the window
    y: float | None = None
    regions: str = "on"
    given: Points | None = None  # a page's own points, in place of `data`; not in links

    @property
    def base(self) -> Points:
        """The points before any edits."""
        if self.given is not None:
            return self.given
        return catalog.load(self.data, self.n, self.noise, self.seed, self.fx, self.fy)

    @cached_property
    def points(self) -> Points:
        return _edited(self.base, self.edits)

    @property
    def query(self) -> tuple[float, float]:
        x, y = lattice_over(self.points.window).middle
        return x if self.x is None else self.x, y if self.y is None else self.y

    @cached_property
    def model(self) -> Model:
        """k is capped at the number of points."""
        k = max(1, min(self.k, len(self.points)))
        rules = Rules(k, self.p, self.w, self.dties, self.vties, self.draw)
        return Model(self.points, rules, stretch_of(self.points, self.scale))

    def settings(self) -> tuple[Setting, ...]:
        """The link table, with this scene as the defaults."""
        return self._settings

    @cached_property
    def _settings(self) -> tuple[Setting, ...]:
        table = SETTINGS if self.given is None else SETTINGS[len(DATA_SETTINGS) :]
        return tuple(replace(each, default=getattr(self, each.name)) for each in table)


@lru_cache(maxsize=64)
def _edited(base: Points, edits: Edits) -> Points:
    return edits.apply(base)


# Edits describe the points that these settings make, so a change to any of them drops the edits.
DATA_SETTINGS = (
    choice("data", Scene.data, catalog.TITLES),
    whole("n", Scene.n, 6, 1000),
    whole("noise", Scene.noise, 0, 50),
    whole("seed", Scene.seed, 0, MAX_SEED),
    whole("fx", Scene.fx, 0, 29),
    whole("fy", Scene.fy, 0, 29),
)
SETTINGS = (
    *DATA_SETTINGS,
    whole("k", Scene.k, 1, MAX_POINTS),
    number("p", Scene.p, 1, math.inf),
    number("w", Scene.w, 0, 16),
    choice("dties", Scene.dties, DISTANCE_TIES),
    choice("vties", Scene.vties, VOTE_TIES),
    whole("draw", Scene.draw, 0, MAX_SEED),
    choice("scale", Scene.scale, SCALERS),
    number("x", Scene.x, -1e13, 1e13),
    number("y", Scene.y, -1e13, 1e13),
    choice("regions", Scene.regions, REGIONS),
    Setting("edits", NO_EDITS, "whole, not cut off or changed", read_edits, write_edits),
)
