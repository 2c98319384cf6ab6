import math

import pytest
from hypothesis import settings

from knn_lab.scenes import turns

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_crowd_from_another_test():
    turns._crowded_at = -math.inf
