import numpy as np
import pandas as pd
import pytest

from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan
from knn_lab.lab.compute.problem import problem_for
from knn_lab.lab.compute.study import run


@pytest.fixture
def table():
    """Three overlapping classes, with gaps, a category column and very different scales."""
    rng, kind = np.random.default_rng(0), np.arange(150) % 3
    made = pd.DataFrame(
        {
            "size": rng.normal(kind, 0.8),
            "mass": rng.normal(kind * 500, 900),
            "noise": rng.normal(size=150),
            "site": np.where(rng.random(150) < 0.3 + 0.2 * kind, "north", "south"),
            "kind": np.array(["ash", "elm", "oak"])[kind],
        }
    )
    made.loc[::17, "size"] = np.nan
    made.loc[::23, "site"] = None
    return made


@pytest.fixture
def problem_of():
    return lambda table, target=None, **choices: problem_for(
        Dataset(table), Plan(target, **choices)
    )


@pytest.fixture
def study_of():
    def make(table, target=None, test_file=None, **choices):
        return run(Dataset(table), Plan(target, **choices), test_file)

    return make
