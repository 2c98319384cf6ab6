"""The bundled data sets as arrays."""

import numpy as np
from numpy.typing import NDArray

from datasets.builtin import REAL
from knn_core import Floats


def labeled_rows(name: str) -> tuple[Floats, NDArray[np.str_]]:
    """The numeric features, and the target as text."""
    data = REAL[name]
    return data.table[list(data.features)].to_numpy(float), data.table[data.target].to_numpy(str)
