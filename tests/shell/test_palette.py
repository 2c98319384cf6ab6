import tomllib
from pathlib import Path

import pytest

from knn_lab.shell.palette import BLUE, COLORS, RED, styles

THEMES = tomllib.loads((Path(__file__).parents[2] / ".streamlit/config.toml").read_text())["theme"]


def luminance(color):
    channels = [value / 255 for value in bytes.fromhex(color[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("color", COLORS)
def test_every_color_reaches_three_to_one(theme, color):
    low, high = sorted(map(luminance, (color, THEMES[theme]["backgroundColor"])))
    assert (high + 0.05) / (low + 0.05) >= 3


def test_a_class_wears_the_color_or_shape_it_is_named_for():
    red, other, blue = styles(["Red", "stars", "blue"])
    assert (red.color, blue.color, other.shape) == (RED, BLUE, "star")


def test_ten_classes_differ_in_color_and_in_shape():
    colors, shapes = zip(*styles([*"abcdefgh", "Blue", "square"]), strict=True)
    assert len(set(colors)) == len(set(shapes)) == 10
