"""One color and one shape per class, for the board and for Plotly alike."""

from collections.abc import Mapping, Sequence
from itertools import chain, cycle
from typing import NamedTuple

# Each reaches 3:1 against the light and the dark background.
COLORS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#8B62D9"),
    *("#A98600", "#1C9BB5", "#DB3A5E", "#9A6B45", "#7B8794"),
)
BLUE, ORANGE, GREEN, PINK, PURPLE, GOLD, TEAL, RED, BROWN, GRAY = COLORS

# Named as Plotly's marker symbols.
SHAPES = (
    *("circle", "triangle-up", "square", "diamond", "star"),
    *("triangle-down", "cross", "x", "pentagon", "hexagon"),
)

_COLOR_WORDS = ["blue", "orange", "green", "pink", "purple", "gold", "teal", "red", "brown", "gray"]
_NAMED_COLORS = dict(zip(_COLOR_WORDS, COLORS, strict=True)) | {"yellow": GOLD, "grey": GRAY}
_NAMED_SHAPES = {shape: shape for shape in SHAPES if shape != "x"} | {"triangle": "triangle-up"}


class Style(NamedTuple):
    color: str
    shape: str


def styles(classes: Sequence[str]) -> list[Style]:
    """A style per class, in order. A class named for a color or a shape wears it."""
    colors, shapes = _deal(classes, COLORS, _NAMED_COLORS), _deal(classes, SHAPES, _NAMED_SHAPES)
    return [Style(*pair) for pair in zip(colors, shapes, strict=True)]


def _deal(classes: Sequence[str], deck: Sequence[str], named: Mapping[str, str]) -> list[str]:
    claims: dict[int, str] = {}
    for i, name in enumerate(classes):
        claim = named.get(name.lower().removesuffix("s"))
        if claim and claim not in claims.values():
            claims[i] = claim
    free = chain((card for card in deck if card not in claims.values()), cycle(deck))
    return [claims.get(i) or next(free) for i in range(len(classes))]
