"""What a page can ask of the board."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from knn_lab.board.blobs.jobs import Place
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import metric_name, weighting_name


@dataclass(frozen=True)
class Slider:
    """A slider that acts while held. It drives the page's setting of this name."""

    setting: str
    label: str
    stops: Sequence[float]
    text: Callable[[Any], str] = "{:g}".format


WEIGHTING = Slider("w", "Weighting", (0, 1, 2, 3, 4, 6, 8), weighting_name)
METRIC = Slider("p", "Metric", (1, 1.25, 1.5, 2, 3, 4, 8, math.inf), metric_name)


def k_slider(points: int) -> Slider:
    """Every k to 30, then growing steps up to all the points."""
    steps = (*range(1, 31), 35, 40, 50, 60, 75, 100, 125, 150, 200, 300, 400, 500, 700, 1000)
    return Slider("k", "k", (*(k for k in steps if k < points), max(points, 1)))


@dataclass(frozen=True)
class Mark:
    """A fixed line or label on a panel, in data units. NaN in `path` lifts the pen."""

    path: Sequence[Sequence[float]]
    text: str = ""  # written at the first point
    color: str = ""  # the text color if empty
    width: float = 2
    dashed: bool = False


@dataclass(frozen=True)
class Panel:
    """One plot. Panels share the first one's window, and the test point."""

    model: Model
    title: str = ""
    marks: Sequence[Mark] = ()
    units: tuple[float, float] = (1, 1)  # axis ticks show the value divided by this


@dataclass(frozen=True)
class Addon:
    """A page's own drawing or readout: a JavaScript module, and what it looks up.

    module: the name of a file in any feature's addons/ folder, without its ".js".
    data: small and JSON-like; sent with every reply.
    lookup: called as `lookup(grid, *args)`, where `grid` is the Lattice that the test point snaps
        to. It returns NumPy arrays and JSON-like values by name. The result is cached on `args`,
        whose `repr` must tell them apart.
    runs: where `lookup` is called. One that ranks a whole lattice belongs in the worker.
        "afterwards" makes it a `LatticeJob` that follows the picture; until then it is undefined.
    """

    module: str
    data: Mapping[str, Any] = field(default_factory=dict)
    lookup: Callable[..., Mapping[str, Any]] | None = None
    args: tuple[Hashable, ...] = ()
    spoils: bool = True  # withheld until the page is revealed
    follows_rules: bool = True  # False if Weighting and Metric change nothing in it
    runs: Place | Literal["afterwards"] = "in the server"


@dataclass(frozen=True)
class Board:
    panels: Sequence[Panel] = ()  # none: one panel with the page's scene
    sliders: Sequence[Literal["k", "w", "p"] | Slider] = ("k", "w", "p")
    answers: bool = True  # False: no verdict, neighbors or regions are computed or sent
    handle: Literal["free", "x", "fixed", "none"] = "free"  # how the test point moves
    snap: tuple[float, float] | None = None  # the test point's steps, if coarser than usual
    table: Literal["closed", "open", "none"] = "closed"  # the ranked neighbors
    tools: Sequence[Literal["move", "add", "relabel", "delete"]] = ()
    pick: str | None = None  # a `words` setting that holds the rows a visitor taps
    coordinates: bool = False  # boxes to type the test point into
    typing: bool = False  # a table to type the training points into
    legend: bool = True  # False also drops the verdict: an addon supplies the readout
    addons: Sequence[Addon] = ()
    signpost: str = ""  # a link to whatever the page has under the board, out of sight
    max_height: int | None = None  # of a plot, in pixels, to leave room for what follows
    savable: bool = False  # offer "Save PNG" outside presenter mode too
    explained: Sequence[str] = ()  # rules (k, p, w, scale, dties, vties) that the page itself shows
    private: bool = False  # the visitor's own data: kept out of the cache that all share
