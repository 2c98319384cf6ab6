"""The noise behind stored links. The sums were taken from `default_rng` in NumPy 2.6."""

import numpy as np
import pytest

from datasets.noise import normal_noise


@pytest.mark.parametrize(
    ("seeds", "count", "weighted_sum", "squares"),
    [
        pytest.param(50, 600, -74.92888171588196, 29583.57627519707, id="scaling/noise"),
        pytest.param(10, 200_000, 523.0937067039649, 2000828.2611532747, id="limits/leak"),
    ],
)
def test_the_noise_is_what_the_released_links_showed(seeds, count, weighted_sum, squares):
    drawn = np.array([normal_noise(seed, count) for seed in range(seeds)])
    assert (drawn * np.arange(1, count + 1)).sum() / count == pytest.approx(weighted_sum, abs=1e-8)
    assert (drawn**2).sum() == pytest.approx(squares, abs=1e-6)


def test_a_longer_draw_begins_with_the_shorter_one():
    longest = normal_noise(0, 5000)
    for count in 0, 1, 200, 2000:
        assert normal_noise(0, count).tolist() == longest[:count].tolist()
