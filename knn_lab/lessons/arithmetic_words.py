"""Numbers and votes, as the arithmetic beside the board writes them."""

from collections.abc import Mapping

from knn_core import Explanation
from knn_lab.lessons.compute.sheet import Line, Words
from knn_lab.scenes.model import Model

TIE = "It's a tie"


def short(number: float, decimals: int = 2) -> str:
    """Without trailing zeros, and with a real minus sign."""
    if 0 < abs(number) < 10**-decimals:
        return f"{number:.2g}".replace("-", "−")
    return f"{number + 0.0:,.{decimals}f}".rstrip("0").rstrip(".").replace("-", "−")


def verdict(model: Model, label: str | None) -> Words:
    return ["No answer"] if label is None else [model.points.classes.index(label), label]


def by_class(model: Model, numbers: Mapping[str, float], style: str = "g") -> Words:
    """Each class's marker, then its number."""
    return [
        part
        for c, label in enumerate(model.points.classes)
        for part in (c, f"{numbers.get(label, 0):{style}} ")
    ]


def class_sums(model: Model, found: Explanation) -> list[Line]:
    """A line per class that adds up its neighbors' votes."""
    power, labels = model.rules.weight_power, model.points.labels[found.neighbors]
    if power and found.distances[0] > 0:
        raised = {1: "", 2: "²"}.get(int(power) if power % 1 == 0 else 0, f"^{power:g}")
        terms = [f"1/{short(d, 3 if d < 1 else 2)}{raised}" for d in found.distances.tolist()]
    else:
        terms = [short(weight) for weight in found.weights.tolist()]
    return [
        {
            "head": verdict(model, label),
            "work": [" + ".join(t for t, own in zip(terms, labels, strict=True) if own == label)],
            "result": [short(found.tally.get(label, 0), 3)],
        }
        for label in model.points.classes
    ]
