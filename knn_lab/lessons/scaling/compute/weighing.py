"""The colony by body mass and bill length, in each of four units."""

from dataclasses import replace

import numpy as np

from datasets.penguins import BILL, EVERY, MASS, colony, measured
from datasets.points import Window
from knn_core import Floats, Rules
from knn_lab.lessons.compute.checked import Checked, checked
from knn_lab.scenes.caching import shared_cache
from knn_lab.scenes.model import Model, make_scaler, stretch_of

# About as many standard deviations fit a pixel across as up, so scaling fills the plot again.
PENGUINS = replace(colony(across=MASS), window=Window(1700, 7100, 31, 57))
K = 5
PLAIN = {"grams": (1.0, 1.0), "kilograms": (1 / 1000, 1.0)}  # the units that need no scaler


@shared_cache(16)
def model(units: str) -> Model:
    """`units` is one of PLAIN, or a scaler."""
    kilograms = replace(PENGUINS, axes=("body mass (kg)", BILL))
    stretch = PLAIN.get(units) or stretch_of(PENGUINS, units)
    return Model(kilograms if units == "kilograms" else PENGUINS, Rules(k=K), stretch)


def converted(units: str) -> Floats:
    """The colony's table in these units."""
    if units in PLAIN:
        return model(units).X
    return np.asarray(make_scaler(units).fit_transform(PENGUINS.X))


@shared_cache(16)
def on_the_others(units: str) -> Checked:
    """The colony votes on every other penguin that was measured."""
    X, y = measured(MASS, BILL, count=EVERY)
    stored = np.arange(len(PENGUINS)) * EVERY // len(PENGUINS)
    fold = stored, np.setdiff1d(np.arange(EVERY), stored)
    return checked(model(units).scaled(X), y, [fold], (K,))
