import math

import pytest
from hypothesis import settings

from knn_lab.scenes import turns
from knn_lab.shell import warmup

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_crowd_from_another_test():
    turns._crowded_at = turns._behind_at = -math.inf
    turns._lag = 0


@pytest.fixture(autouse=True, scope="session")
def _no_rehearsal_behind_a_test():
    warmup._rehearse = lambda: None
