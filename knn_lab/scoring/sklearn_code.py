"""Our settings as scikit-learn source code, for the playground's script and the lab's notebook."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from knn_core import Rules
from knn_lab.scenes.model import SCALERS

_WEIGHTS = '''def weights(d):
    """Votes in proportion to 1 / d ** {power:g}. Points at distance zero share the whole vote."""
    nearest = d.min(axis=1, keepdims=True)
    return np.where(nearest == 0, d == 0, (nearest / np.maximum(d, 1e-300)) ** {power!r})'''


@dataclass(frozen=True)
class Code:
    """An expression, and what must come before it."""

    expression: str
    imports: frozenset[str] = frozenset()  # such as "neighbors.KNeighborsClassifier"
    helpers: tuple[str, ...] = ()  # function definitions, which may use `np`


def call(name: str, *arguments: Code | str) -> Code:
    """A call of `name`, which is given as "module.name" within scikit-learn."""
    parts = [Code(each) if isinstance(each, str) else each for each in arguments]
    listed = [part.expression for part in parts]
    inside = ", ".join(listed)
    if len(inside) > 70 and any(part.imports for part in parts):
        inside = "".join(f"\n    {each}," for each in listed) + "\n"
    return Code(
        f"{name.partition('.')[2]}({inside})",
        frozenset({name}).union(*(part.imports for part in parts)),
        tuple(helper for part in parts for helper in part.helpers),
    )


def knn(rules: Rules, *, regression: bool = False, tree: bool = True) -> Code:
    """A tree subtracts coordinates. The brute search is faster in many dimensions, but expands
    squares, and so loses digits on large numbers.
    """
    power = rules.weight_power
    if power in (0, 1):
        weights = Code('weights="distance"' if power else 'weights="uniform"')
    else:
        weights = Code("weights=weights", helpers=(_WEIGHTS.format(power=power),))
    metric = 'metric="chebyshev"' if rules.p == math.inf else f"p={rules.p!r}".removesuffix(".0")
    name = "neighbors.KNeighborsRegressor" if regression else "neighbors.KNeighborsClassifier"
    return call(name, str(rules.k), weights, metric, *['algorithm="kd_tree"'] * tree)


def scaler(scale: str) -> list[Code]:
    """The pipeline steps that scale: one, or none."""
    return [call(f"preprocessing.{name}")] if (name := SCALERS[scale][1]) else []


def pipeline(*steps: Code) -> Code:
    return call("pipeline.make_pipeline", *steps) if len(steps) > 1 else steps[0]


def preamble(parts: Iterable[Code]) -> str:
    """The imports and functions that these expressions need."""
    modules: dict[str, set[str]] = {}
    helpers = ""
    for part in parts:
        helpers += "".join(f"\n\n\n{helper}\n" for helper in part.helpers)
        for module, name in (each.split(".") for each in part.imports):
            modules.setdefault(module, set()).add(name)
    lines = (
        f"from sklearn.{module} import {', '.join(sorted(names))}"
        for module, names in sorted(modules.items())
    )
    return "\n".join(lines) + helpers
